"""Cells past the last header, in a game that keeps every cell."""

from collections.abc import Callable

from cardbase.spreadsheets.reading.headers.naming import column_name
from cardbase.spreadsheets.reading.tables import Table
from rules import Problem

_MOST_EXTRA_CELLS = 5


def rejoin_cells(table: Table, is_field: Callable[[str], object] = lambda _header: False) -> None:
    """Put together the cells that a comma has split.

    A column that their ends have given to a game stays, so that the import empties it.
    """
    if not (rejoined := table.rejoined):
        return
    table.notices.append(Problem("cells_rejoined", {"rows": list(rejoined)}, file=table.file))
    longest = max(len(cells) for _, cells in table.rows)
    table.rows = [(line, rejoined.get(line, cells)) for line, cells in table.rows]
    table.rejoined, width = {}, len(next(iter(rejoined.values())))
    if not any(any(cells[width:]) for _, cells in table.rows):
        del table.header[width:]
    end = len(table.header)
    while end < longest and is_field(column_name(end)):
        end += 1
    _widen(table, end)


def keep_overflow(table: Table) -> None:
    """Give columns to the cells past the last header, and say which rows have them."""
    width = len(table.header)
    longer = [(line, cells) for line, cells in table.rows if cells[width:] and any(cells[width:])]
    ends = (at for _, cells in longer for at, cell in enumerate(cells, start=1) if cell)
    if not width < (end := max(ends, default=0)) <= width + _MOST_EXTRA_CELLS:
        return
    for line, cells in longer:
        values = {"name": next(filter(None, cells[width:]))[:60]}
        table.notices.append(Problem("extra_cells_kept", values, file=table.file, line=line))
    _widen(table, end)


def _widen(table: Table, width: int) -> None:
    table.header += map(column_name, range(len(table.header), width))
    for _, cells in table.rows:
        cells += [""] * (width - len(cells))
