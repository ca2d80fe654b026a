"""A sheet with a column for each card, and its headers down the left side."""

from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.grids import (
    NUMBER,
    Grid,
    HeaderScore,
    check_area,
    has_letters,
    is_known,
    lone_cell,
)

_FEWEST = 3  # Known headers, and cards.
_MOST_HEADERS = 60


def set_upright(grid: Grid, score: HeaderScore, limits: SiteLimits) -> Grid:
    """Give the grid with a row for each card. Most have that already."""
    if grid.keyed or len(grid.records) > 2 * _MOST_HEADERS:
        return grid
    kept = [at for at, cells in enumerate(grid.records) if any(cells) and not lone_cell(cells)]
    if not kept or not _is_sideways([grid.records[at] for at in kept], score):
        return grid
    rows = grid.records[kept[0] :]  # Without the titles.
    check_area(len(rows) * max(map(len, rows)), limits)
    top = grid.first_line + kept[0]
    return replace(
        grid,
        records=[list(cells) for cells in zip_longest(*rows, fillvalue="")],
        separated=False,
        first_line=1,
        turned_from=top,
        errors={(at + 1, n - top): each for (n, at), each in grid.errors.items() if n >= top},
        hidden_lines={at + 1 for at in grid.hidden_places},
        hidden_places={line - top for line in grid.hidden_lines},
    )


def _is_sideways(rows: list[list[str]], score: HeaderScore) -> bool:
    """A legend of the columns has no row of figures, and a table of sums has none of words."""
    names, *others = ([*filter(None, cells[1:])] for cells in rows)
    if len(names) < _FEWEST or len(rows) > _MOST_HEADERS:
        return False
    kinds = (NUMBER.fullmatch, has_letters)
    if not all(any(_are_mostly(kind, cells) for cells in others) for kind in kinds):
        return False
    down = sum(is_known(cells[0], score) for cells in rows)
    return down >= _FEWEST and down > sum(is_known(text, score) for text in rows[0])


def _are_mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return len(cells) > 1 and 2 * len([*filter(test, cells)]) > len(cells)
