"""Which row of a grid is its header, if any is."""

import re
from collections import Counter
from collections.abc import Sequence

from cardbase.spreadsheets.reading.grids import (
    KNOWN_HEADER,
    NUMBER,
    ROWS_TO_FIND_HEADER,
    HeaderScore,
    Records,
    has_letters,
    has_names,
    is_address,
    is_known,
    is_picture,
    lone_cell,
)
from rules.folding import fold

_SHORT_CODE = re.compile(r"[A-Z]{1,4}-?\d{1,4}")  # As `C1` or `BF-012`.
_FULL_STOP = re.compile(r".{6,}[.!?]['\"”’]?")  # Longer than `Desc.`
_COUNTED_THINGS = re.compile(r"\d[\d+-]* ?[^\W\d]{3,}")  # As `2 players` or `5+ Spieler`.
_FEWEST_ALIKE = 3
_ROWS_TO_COMPARE = 200
_SENTENCE_WORDS = 6


def find_header(rows: Records, score: HeaderScore) -> int:
    """The place of the row that is most like a header."""
    best = max(range(min(len(rows), ROWS_TO_FIND_HEADER)), key=lambda at: score(rows[at]))
    # A header that left some columns blank has fewer words than the card below it.
    above = list(filter(None, rows[best - 1])) if best else []
    follows_words = len(above) > 1 and all(map(has_letters, above))
    if follows_words and _is_a_card(rows[best]) and score(rows[best]) < KNOWN_HEADER:
        return best - 1
    top = _first_as_full(rows, best)
    explaining = 1 if has_names(rows[best], score) else 0  # A row above may explain the columns.
    return top if top < best - explaining and _is_known_by_chance(rows, best, score) else best


def _first_as_full(rows: Records, at: int) -> int:
    """Go up from this row as far as the rows have as many cells."""
    filled = sum(map(bool, rows[at]))
    while at and sum(map(bool, rows[at - 1])) >= filled > 1:
        at -= 1
    return at


def _is_known_by_chance(rows: Records, at: int, score: HeaderScore) -> bool:
    """In a game of words, a card may well have `Key` or `Picture` among its own."""
    cells = [*filter(None, rows[at])]
    if 2 * sum(is_known(cell, score) for cell in cells) > len(cells):
        return False
    return not _votes(rows[at], rows[at + 1 : at + _ROWS_TO_COMPARE])[False]


def _is_a_card(cells: Sequence[str]) -> bool:
    return any(map(NUMBER.fullmatch, cells)) and any(map(_FULL_STOP.fullmatch, cells))


def below_titles(rows: Records) -> int:
    """The place of the first row that is more than a title."""
    first = enumerate(rows[:ROWS_TO_FIND_HEADER])
    return next((at for at, cells in first if not lone_cell(cells)), 0)


def lacks_header(rows: Records, score: HeaderScore) -> bool:
    """Whether no row names a known column, and the first is like those below it."""
    if score(rows[find_header(rows, score)]) >= KNOWN_HEADER:
        return False
    start = below_titles(rows)
    first = rows[start]
    others = rows[start + 1 : start + _ROWS_TO_COMPARE]
    below = [cells for cells in others if cells != first and not nearly_repeats(first, cells)]
    votes = _votes(first, below)
    return votes[True] > 2 * votes[False]


def _votes(row: Sequence[str], below: Records) -> Counter[bool | None]:
    """Count the cells that are like those below them, and those that are not."""
    counted = list(filter(_COUNTED_THINGS.match, row))  # One alone may be a card's `3 gold`.
    return Counter(
        _is_like(cell, [cells[at] for cells in below if cells[at:] and cells[at]])
        for at, cell in enumerate(row)
        if cell and not (counted[1:] and cell in counted)
    )


def _is_like(cell: str, below: list[str]) -> bool | None:
    """Whether a cell is like those below it, or None if they do not tell."""
    if not below:
        return None
    if cell in below:
        return True
    if 2 * sum(bool(NUMBER.fullmatch(each)) for each in below) > len(below):
        return any(map(str.isdigit, cell[:2]))
    for has_shape in _SHORT_CODE.fullmatch, _FULL_STOP.fullmatch, is_picture, is_address:
        if has_shape(cell) and 2 * len([*filter(has_shape, below)]) > len(below):
            return True
    if len(cell.split()) >= _SENTENCE_WORDS or (" " in cell and cell.endswith(".")):
        return True if any(len(each.split()) > 2 for each in below) else None
    return None


def nearly_repeats(header: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether a row is the header again, but for columns that only one of the two has named."""
    alike = 0
    for above, cell in zip(header, cells, strict=False):
        if above and cell:
            if fold(above) != fold(cell):
                return False
            alike += 1
    return alike >= _FEWEST_ALIKE and 2 * alike > sum(map(bool, header))
