"""A workbook as grids: one for each tab, and one for each table that lies beside another."""

import io
from xml.parsers.expat import ExpatError

from cardbase.core.files.folders import ZIP_FAULTS
from cardbase.core.files.zips import open_zip
from cardbase.spreadsheets.reading.file_forms import ZIP_MARK
from cardbase.spreadsheets.reading.grids import Budget, Grid, HeaderScore, find_tab
from cardbase.spreadsheets.reading.regions import split_tables
from cardbase.spreadsheets.reading.workbooks.ods import read_ods
from cardbase.spreadsheets.reading.workbooks.tabs import Tab
from cardbase.spreadsheets.reading.workbooks.unsplit_lines import split_lines
from cardbase.spreadsheets.reading.workbooks.xlsx import read_xlsx
from rules import InputError, Problem

_UNPACKED_TIMES = 4  # XML takes several times the room of the same cells as CSV.
_DAMAGE = (*ZIP_FAULTS, ExpatError, OSError, LookupError, ValueError)


def read_workbook(data: bytes, tab: str | None, score: HeaderScore, budget: Budget) -> list[Grid]:
    by_tab = [
        [Grid([], each.name, [Problem("tab_hidden", {"name": each.name})])]
        if each.is_hidden and tab is None
        else split_tables(split_lines(each.grid(), score, budget.limits), score)
        for each in _read_tabs(data, budget)
    ]
    grids = [grid for each in by_tab for grid in each]
    budget.take("grids", "too_many_tables", len(grids), budget.limits.sheet_files)
    if tab is None:
        return grids
    name = find_tab([grid.tab or "" for grid in grids], tab)
    whole_tab = next((each for each in by_tab if each[0].tab == name), None)
    return whole_tab or [grid for grid in grids if grid.tab == name]


def _read_tabs(data: bytes, budget: Budget) -> list[Tab]:
    if not data.startswith(ZIP_MARK):
        from cardbase.spreadsheets.reading.workbooks.xls import read_xls  # Slow to load, and rare.

        return read_xls(data, budget)
    limits = budget.limits
    most = min(limits.zip_bytes, limits.sheet_bytes * _UNPACKED_TIMES)
    try:
        with open_zip(io.BytesIO(data), limits.zip_entries, most) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
            budget.take("workbooks", "zip_too_large", unpacked, most)
            read = read_ods if "content.xml" in archive.namelist() else read_xlsx
            return read(archive, budget)
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(Problem("bad_workbook")) from None
