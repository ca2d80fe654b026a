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


def set_upright(grid: Grid, score: HeaderScore, limits: SiteLimits, *, alone: bool) -> Grid:
    """Give the grid with a row for each card. Most have that already.

    Unless it came `alone`, what looks like one or two cards may be a game's settings.
    """
    if grid.keyed or len(grid.records) > 2 * _MOST_HEADERS:
        return grid
    kept = [at for at, cells in enumerate(grid.records) if any(cells) and not lone_cell(cells)]
    judged = [grid.records[at] for at in kept]
    if not kept or not _is_sideways(judged, score, 1 if alone else _FEWEST):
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


def _is_sideways(rows: list[list[str]], score: HeaderScore, fewest_cards: int) -> bool:
    """A legend of the columns has no row of figures, and a table of sums has none of words."""
    names, *others = ([*filter(None, cells[1:])] for cells in rows)
    if len(names) < fewest_cards or len(rows) > _MOST_HEADERS:
        return False
    kinds = (NUMBER.fullmatch, has_letters)
    if not all(any(_are_mostly(kind, cells) for cells in others) for kind in kinds):
        return False
    down = sum(is_known(text, score) for text in {cells[0] for cells in rows})
    if down < _FEWEST or down <= sum(is_known(text, score) for text in rows[0]):
        return False
    # Cards may be called `Key` or `Rule`, but then a column holds nothing but their figures.
    _, *columns = ([*filter(None, each)] for each in zip_longest(*rows[1:], fillvalue=""))
    return not any(cells[2:] and all(map(NUMBER.fullmatch, cells)) for cells in columns)


def _are_mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * len([*filter(test, cells)]) > len(cells)
