"""A game.toml, written as a game's rows. `catalogue.definitions` reads them back."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

import tomlkit

import rules
from cardbase.catalogue.models import TERM_MODELS, Format, Printing, Term
from cardbase.catalogue.models.cards import TERM_LINKS
from cardbase.workshop.editing import Edit
from rules.model.fields import TERM_LISTS
from rules.model.terms import Vocabulary

_GAME_COLUMNS = ("name", "language", "description")
_STORED_ELSEWHERE = {"format_version", "slug", "formats", *_GAME_COLUMNS, *TERM_LISTS.values()}


def write_definition(
    edit: Edit, definition: rules.Game, tables: Mapping[str, Any]
) -> dict[str, list[Term]]:
    """Store a file's tables, given what they parse to. Gives the terms that the file dropped."""
    columns = {name: getattr(definition, name) for name in _GAME_COLUMNS}
    edit.put(edit.game, **columns, definition=_remainder(tables))
    _write_formats(edit, tables.get("formats", {}))
    dropped = {field: _write_terms(edit, field, definition.terms[field]) for field in TERM_MODELS}
    return remove_unused_terms(edit, dropped)


def remove_unused_terms(edit: Edit, terms: Mapping[str, Iterable[Term]]) -> dict[str, list[Term]]:
    """Delete those of these terms that no card carries, and give the others."""
    kept: dict[str, list[Term]] = {field: [] for field in terms}
    for field, rows in terms.items():
        users = TERM_LINKS.get(field, Printing)._default_manager
        for row in rows:
            if users.filter(**{str(row._meta.model_name): row}).exists():
                kept[field].append(row)
            else:
                edit.remove(row)
    return kept


def _remainder(tables: Mapping[str, Any]) -> str:
    rest = {key: value for key, value in tables.items() if key not in _STORED_ELSEWHERE}
    if "fields" in rest:
        # TOML puts plain values before tables, which would reorder the fields.
        rest["fields"] = {
            name: {"type": table} if isinstance(table, str) else table
            for name, table in rest["fields"].items()
        }
    return tomlkit.dumps(rest)


def _write_formats(edit: Edit, tables: Mapping[str, Any]) -> None:
    rows = {row.slug: row for row in edit.game.formats.all()}
    for position, (slug, table) in enumerate(tables.items()):
        edit.put(
            rows.pop(slug, Format(game=edit.game, slug=slug)),
            name=table.get("name", "").strip(),
            names=table.get("names", {}),
            description=table.get("description", ""),
            extends=table.get("extends", ""),
            rules=tomlkit.dumps(table.get("rules", {})),
            shape=tomlkit.dumps(table.get("shape", {})),
            position=position,
        )
    for row in rows.values():
        edit.remove(row)


def _write_terms(edit: Edit, field: str, terms: Vocabulary) -> list[Term]:
    model = TERM_MODELS[field]
    columns = {column.name for column in model._meta.fields}
    rows = {row.name: row for row in model.objects.filter(game=edit.game)}
    own_rows = {term.name: rows.pop(term.name) for term in terms if term.name in rows}
    # A term that the file now spells another way, or keeps as an alias, stays on its cards.
    for name in list(rows):
        if (term := terms.find(name)) and term.name not in own_rows:
            own_rows[term.name] = rows.pop(name)
    for position, term in enumerate(terms):
        values = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in asdict(term).items()
            if name in columns
        }
        edit.put(own_rows.get(term.name) or model(game=edit.game), **values, position=position)
    dropped = [row for row in rows.values() if row.declared]
    for row in dropped:
        edit.put(row, declared=False)
    return dropped
