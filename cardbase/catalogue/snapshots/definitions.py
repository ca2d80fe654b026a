"""A game's rows, read as the game.toml that they stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from django.conf import settings

import rules
from cardbase.catalogue.models import TERM_MODELS, Format, Game, Term
from rules.definition.tables import parse_toml
from rules.model.fields import TERM_LISTS
from rules.model.game import FORMAT_VERSION

_TERM_KEYS = [key.name for key in fields(rules.Term) if key.name != "declared"]


@dataclass(frozen=True, eq=False)
class StoredDefinition:
    """All that a game's definition is parsed from, and that its cards are read by."""

    tables: Mapping[str, Any]
    imported: Mapping[str, Sequence[rules.Term]]
    term_names: Mapping[str, Mapping[int, str]]  # By field, then by the id of the term's row.

    @cached_property
    def game(self) -> rules.Game:
        """Raises InputError."""
        return rules.parse_game(self.tables, imported_terms=self.imported, limits=settings.LIMITS)

    @cached_property
    def editions(self) -> dict[int, dict[str, tuple[str]]]:
        """By id, the values that an edition gives its printings."""
        blocks = {term.name: term.block or term.name for term in self.game.terms["edition"]}
        names = self.term_names["edition"].items()
        return {pk: {"edition": (n,), "block": (blocks[n],)} for pk, n in names if n in blocks}

    def same_as(self, other: "StoredDefinition") -> bool:
        # As text, since the order of the tables counts.
        same_terms = (self.imported, self.term_names) == (other.imported, other.term_names)
        return same_terms and repr(self.tables) == repr(other.tables)

    def reads_cards_as(self, earlier: "StoredDefinition") -> bool:
        """Whether a card that has not been written since `earlier` reads as it did then."""
        return (
            self.game.fields == earlier.game.fields
            and all(self.term_names[f].items() >= n.items() for f, n in earlier.term_names.items())
            and self.editions.items() >= earlier.editions.items()
        )


def read_definition(game: Game) -> rules.Game:
    return stored_definition(game).game


def stored_definition(game: Game) -> StoredDefinition:
    terms = term_rows(game)
    return definition_of(_tables(game, terms), terms)


def definition_of(tables: Mapping[str, Any], terms: Mapping[str, list[Term]]) -> StoredDefinition:
    """From a game.toml's tables and the rows of all terms, saved or not."""
    return StoredDefinition(
        tables,
        {f: [_imported_term(row) for row in rows if not row.declared] for f, rows in terms.items()},
        {f: {row.pk: row.name for row in rows if row.pk} for f, rows in terms.items()},
    )


def definition_tables(game: Game) -> dict[str, Any]:
    """The tables of the game's game.toml. Terms that only an import brought are left out."""
    return _tables(game, term_rows(game))


def term_rows(game: Game) -> dict[str, list[Term]]:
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
