"""What every reader gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cardbase.limits import SiteLimits
from rules import InputError, Problem

# How much a row looks like the header: 0 for not at all.
HeaderScore = Callable[[Sequence[str]], int]
Records = list[list[str]]

ROWS_TO_FIND_HEADER = 30
CHARACTERS_TO_FIND_HEADER = 100_000
_CELLS_PER_ROW = 40  # On average, in a sheet that has the most rows allowed.


class Items(str):
    """A cell that the file gave as a list, so that nothing in it needs splitting."""

    __slots__ = ()


@dataclass
class Grid:
    records: Records
    tab: str | None = None
    notices: list[Problem] = field(default_factory=list)
    keyed: bool = False  # The first record holds keys, and the others count from 1.


def check_row(cells: list[str], rows_so_far: int, line: int, limits: SiteLimits) -> None:
    if rows_so_far > limits.sheet_rows:
        raise InputError(Problem("too_many_rows", {"limit": limits.sheet_rows}))
    if max(map(len, cells), default=0) > limits.cell_length:
        raise InputError(Problem("cell_too_long", {"limit": limits.cell_length}, line=line))


def check_area(cells: int, limits: SiteLimits) -> None:
    """A small file can describe a huge grid, so call this before building one."""
    if cells > (limit := max(limits.sheet_rows, SiteLimits.sheet_rows) * _CELLS_PER_ROW):
        raise InputError(Problem("sheet_too_large", {"limit": limit}))
