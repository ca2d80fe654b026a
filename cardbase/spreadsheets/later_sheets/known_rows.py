"""The rows of a later sheet that name known cards, and what those cards hold today."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from cardbase.spreadsheets.card_rows.card_tables import chosen_tables
from cardbase.spreadsheets.card_rows.columns import SHEET_FIELDS, ColumnMatcher
from cardbase.spreadsheets.card_rows.made_names import name_from
from cardbase.spreadsheets.matching.printings import printing_values
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.tables import Table
from rules import Card, CardPool, Field, Game, InputError
from rules.folding import fold

# A table of cards, and by field the place of the column that fills it.
Matched = tuple[Table, dict[str, int]]
KnownRow = tuple[dict[str, str], Sequence[Card]]

MOST_ROWS_COMPARED = 200
_MOST_NAMESAKES = 50


def matched_tables(
    game: Game, tables: Sequence[Table], options: ImportOptions
) -> Iterator[Matched]:
    matcher = ColumnMatcher(game, options)
    for table in chosen_tables(tables, options):
        with suppress(InputError):  # The plan reports a table without names.
            if game.keep_cells or not table.aside:
                yield table, matcher.match(table).places


def columns_of(field: Field, matched: Sequence[Matched]) -> Iterator[tuple[Table, int]]:
    """Give each table that has a column for this field, with that column's place."""
    return ((table, places[field.name]) for table, places in matched if field.name in places)


def known_rows(pool: CardPool, matched: Sequence[Matched]) -> Iterator[KnownRow]:
    """Give the cells by header of some rows that name cards, each with those cards."""
    step = sum(len(table.rows) for table, _ in matched) // MOST_ROWS_COMPARED + 1
    for table, places in matched:
        for _, cells in islice(table.rows, 0, None, step):
            name = cells[places["name"]]
            name = name_from(name) if places["name"] == places.get("text") else name
            if cards := pool.names.find(name, loosely=False):
                yield dict(zip(table.header, cells, strict=False)), cards[:_MOST_NAMESAKES]


def held_cells(field: Field, rows: Sequence[KnownRow]) -> list[set[str]]:
    """Give, for each row, the cells that would leave one of its cards as it is."""
    return [{spelt(cell) for card in named for cell in _cells(card, field)} for _, named in rows]


def is_used(field: Field, cards: Collection[Card]) -> bool:
    return any(any(_cells(card, field)) for card in cards)


def _cells(card: Card, field: Field) -> Iterator[str]:
    """Give what a sheet would have for each of the card's printings."""
    for each in card.printings:
        if field is SHEET_FIELDS.get(field.name):
            yield each.written.get(field.name) or str(printing_values(each).get(field.name) or "")
        else:
            yield card.shown(field, each)


def spelt(cell: str) -> str:
    """Another program may have saved `2` as `2.0`."""
    return fold(cell).removesuffix(".0")
