"""What every reader gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cardbase.core.limits import SiteLimits
from rules import InputError, Problem

# How much a row looks like the header: 0 for not at all.
HeaderScore = Callable[[Sequence[str]], int]
Records = list[list[str]]

ROWS_TO_FIND_HEADER = 30
CHARACTERS_TO_FIND_HEADER = 100_000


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
    if len(cells) > limits.sheet_columns:
        raise InputError(Problem("sheet_too_wide", {"limit": limits.sheet_columns}, line=line))
    if max(map(len, cells), default=0) > limits.cell_length:
        raise InputError(Problem("cell_too_long", {"limit": limits.cell_length}, line=line))


def check_area(cells: int, limits: SiteLimits) -> None:
    """A small file can describe a huge grid, so call this before building one."""
    if cells > limits.sheet_cells:
        raise InputError(Problem("sheet_too_large", {"limit": limits.sheet_cells}))


def check_characters(characters: int, limits: SiteLimits) -> None:
    """A small file can put one long text in every cell."""
    if characters > limits.sheet_bytes:
        raise InputError(Problem("sheet_too_much_text", {"limit": limits.sheet_bytes}))


def check_marks(text: str, marks: str, limits: SiteLimits) -> None:
    """Each of the marks starts a cell. Once read, a cell takes far more room than its mark."""
    check_area(sum(map(text.count, marks)), limits)
