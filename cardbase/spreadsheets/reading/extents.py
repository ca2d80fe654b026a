"""How large a workbook is once opened.

Its reader makes every cell up to the furthest one, and a copy of a text for each cell that has it.
"""

import io
import re
from collections import Counter
from functools import lru_cache
from xml.parsers import expat

from cardbase.core.files.zips import open_zip
from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.grids import check_area, check_characters
from rules import InputError, Problem

_UNPACKED_TIMES = 4  # XML takes several times the room of the same cells as CSV.
_CELL_REFERENCE = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")


def check_extent(data: bytes, limits: SiteLimits) -> None:
    most = min(limits.zip_bytes, limits.sheet_bytes * _UNPACKED_TIMES)
    extent = _Extent(limits)
    with open_zip(io.BytesIO(data), limits.zip_entries, most) as archive:
        for member in archive.infolist():
            if member.file_size and member.filename.lower().endswith((".xml", ".rels")):
                extent.next_file()
                parser = expat.ParserCreate()
                parser.buffer_text = True
                parser.StartElementHandler = extent.start
                parser.CharacterDataHandler = extent.text
                parser.EntityDeclHandler = _refuse_entity
                with archive.open(member) as stream:
                    parser.ParseFile(stream)
    extent.finish()


def _refuse_entity(*_: object) -> None:
    raise InputError(Problem("workbook_entities"))


class _Extent:
    """Follows the elements of XLSX and ODS. Only a cell that holds something counts."""

    def __init__(self, limits: SiteLimits) -> None:
        self._limits = limits
        self._earlier_tabs = self._height = self._width = self._row = self._column = 0
        self._characters = 0
        self._rows_repeated = self._copies = 1  # ODS writes equal neighbours once.
        # XLSX keeps its texts in a list, and a cell gives a place in that list.
        self._shared_lengths: list[list[int]] = []  # For each file.
        self._shared_uses: Counter[int] = Counter()
        self._in_shared_list = self._in_shared_cell = False

    def next_file(self) -> None:
        self._shared_lengths.append([])
        self._in_shared_list = self._in_shared_cell = False
        self._copies = 1

    def start(self, element: str, attributes: dict[str, str]) -> None:
        match element.rpartition(":")[2]:
            case "c":
                self._in_shared_cell = attributes.get("t") == "s"
                if found := _CELL_REFERENCE.fullmatch(attributes.get("r", "")):
                    self._row, self._column = int(found[2]), _column_number(found[1])
                else:
                    self._column += 1
            case "v" | "is" | "p":
                self._fill()
            case "si":
                self._in_shared_list = True
                self._shared_lengths[-1].append(0)
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "table-row":
                self._rows_repeated = _times(attributes, "table:number-rows-repeated")
                self._row, self._column = self._row + self._rows_repeated, 0
                self._copies = 1
            case "table-cell" | "covered-table-cell":
                repeated = _times(attributes, "table:number-columns-repeated")
                self._column += repeated
                self._copies = repeated * self._rows_repeated
                if "office:value-type" in attributes:
                    self._fill()
                    self._count(len(attributes.get("office:string-value", "")) * self._copies)
            case "s":  # A run of spaces.
                self._count(_times(attributes, "text:c") * self._copies)
            case "sheetData" | "table":
                self._earlier_tabs += self._height * self._width
                self._height = self._width = self._row = self._column = 0
                self._in_shared_list, self._copies = False, 1
            case "Relationship":
                _check_tab_is_xml(attributes)

    def text(self, text: str) -> None:
        if self._in_shared_list:
            self._shared_lengths[-1][-1] += len(text)
        elif self._in_shared_cell and not text.isspace():
            self._shared_uses[int(text) if text.isdecimal() else 0] += 1
        # What indents an empty cell is no text, however often that cell is repeated.
        elif self._row <= self._height and self._column <= self._width:
            self._count(len(text) * self._copies)

    def finish(self) -> None:
        for lengths in self._shared_lengths:
            self._count(sum(length * self._shared_uses[at] for at, length in enumerate(lengths)))

    def _count(self, characters: int) -> None:
        self._characters += characters
        check_characters(self._characters, self._limits)

    def _fill(self) -> None:
        if self._row > self._height or self._column > self._width:
            self._height = max(self._height, self._row)
            self._width = max(self._width, self._column)
            check_area(self._earlier_tabs + self._height * self._width, self._limits)


def _times(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)


def _check_tab_is_xml(link: dict[str, str]) -> None:
    """A tab under another name would be read without having been measured."""
    target = link.get("Target", "").lower()
    is_tab = link.get("Type", "").endswith("sheet") or "sheets/" in target
    if is_tab and link.get("TargetMode") != "External" and not target.endswith(".xml"):
        raise InputError(Problem("bad_workbook"))


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    places = enumerate(reversed(letters.upper()))
    return sum((ord(letter) - ord("A") + 1) * int(26**place) for place, letter in places)
