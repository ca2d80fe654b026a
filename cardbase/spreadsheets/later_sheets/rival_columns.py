"""Two columns of a later sheet that name one field, as `Effect` and a new `Text` do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.later_sheets.known_rows import (
    KnownRow,
    held_cells,
    known_rows,
    matched_tables,
    spelt,
)
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.grids import numbered_apart
from cardbase.spreadsheets.reading.tables import Table
from rules import CardPool, Field
from rules.folding import fold


def ousted_columns(
    pool: CardPool, tables: Sequence[Table], options: ImportOptions
) -> dict[str, str]:
    """Map each column that has a field's values, where a likelier header would take that field."""
    matcher = ColumnMatcher(pool.game, options)
    found: dict[str, str] = {}
    for table, places in matched_tables(pool.game, tables, options) if pool.game.keep_cells else ():
        found |= _ousted(pool, matcher, table, places)
    return found


def number_rivals(pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> None:
    """Call `Effect` `Effect 2` where it stands beside `Text`, if it gives another tab's text.

    A header means one field in all tabs, so under its own it could only be skipped.
    """
    if not pool.game.keep_cells:
        return
    matcher = ColumnMatcher(pool.game, options)
    matched = list(matched_tables(pool.game, tables, options))
    in_use = {fold(table.header[at]) for table, places in matched for at in places.values()}
    headers = {fold(header): header for table, _ in matched for header in table.header}
    for table, places in matched:
        outranked = _outranked(matcher, table, places)
        outranked.pop("name", None)  # The matcher lets a header for names mean two fields.
        for at in chain.from_iterable(outranked.values()):
            numbered = numbered_apart([*headers.values(), table.header[at]])[-1]
            if fold(table.header[at]) in in_use or matcher.named(numbered):
                table.header[at] = numbered


def _ousted(
    pool: CardPool, matcher: ColumnMatcher, table: Table, places: dict[str, int]
) -> Iterator[tuple[str, str]]:
    if not (rivals := _rivals(matcher, table, places)):
        return
    # Cards without names go by their text.
    naming = ("name", "text") if places["name"] == places.get("text") else ("name",)
    rows = {
        at: list(known_rows(pool, [(table, places | dict.fromkeys(naming, at))]))
        for at in rivals.get(naming[-1], [places["name"]])
    }
    names = max(rows, key=lambda at: len(rows[at]))
    for name, among in rivals.items():
        field = matcher.fields[name]
        holder = names
        if name not in naming:
            holder = max(among, key=lambda at: _count_alike(table.header[at], field, rows[names]))
        if holder != places[name]:
            yield table.header[holder], name


def _rivals(matcher: ColumnMatcher, table: Table, places: dict[str, int]) -> dict[str, list[int]]:
    """By field, the places of the columns that name it, the likeliest first. A choice is final."""
    return {
        name: [places[name], *others]
        for name, others in _outranked(matcher, table, places).items()
        if fold(table.header[places[name]]) not in matcher.chosen
    }


def _outranked(
    matcher: ColumnMatcher, table: Table, places: dict[str, int]
) -> dict[str, list[int]]:
    """By field, the places of the columns that name it while another one fills it."""
    found = defaultdict[str, list[int]](list)
    for at, header in enumerate(table.header):
        named = [] if at in places.values() else matcher.named(header)
        if len(named) == 1 and named[0].name in places:
            found[named[0].name].append(at)
    return found


def _count_alike(header: str, field: Field, rows: Sequence[KnownRow]) -> int:
    # Every printing has one copy, whether or not a column ever said so.
    untelling = ("", "1") if field.name == "copies" else ("",)
    cells = (spelt(cells[header]) for cells, _ in rows)
    pairs = zip(cells, held_cells(field, rows), strict=True)
    return sum(cell in held and cell not in untelling for cell, held in pairs)
