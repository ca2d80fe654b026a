"""A game.toml, written as a game's rows. `catalogue.definitions` reads them back."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

import tomlkit

import rules
from cardbase.catalogue.models import TERM_MODELS, Format, Game, Printing, Term
from cardbase.catalogue.models.cards import TERM_LINKS
from cardbase.catalogue.snapshots.definitions import StoredDefinition, definition_of, term_rows
from cardbase.workshop.definition.text import game_toml, kept_text
from cardbase.workshop.editing import Edit
from cardbase.workshop.models import DefinitionText
from cardbase.workshop.toml_edits.statements import comments_in
from cardbase.workshop.versions.keeping import DEFINITION
from rules.model.fields import TERM_LISTS
from rules.model.terms import Vocabulary

_GAME_COLUMNS = ("name", "language", "description")
_STORED_ELSEWHERE = {"format_version", "slug", "formats", *_GAME_COLUMNS, *TERM_LISTS.values()}


def write_definition(
    edit: Edit, definition: rules.Game, tables: Mapping[str, Any]
) -> dict[str, list[Term]]:
    """Store a file's tables, given what they parse to. Gives the terms that the file dropped."""
    _refuse_nulls(tables, "")
    columns = {name: getattr(definition, name) for name in _GAME_COLUMNS}
    edit.put(edit.game, **columns, definition=_remainder(tables))
    _write_formats(edit, tables.get("formats", {}))
    dropped = {field: _write_terms(edit, field, definition.terms[field]) for field in TERM_MODELS}
    return remove_unused_terms(edit, dropped)


def keep_text(edit: Edit, text: str) -> None:
    """Keep the text that the rows were just written from, for its comments and spacing."""
    if text.strip() != game_toml(edit.game).strip():
        edit.before_changing(DEFINITION)
        DefinitionText.objects.update_or_create(game=edit.game, defaults={"text": text})
        edit.changed = True


def keep_comments(edit: Edit, text: str) -> None:
    """Keep a folder's game.toml if it has comments. Its slug may differ from the game's."""
    if comments_in(text) and text != kept_text(edit.game):
        keep_text(edit, text)


def as_if_written(
    game: Game, definition: rules.Game, tables: Mapping[str, Any]
) -> StoredDefinition:
    """What `write_definition` would leave, without a write."""
    after = {}
    for field, rows in term_rows(game).items():
        placed, others = _place_terms(game, field, definition.terms[field], rows)
        for row, values in placed:
            row.name, row.declared = values["name"], True
        kept = [row for row in others if not row.declared or _in_use(field, row)]
        for row in kept:
            row.declared = False
        after[field] = [*(row for row, _ in placed), *kept]
    return definition_of(tables, after)


def remove_unused_terms(edit: Edit, terms: Mapping[str, Iterable[Term]]) -> dict[str, list[Term]]:
    """Delete those of these terms that no card carries, and give the others."""
    kept: dict[str, list[Term]] = {field: [] for field in terms}
    for field, rows in terms.items():
        for row in rows:
            if _in_use(field, row):
                kept[field].append(row)
            else:
                edit.remove(row)
    return kept


def _in_use(field: str, row: Term) -> bool:
    users = TERM_LINKS.get(field, Printing)._default_manager
    return users.filter(**{str(row._meta.model_name): row}).exists()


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
    rows = TERM_MODELS[field].objects.filter(game=edit.game)
    placed, others = _place_terms(edit.game, field, terms, rows)
    for row, values in placed:
        edit.put(row, **values)
    dropped = [row for row in others if row.declared]
    for row in dropped:
        edit.put(row, declared=False)
    return dropped


def _place_terms(
    game: Game, field: str, terms: Vocabulary, stored: Iterable[Term]
) -> tuple[list[tuple[Term, dict[str, Any]]], list[Term]]:
    """Give each of a file's terms a row and the values for it, and give the rows left over."""
    model = TERM_MODELS[field]
    columns = {column.name for column in model._meta.fields}
    rows = {row.name: row for row in stored}
    own_rows = {term.name: rows.pop(term.name) for term in terms if term.name in rows}
    # A term that the file now spells another way, or keeps as an alias, stays on its cards.
    for name in list(rows):
        if (term := terms.find(name)) and term.name not in own_rows:
            own_rows[term.name] = rows.pop(name)
    placed = []
    for position, term in enumerate(terms):
        values = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in asdict(term).items()
            if name in columns
        }
        placed.append(
            (own_rows.get(term.name) or model(game=game), values | {"position": position})
        )
    return placed, list(rows.values())


def _refuse_nulls(value: object, key: str) -> None:
    """TOML can spell a character that PostgreSQL cannot store."""
    if "\0" in key or (isinstance(value, str) and "\0" in value):
        raise rules.InputError(rules.Problem("null_character", key=key.replace("\0", "")))
    if isinstance(value, Mapping):
        for name, each in value.items():
            _refuse_nulls(each, f"{key}.{name}".removeprefix("."))
    elif isinstance(value, list):
        for number, each in enumerate(value, start=1):
            _refuse_nulls(each, f"{key}[{number}]")
