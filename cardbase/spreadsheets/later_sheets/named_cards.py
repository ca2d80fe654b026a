"""The names that a column gives to cards which have gone by something else until now."""

from collections.abc import Sequence
from dataclasses import replace

from cardbase.spreadsheets.card_rows.cells import LONGEST_NAME
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.planning.planner import match_tables
from cardbase.spreadsheets.reading.tables import Table
from rules import Card, CardPool
from rules.folding import fold, tidy


def is_name(cell: str) -> bool:
    return bool(fold(cell)) and len(tidy(cell)) <= LONGEST_NAME


def named_cards(
    pool: CardPool, tables: Sequence[Table], options: ImportOptions, header: str
) -> dict[Card, str]:
    """Match the rows as if that column were not there, and give each card its first row's name."""
    names = {
        (table.file, line): tidy(cells[at])
        for table in tables
        for at in [table.header.index(header)]
        for line, cells in table.rows
        if is_name(cells[at])
    }
    without = [replace(t, header=[h if h != header else "" for h in t.header]) for t in tables]
    named = {}
    for match in match_tables(pool, without, replace(options, renames={})):
        given = filter(None, (names.get((row.file, row.line)) for row in match.rows))
        if match.card and (name := next(given, "")):
            named[match.card] = name
    return named
