"""Columns that are named after a zone, and hold either a yes or no, or the copies in that zone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import rules
from cardbase.spreadsheets.reading.tables import Table
from decks.files.headers import is_count, read_count
from decks.files.rows import ListRow, legible
from rules.decklist.zones import find_zone_id
from rules.folding import fold
from rules.model.game import MAIN

_QUESTION = re.compile(r"^i[sn] ?(?=side|maybe)|^i[sn] |(?<=board)ed$|\?$")
_YES = {"yes", "y", "true", "x", "1", "si", "verdadero", "✓"}
_NO = {"no", "n", "false", "0", "falso", "-", ""}


@dataclass(frozen=True)
class ZoneColumn:
    place: int
    header: str
    zone: str
    holds_counts: bool
    doubtful: bool  # Its numbers could be meant otherwise, beside the column of counts.

    def notice(self) -> rules.Problem:
        code = "list_column_adds" if self.holds_counts else "list_column_marks"
        return rules.Problem(code, {"name": self.header})


def find_zone_columns(game: rules.Game, table: Table, parts: Mapping[str, int]) -> list[ZoneColumn]:
    columns, has_counts = [], "count" in parts
    for place, header in enumerate(table.header):
        name = fold(header.replace("_", " "))
        zone = _QUESTION.sub("", name)
        zone_id = find_zone_id(game, zone)
        # A game without a sideboard must not take one's cards into the deck.
        if not (zone_id or zone == "sideboard") or place in parts.values():
            continue
        if game.find_field(header) or (zone_id == MAIN and has_counts):
            continue
        cells = {fold(record[place]) for _, record in table.rows}
        numbers = set(filter(is_count, cells)) - {"0"}
        if numbers or cells & _YES or zone != name:
            counted = bool(numbers) and zone == name
            holds_counts = counted and (not has_counts or numbers != {"1"})
            columns.append(
                ZoneColumn(place, legible(header), zone, holds_counts, counted and has_counts)
            )
    return columns


def rows_by_zone(
    row: ListRow, record: Sequence[str], columns: list[ZoneColumn], *, counted: bool
) -> Iterator[ListRow]:
    """The row in the zone that it is marked for, and a row for its copies in each other zone."""
    more = []
    for column in columns:
        cell = fold(record[column.place])
        if cell in _NO:
            continue
        if column.holds_counts:
            more.append(replace(row, zone=column.zone, count=read_count(row, cell)))
        elif cell in _YES:
            row = replace(row, zone=column.zone)
        else:
            raise row.refuse("list_not_yes_or_no", name=legible(cell[:60]), column=column.header)
    if not more or (counted and row.count):
        yield row
    yield from more
