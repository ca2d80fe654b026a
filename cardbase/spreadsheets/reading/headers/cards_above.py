"""Cards above the header, where a sort that took the header along has put them."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from cardbase.spreadsheets.reading.grids import NUMBER, Records, has_letters, lone_cell

_ROWS_TO_COMPARE = 200
_MOSTLY = 0.6


def cards_above(rows: Records, start: int, below: int) -> list[int]:
    """Give the places of the rows with figures and words where the cards have them."""
    if not start:
        return []
    columns = list(zip_longest(*rows[below : below + _ROWS_TO_COMPARE], fillvalue=""))
    figures, words = _places_of(NUMBER.fullmatch, columns), _places_of(has_letters, columns)
    found = []
    for at, cells in enumerate(rows[:start]):
        if not lone_cell(cells) and _count(has_letters, cells, figures) > _MOSTLY * len(figures):
            break  # It is the header of another table.
        has_figures = _count(NUMBER.fullmatch, cells, figures) > _MOSTLY * len(figures)
        # A row of weights or of sums has words in one column at most.
        if has_figures and _count(has_letters, cells, words) > max(1, _MOSTLY * len(words)):
            found.append(at)
    return found


def _places_of(kind: Callable[[str], object], columns: Sequence[Sequence[str]]) -> list[int]:
    shares = (len([*filter(kind, cells)]) / len(cells) for cells in columns)
    return [at for at, share in enumerate(shares) if share > _MOSTLY]


def _count(kind: Callable[[str], object], cells: list[str], places: list[int]) -> int:
    return sum(bool(kind(cells[at])) for at in places if at < len(cells))
