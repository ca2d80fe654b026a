"""A game's rows, read as the game.toml that they stand for."""

from dataclasses import fields
from typing import Any

from django.conf import settings

import rules
from cardbase.catalogue.models import TERM_MODELS, Format, Game, Term
from rules.definition.tables import parse_toml
from rules.model.fields import TERM_LISTS
from rules.model.game import FORMAT_VERSION

_TERM_KEYS = [key.name for key in fields(rules.Term) if key.name != "declared"]


def read_definition(game: Game) -> rules.Game:
    terms = _terms(game)
    imported = {
        field: [_imported_term(row) for row in rows if not row.declared]
        for field, rows in terms.items()
    }
    return rules.parse_game(_tables(game, terms), imported_terms=imported, limits=settings.LIMITS)


def definition_tables(game: Game) -> dict[str, Any]:
    """The tables of the game's game.toml. Terms that only an import brought are left out."""
    return _tables(game, _terms(game))


def _terms(game: Game) -> dict[str, list[Term]]:
    return {field: list(model.objects.filter(game=game)) for field, model in TERM_MODELS.items()}


def _tables(game: Game, terms: dict[str, list[Term]]) -> dict[str, Any]:
    tables = {
        "format_version": FORMAT_VERSION,
        "slug": game.slug,
        "name": game.name,
        "language": game.language,
        "description": game.description,
    }
    for field, rows in terms.items():
        tables[TERM_LISTS[field]] = [_term_table(row) for row in rows if row.declared]
    formats = {row.slug: _format_table(row) for row in game.formats.all()}
    return _without_blanks({**tables, **parse_toml(game.definition), "formats": formats})


def _term_table(row: Term) -> dict[str, Any]:
    table = {key: getattr(row, key, None) for key in _TERM_KEYS}
    return _without_blanks(table | {"names": _names(row)})


def _names(row: Term | Format) -> dict[str, str]:
    """PostgreSQL reorders JSON keys, and an export should not depend on the database."""
    return dict(sorted(row.names.items()))


def _imported_term(row: Term) -> rules.Term:
    table = _term_table(row)
    values: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in table.items()}
    return rules.Term(**values, declared=False)


def _format_table(row: Format) -> dict[str, Any]:
    table = {"name": row.name, "names": _names(row), "description": row.description}
    parts = {"rules": parse_toml(row.rules), "shape": parse_toml(row.shape)}
    return _without_blanks({**table, "extends": row.extends, **parts})


def _without_blanks(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
