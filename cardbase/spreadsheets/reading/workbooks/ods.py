"""ODS, which saves the text that each cell shows, and writes equal neighbours once."""

from zipfile import ZipFile

from cardbase.spreadsheets.reading.grids import Budget, formatted
from cardbase.spreadsheets.reading.workbooks.parts import Attributes, cell_text, follow, longer
from cardbase.spreadsheets.reading.workbooks.tabs import Tab
from rules import InputError, Problem

_CELLS = ("table:table-cell", "table:covered-table-cell")
# Comments and drawings have paragraphs of their own.
_NOT_CELL_TEXT = ("office:annotation", "draw:", "table:shapes", "table:dde-links", "text:ruby-text")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}


def read_ods(archive: ZipFile, budget: Budget) -> list[Tab]:
    reader = _ContentReader(budget)
    follow(archive, "content.xml", reader.start, reader.end, reader.text)
    if not reader.is_spreadsheet:
        raise InputError(Problem("bad_workbook"))
    return reader.tabs


class _ContentReader:
    def __init__(self, budget: Budget) -> None:
        self.tabs: list[Tab] = []
        self.is_spreadsheet = False
        self._budget, self._limit = budget, budget.limits.cell_length
        self._style = ""
        self._hiding_styles: set[str] = set()
        self._skipping = 0  # How deep within what is no cell's text.
        self._row = self._column = self._declared_columns = 0
        self._rows = 1  # How often the row is repeated.
        self._cells: list[str] = []
        self._cell: Attributes = {}
        self._text = ""
        self._in_text = False

    def start(self, element: str, attributes: Attributes) -> None:
        if self._skipping:
            self._skipping += 1
        elif element in _CELLS:
            self._cell, self._text = attributes, ""
        elif element == "text:p":
            self._add("\n")
            self._in_text = True
        elif element == "table:table-row":
            self._rows, self._column = _times(attributes, "table:number-rows-repeated"), 0
            if _is_hidden(attributes):
                self.tabs[-1].hide_rows(range(self._row, self._row + self._rows))
        elif element in _SPACES:
            times = _times(attributes, "text:c")
            self._add(_SPACES[element] * min(times, self._limit))
        elif element.startswith(_NOT_CELL_TEXT):
            self._skipping = 1
        else:
            self._start_outside_rows(element, attributes)

    def _start_outside_rows(self, element: str, attributes: Attributes) -> None:
        match element:
            case "office:spreadsheet":
                self.is_spreadsheet = True
            case "style:style":
                self._style = attributes.get("style:name", "")
            case "style:table-properties" if attributes.get("table:display") == "false":
                self._hiding_styles.add(self._style)
            case "table:table":
                is_hidden = attributes.get("table:style-name") in self._hiding_styles
                name = attributes.get("table:name", "")
                self.tabs.append(Tab(name, self._budget, is_hidden=is_hidden))
                self._row = self._declared_columns = 0
            case "table:table-column":
                first = self._declared_columns
                self._declared_columns += _times(attributes, "table:number-columns-repeated")
                if _is_hidden(attributes):
                    self.tabs[-1].hide_columns(range(first, self._declared_columns))

    def text(self, text: str) -> None:
        if self._in_text and not self._skipping:
            self._add(text)

    def _add(self, text: str) -> None:
        self._text = longer(self._text, text, self._limit)

    def end(self, element: str) -> None:
        if self._skipping:
            self._skipping -= 1
        elif element == "text:p":
            self._in_text = False
        elif element in _CELLS:
            self._end_cell()
        elif element == "table:table-row":
            if self._cells:
                self.tabs[-1].set_row(self._row, self._cells, self._rows)
            self._row, self._cells = self._row + self._rows, []

    def _end_cell(self) -> None:
        cell, tab, column = self._cell, self.tabs[-1], self._column
        self._column += _times(cell, "table:number-columns-repeated")
        text = _shown(cell, cell_text(self._text))
        if text:
            tab.reach(self._row + self._rows, self._column)
            self._cells += [""] * (column - len(self._cells)) + [text] * (self._column - column)
            if "table:number-rows-spanned" in cell:
                tab.merge(self._row, column, _times(cell, "table:number-rows-spanned"))
        is_unsaved = "table:formula" in cell and not self._text and "office:value-type" not in cell
        if is_unsaved or cell.get("calcext:value-type") == "error":
            tab.set_error(self._row, column, text)


def _shown(cell: Attributes, text: str) -> str:
    if cell.get("calcext:value-type") == "error":
        return text
    if truth := cell.get("office:boolean-value"):
        return "TRUE" if truth == "true" else "FALSE"  # Its text is in the language of its author.
    if plain := cell.get("office:value") or cell.get("office:date-value"):
        plain = plain.removesuffix("T00:00:00")
        return formatted(text or plain, plain)
    return text or cell_text(cell.get("office:string-value", ""))


def _times(attributes: Attributes, name: str) -> int:
    return max(int(attributes[name]), 1) if name in attributes else 1


def _is_hidden(attributes: Attributes) -> bool:
    return attributes.get("table:visibility", "visible") != "visible"
