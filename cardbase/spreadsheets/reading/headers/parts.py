"""A grid's rows, parted into titles, the header and the cards."""

from typing import NamedTuple

from cardbase.spreadsheets.reading.grids import HeaderScore, Records, Rows
from cardbase.spreadsheets.reading.headers.cards_above import cards_above
from cardbase.spreadsheets.reading.headers.descriptions import rows_of_header
from cardbase.spreadsheets.reading.headers.finding import below_titles, find_header
from cardbase.spreadsheets.reading.headers.two_rows import join_header
from rules import Problem


class Parts(NamedTuple):
    above: Rows  # Titles and notes.
    header_line: int
    header: list[str]
    rows: Rows
    notices: list[Problem]


def without_header(filled: Rows) -> Parts:
    start = below_titles([cells for _, cells in filled])
    line, first = filled[start]
    return Parts(filled[:start], line, [""] * len(first), filled[start:], [])


def around_header(filled: Rows, score: HeaderScore, *, plain: bool) -> Parts:
    records = [cells for _, cells in filled]
    start, below, header = _header(records, score, plain=plain)
    joined = filled[start:below] if below > start + 1 else []
    repeats = [cells for _, cells in joined]
    rows = [row for row in filled[below:] if row[1] not in repeats]
    more = 0 if plain else rows_of_header(header, [cells for _, cells in rows], score)
    cards = [filled[at] for at in cards_above(records, start, below + more)]
    notices = [
        *_notice_of_rows("header_rows_joined", joined),
        *_notice_of_rows("rows_of_header", rows[:more]),
        *_notice_of_rows("cards_above_header", cards),
    ]
    above = [row for row in filled[:start] if row not in cards]
    return Parts(above, filled[start][0], header, cards + rows[more:], notices)


def _notice_of_rows(code: str, rows: Rows) -> list[Problem]:
    return [Problem(code, {"rows": [line for line, _ in rows]})] if rows else []


def _header(records: Records, score: HeaderScore, *, plain: bool) -> tuple[int, int, list[str]]:
    """Give the place of the header, that of the row after it, and its cells."""
    best = find_header(records, score)
    for start in () if plain else (best, best - 1):
        if joined := join_header(records, start, score):
            return start, start + 2, joined
    return best, best + 1, records[best]
