"""One tab of a workbook, as its reader fills it in."""

from cardbase.spreadsheets.reading.grids import Budget, Grid, Records, check_row
from rules import InputError, Problem

_EMPTY: list[str] = []  # One for all empty rows.
_CELLS_PER_NOTE = 10  # An error, a merge or a hidden row takes about this room.
_UNSAVED = Problem("formula_unsaved")


class Tab:
    """Rows and columns count from 0. A small file can describe a huge grid, so each is paid for."""

    def __init__(self, name: str, budget: Budget, *, is_hidden: bool = False) -> None:
        self.name, self.is_hidden = name, is_hidden
        self.width = self._filled = 0
        self._hidden_rows: list[range] = []
        self._hidden_columns: list[range] = []
        self._budget = budget
        self._records: Records = []
        self._errors: dict[tuple[int, int], Problem] = {}
        self._merges: list[tuple[int, int, int]] = []
        budget.take("tab", "too_many_tables", 1, budget.limits.sheet_files)

    def reach(self, height: int, width: int) -> None:
        """Make sure that the tab may be so large."""
        before = len(self._records) * self.width
        if height > len(self._records) or width > self.width:
            height, width = max(height, len(self._records)), max(width, self.width, 1)
            self._budget.spend("tab", cells=height * width - before)
            if width > (limit := self._budget.limits.sheet_columns):
                raise InputError(Problem("sheet_too_wide", {"limit": limit}))
            self._records += [_EMPTY] * (height - len(self._records))
            self.width = width

    def set_row(self, row: int, cells: list[str], times: int = 1) -> None:
        """The cells end with the last that holds anything."""
        if row < 0:
            raise InputError(Problem("bad_workbook"))
        self.reach(row + times, len(cells))
        self._filled += times
        self._budget.spend("tab", characters=times * sum(map(len, cells)))
        check_row(cells, self._filled - 1, row + 1, self._budget.limits)
        for at in range(row, row + times):
            self._records[at] = cells if at == row else cells.copy()

    def set_error(self, row: int, column: int, shown: str) -> None:
        """Note a cell that shows an error, or a formula that shows nothing as it has no value."""
        self._pay_for_note()
        problem = Problem("cell_error", {"name": shown[:60]}) if shown else _UNSAVED
        self._errors[row + 1, column] = problem

    def merge(self, row: int, column: int, height: int) -> None:
        if height > 1:
            self._pay_for_note()
            self._merges.append((row, column, height))

    def hide_rows(self, rows: range) -> None:
        if self._hidden_rows and self._hidden_rows[-1].stop == rows.start:
            rows = range(self._hidden_rows.pop().start, rows.stop)
        else:
            self._pay_for_note()
        self._hidden_rows.append(rows)

    def hide_columns(self, columns: range) -> None:
        self._pay_for_note()
        self._hidden_columns.append(columns)

    def _pay_for_note(self) -> None:
        self._budget.spend("notes", cells=_CELLS_PER_NOTE)

    def grid(self) -> Grid:
        records, width = self._records, self.width
        # A cell that is merged down several rows holds for each of them that has other cells.
        for top, left, height in self._merges:
            if top < len(records) and records[top][left:] and (text := records[top][left]):
                below = records[top + 1 : top + height]
                self._budget.spend("merges", cells=len(below), characters=len(below) * len(text))
                for cells in filter(any, below):
                    cells += [""] * (width - len(cells))
                    cells[left] = text
        for cells in filter(None, records):
            cells += [""] * (width - len(cells))
        return Grid(
            records,
            self.name,
            errors=self._errors,
            hidden_lines={row + 1 for row in _within(self._hidden_rows, len(records))},
            hidden_places=set(_within(self._hidden_columns, width)),
        )


def _within(spans: list[range], end: int) -> list[int]:
    found: list[int] = []
    for span in sorted(spans, key=lambda each: each.start):
        found += range(max(span.start, found[-1] + 1 if found else 0), min(span.stop, end))
    return found
