"""XLS, the binary form of Excel before 2007, which xlrd reads."""

import io
from collections.abc import Callable
from functools import cache

import olefile
import xlrd

from cardbase.spreadsheets.reading.grids import Budget, trimmed
from cardbase.spreadsheets.reading.workbooks.number_formats import BUILT_IN, NumberFormat
from cardbase.spreadsheets.reading.workbooks.parts import cell_text
from cardbase.spreadsheets.reading.workbooks.tabs import Tab
from rules import InputError, Problem

_Formats = Callable[[int], NumberFormat]  # By the number of a cell's style.


def read_xls(data: bytes, budget: Budget) -> list[Tab]:
    try:
        book = xlrd.open_workbook(
            file_contents=_workbook_stream(data),
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,  # One tab at a time, so that the limits are checked between them.
            ragged_rows=True,
        )
        formats, tabs = _formats(book), []
        for number in range(book.nsheets):
            tabs.append(_read_tab(book.sheet_by_index(number), formats, budget))
            book.unload_sheet(number)
    except InputError:
        raise
    except Exception:  # xlrd meets damage with errors of every kind, failed assertions too.
        raise InputError(Problem("bad_workbook")) from None
    return tabs


def _workbook_stream(data: bytes) -> bytes:
    """Take it out of its container, where xlrd would follow a damaged chain for ever."""
    with olefile.OleFileIO(io.BytesIO(data), raise_defects=olefile.DEFECT_INCORRECT) as container:
        name = "Workbook" if container.exists("Workbook") else "Book"
        stream: bytes = container.openstream(name).read()
    if stream.startswith(olefile.MAGIC):
        raise InputError(Problem("bad_workbook"))
    return stream


def _formats(book: xlrd.Book) -> _Formats:
    codes = BUILT_IN | {each.format_key: each.format_str for each in book.format_list}

    @cache
    def format_of(style: int) -> NumberFormat:
        code = codes.get(book.xf_list[style].format_key, "General")
        return NumberFormat(code, from_1904=bool(book.datemode))

    return format_of


def _read_tab(sheet: xlrd.sheet.Sheet, formats: _Formats, budget: Budget) -> Tab:
    tab = Tab(sheet.name, budget, is_hidden=bool(sheet.visibility))
    budget.spend("xls", cells=sum(sheet.row_len(row) or 1 for row in range(sheet.nrows)))
    for row in range(sheet.nrows):
        cells = [_shown(sheet, row, column, formats) for column in range(sheet.row_len(row))]
        for column, kind in enumerate(sheet.row_types(row)):
            if kind == xlrd.XL_CELL_ERROR:
                tab.set_error(row, column, cells[column])
        if cells := trimmed(cells):
            tab.set_row(row, cells)
    for row in sorted(row for row, each in sheet.rowinfo_map.items() if each.hidden):
        tab.hide_rows(range(row, row + 1))
    for column in (column for column, each in sheet.colinfo_map.items() if each.hidden):
        tab.hide_columns(range(column, column + 1))
    for top, bottom, left, _ in sheet.merged_cells:
        tab.merge(top, left, bottom - top)
    return tab


def _shown(sheet: xlrd.sheet.Sheet, row: int, column: int, formats: _Formats) -> str:
    value = sheet.cell_value(row, column)
    match sheet.cell_type(row, column):
        case xlrd.XL_CELL_NUMBER | xlrd.XL_CELL_DATE:
            return formats(sheet.cell_xf_index(row, column)).show(repr(value))
        case xlrd.XL_CELL_BOOLEAN:
            return "TRUE" if value else "FALSE"
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(value, "#N/A"))
    return cell_text(value)
