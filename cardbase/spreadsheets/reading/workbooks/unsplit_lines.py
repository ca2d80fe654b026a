"""A tab whose rows are the lines of a CSV, which Excel opened with another separator."""

from dataclasses import replace
from functools import partial, reduce

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.delimited import header_separator, read_delimited
from cardbase.spreadsheets.reading.grids import (
    ROWS_TO_FIND_HEADER,
    Grid,
    HeaderScore,
    lone_cell,
    trimmed,
)


def split_lines(grid: Grid, score: HeaderScore, limits: SiteLimits) -> Grid:
    """Give the tab as that CSV reads, or unchanged if it is none."""
    top = grid.records[:ROWS_TO_FIND_HEADER]
    for cells in top:
        if (line := lone_cell(cells)) and (separator := header_separator(line, score)):
            header = line.split(separator)
            if score(header) > max(map(score, top)):  # Else it is a title above the header.
                read = _as_csv(grid, separator, limits)
                return read if _is_a_table(read, len(header)) else grid
    return grid


def _is_a_table(grid: Grid, width: int) -> bool:
    """A tab of notes may list the columns too, and has other lines below that."""
    lengths = [len(cells) for cells in grid.records if any(cells)]
    return lengths.count(width) > max(1, len(lengths) / 2)


def _as_csv(grid: Grid, separator: str, limits: SiteLimits) -> Grid:
    margin = min(cells.index(next(filter(None, cells))) for cells in filter(any, grid.records))
    # Excel has cut each line at its own separator.
    rejoin = partial(_rejoined, ";" if separator == "," else ",")
    lines = (reduce(rejoin, trimmed(cells[margin:]) or [""]) for cells in grid.records)
    read = read_delimited("\n".join(lines), separator, limits)
    return replace(read, tab=grid.tab, hidden_lines=grid.hidden_lines)


def _rejoined(mark: str, before: str, after: str) -> str:
    """Cells have lost their outer spaces. One follows a comma, unless that is in a number."""
    is_tight = not after or (before[-1:].isdigit() and after[0].isdigit())
    return f"{before}{mark}{'' if is_tight else ' '}{after}"
