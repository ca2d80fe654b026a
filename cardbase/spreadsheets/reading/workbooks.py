"""XLSX and ODS."""

import io
import zlib
from datetime import datetime
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.extents import check_extent
from cardbase.spreadsheets.reading.grids import Grid, Records, check_area, check_characters
from rules import InputError, Problem
from rules.folding import fold, suggest

# zipfile raises RuntimeError for a password or a compression that it lacks.
_DAMAGE = (CalamineError, BadZipFile, ExpatError, zlib.error, EOFError, OSError, RuntimeError)


def read_workbook(data: bytes, tab: str | None, limits: SiteLimits) -> list[Grid]:
    try:
        check_extent(data, limits)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            if tab is not None:
                name = _find_tab(book.sheet_names, tab)
                return [Grid(_records(book.get_sheet_by_name(name), limits), name)]
            return [
                Grid(_records(book.get_sheet_by_name(each.name), limits), each.name)
                if each.visible == SheetVisibleEnum.Visible
                else Grid([], each.name, [Problem("tab_hidden", {"name": each.name})])
                for each in book.sheets_metadata
            ]
    except InputError:
        raise
    except (*_DAMAGE, ValueError):
        raise InputError(Problem("bad_workbook")) from None


def _find_tab(names: list[str], tab: str) -> str:
    if found := [name for name in names if fold(name) == fold(tab)]:
        return tab if tab in found else found[0]
    raise InputError(Problem("no_such_tab", {"name": tab, "choices": names}, suggest(tab, names)))


def _records(sheet: CalamineSheet, limits: SiteLimits) -> Records:
    records = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    # A cell that is merged down several rows holds for each of them.
    merged = sheet.merged_cell_ranges or ()
    heights = (min(bottom, len(records)) - top for (top, _), (bottom, _) in merged)
    check_area(sum(height for height in heights if height > 0), limits)
    for (top, left), (bottom, _) in merged:
        for cells in records[top + 1 : bottom + 1]:
            cells[left : left + 1] = records[top][left : left + 1]
    if merged:
        check_characters(sum(sum(map(len, cells)) for cells in records), limits)
    return records


def _text(value: object) -> str:
    """A cell as the spreadsheet shows it: 3, not 3.0."""
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n").strip()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)
