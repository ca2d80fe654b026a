"""XLSX, which saves each number apart from the format that shows it."""

import posixpath
import re
from collections.abc import Callable
from functools import lru_cache
from zipfile import ZipFile

from cardbase.spreadsheets.reading.grids import Budget
from cardbase.spreadsheets.reading.workbooks.number_formats import BUILT_IN, NumberFormat
from cardbase.spreadsheets.reading.workbooks.parts import (
    Attributes,
    LocalNames,
    cell_text,
    follow,
    longer,
)
from cardbase.spreadsheets.reading.workbooks.tabs import Tab
from rules import InputError, Problem

_TRUE = ("1", "true")
_DIGITS = "0123456789"
_MERGED = re.compile(r"([A-Za-z]{1,7})(\d{1,10}):[A-Za-z]{1,7}(\d{1,10})")
_ESCAPE = re.compile(r"_x(00(?!00)[0-7][0-9A-F])_", re.IGNORECASE)
_MOST_STYLES = 100_000  # Excel itself stops at 65,490.


def read_xlsx(archive: ZipFile, budget: Budget) -> list[Tab]:
    book = _Book(archive, budget)
    tabs = []
    for each in book.sheets:
        link = next(value for name, value in each.items() if name.endswith(":id"))
        is_hidden = each.get("state", "visible") != "visible"
        tabs.append(tab := Tab(each["name"], budget, is_hidden=is_hidden))
        # Popped, or one large part could be read for every tab.
        if part := book.parts.pop(book.links[link], None):
            reader = _SheetReader(tab, book, budget)
            follow(archive, part, reader.start, reader.end, reader.text)
    return tabs


class _Book:
    """What the tabs share: their list, their texts and their number formats."""

    def __init__(self, archive: ZipFile, budget: Budget) -> None:
        self._archive = archive
        self.parts = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        found = self._elements("xl/workbook.xml", "sheet", "workbookPr")
        self.sheets = [each for name, each in found if name == "sheet"]
        if not self.sheets:
            raise InputError(Problem("bad_workbook"))
        self._from_1904 = any(each.get("date1904") in _TRUE for _, each in found)
        self.links = {
            each["Id"]: posixpath.normpath(posixpath.join("/xl", each["Target"].lower()))[1:]
            for _, each in self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        }
        self._codes = self._format_codes()
        self._formats: dict[str, Callable[[str], str]] = {}
        self.texts: list[str] = []
        if part := self.parts.get("xl/sharedstrings.xml"):
            reader = _TextsReader(self.texts, budget)
            follow(archive, part, reader.start, reader.end, reader.text)

    def format_of(self, style: str) -> Callable[[str], str]:
        code = self._codes.get(style, "General")
        if code not in self._formats:
            show = NumberFormat(code, from_1904=self._from_1904).show
            self._formats[code] = lru_cache(maxsize=1024)(show)
        return self._formats[code]

    def _format_codes(self) -> dict[str, str]:
        """By the number of each cell style."""
        codes, own, group = dict[str, str](), dict[str, str](), ""
        names = ("numFmt", "xf", "cellXfs", "cellStyleXfs", "dxfs")
        for name, each in self._elements("xl/styles.xml", *names):
            if name == "numFmt":
                own.setdefault(each["numFmtId"], each.get("formatCode", ""))
            elif name != "xf":
                group = name
            elif group == "cellXfs":
                number = each.get("numFmtId", "0")
                codes[str(len(codes))] = own.get(number) or BUILT_IN.get(int(number), "General")
        return codes

    def _elements(self, part: str, *names: str) -> list[tuple[str, Attributes]]:
        found: list[tuple[str, Attributes]] = []
        local = LocalNames()

        def start(element: str, attributes: Attributes) -> None:
            if local[element] in names:
                found.append((local[element], attributes))
                if len(found) > 2 * _MOST_STYLES:
                    raise InputError(Problem("bad_workbook"))

        if part in self.parts:
            follow(self._archive, self.parts[part], start)
        return found


class _TextReader:
    """Gathers the text of `t` and `v` elements, other than hints at pronunciation."""

    def __init__(self, budget: Budget) -> None:
        self._budget, self._limit = budget, budget.limits.cell_length
        self._local = LocalNames()
        self._text = ""
        self._in_text = self._in_hint = False

    def text(self, text: str) -> None:
        if self._in_text:
            self._text = longer(self._text, text, self._limit) if self._text else text

    def _whole_text(self) -> str:
        if "_x" in (text := self._text):
            text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
        return cell_text(text)


class _TextsReader(_TextReader):
    def __init__(self, texts: list[str], budget: Budget) -> None:
        super().__init__(budget)
        self._texts = texts

    def start(self, element: str, _: Attributes) -> None:
        name = self._local[element]
        self._in_hint = self._in_hint or name == "rPh"
        self._in_text = name == "t" and not self._in_hint

    def end(self, element: str) -> None:
        self._in_text = False
        if (name := self._local[element]) == "si":
            self._texts.append(self._whole_text())
            self._text = ""
            self._budget.take("texts", "sheet_too_large", 1, self._budget.limits.sheet_cells)
        elif name == "rPh":
            self._in_hint = False


class _SheetReader(_TextReader):
    def __init__(self, tab: Tab, book: _Book, budget: Budget) -> None:
        super().__init__(budget)
        self._tab, self._book = tab, book
        self._row = self._column = -1
        self._cells: list[str] = []
        self._cell: Attributes = {}
        self._has_formula = False

    def start(self, element: str, attributes: Attributes) -> None:
        name = self._local[element]
        if name == "c":
            self._cell, self._has_formula = attributes, False
            self._text = ""
            self._column += 1
            if place := attributes.get("r"):
                letters = place.rstrip(_DIGITS)
                self._column = _column_number(letters)
                if not self._cells:
                    self._row = int(place[len(letters) :]) - 1
        elif name == "v" or name == "t":
            self._in_text = not self._in_hint
        elif name == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
            if attributes.get("hidden") in _TRUE:
                self._tab.hide_rows(range(self._row, self._row + 1))
        elif name == "f":
            self._has_formula = True
        elif name == "rPh":
            self._in_hint = True
        elif name == "col" and attributes.get("hidden") in _TRUE:
            self._tab.hide_columns(range(int(attributes["min"]) - 1, int(attributes["max"])))
        elif name == "mergeCell" and (found := _MERGED.fullmatch(attributes["ref"])):
            top, bottom = max(int(found[2]), 1), int(found[3])
            self._tab.merge(top - 1, _column_number(found[1]), bottom - top + 1)

    def end(self, element: str) -> None:
        self._in_text = False
        name = self._local[element]
        if name == "c":
            if self._text:
                self._put(self._shown())
            elif self._has_formula and self._cell.get("t") != "str":
                self._tab.set_error(self._row, self._column, "")
        elif name == "row" and self._cells:
            self._tab.set_row(self._row, self._cells)
            self._cells = []
        elif name == "rPh":
            self._in_hint = False

    def _shown(self) -> str:
        kind = self._cell.get("t", "n")
        if kind == "s":
            return self._book.texts[int(self._text)]
        text = self._whole_text()
        if kind == "n":
            return text and self._book.format_of(self._cell.get("s", "0"))(text)
        if kind == "e":
            self._tab.set_error(self._row, self._column, text)
        elif kind == "b":
            return "TRUE" if text in _TRUE else "FALSE"
        return text.removesuffix("T00:00:00") if kind == "d" else text

    def _put(self, text: str) -> None:
        if not text:
            return
        cells, column = self._cells, self._column
        if column >= self._tab.width:
            self._tab.reach(self._row + 1, column + 1)
        if column != len(cells):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text
        else:
            cells.append(text)


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    """Count from 0."""
    if not (letters.isascii() and letters.isalpha() and len(letters) < 8):
        raise InputError(Problem("bad_workbook"))
    places = enumerate(reversed(letters.upper()))
    return sum((ord(letter) - ord("A") + 1) * int(26**place) for place, letter in places) - 1
