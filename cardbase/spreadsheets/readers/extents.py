"""How large a workbook is once opened. Its reader makes every cell up to the furthest one."""

import io
import re
import zipfile
from functools import lru_cache
from xml.parsers import expat

from cardbase.limits import SiteLimits
from cardbase.spreadsheets.readers.grids import check_area
from rules import InputError, Problem

_UNPACKED_TIMES = 4  # XML takes several times the room of the same cells as CSV.
_CELL_REFERENCE = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")


def check_extent(data: bytes, limits: SiteLimits) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if len(members) > limits.zip_entries:
            raise InputError(Problem("zip_too_many", {"limit": limits.zip_entries}))
        most = min(limits.zip_bytes, limits.sheet_bytes * _UNPACKED_TIMES)
        if sum(member.file_size for member in members) > most:
            raise InputError(Problem("zip_too_large", {"limit": most}))
        extent = _Extent(limits)
        for member in members:
            if member.file_size and member.filename.lower().endswith(".xml"):
                parser = expat.ParserCreate()
                parser.StartElementHandler = extent.start
                parser.EntityDeclHandler = _refuse_entity
                with archive.open(member) as stream:
                    parser.ParseFile(stream)


def _refuse_entity(*_: object) -> None:
    raise InputError(Problem("bad_workbook"))


class _Extent:
    """Follows the elements of XLSX and ODS. Only a cell that holds something counts."""

    def __init__(self, limits: SiteLimits) -> None:
        self._limits = limits
        self._earlier_tabs = self._height = self._width = self._row = self._column = 0

    def start(self, element: str, attributes: dict[str, str]) -> None:
        match element.rpartition(":")[2]:
            case "c":
                if found := _CELL_REFERENCE.fullmatch(attributes.get("r", "")):
                    self._row, self._column = int(found[2]), _column_number(found[1])
                else:
                    self._column += 1
            case "v" | "is" | "p":
                self._fill()
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "table-row":
                self._row += int(attributes.get("table:number-rows-repeated", 1))
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._column += int(attributes.get("table:number-columns-repeated", 1))
                if "office:value-type" in attributes:
                    self._fill()
            case "sheetData" | "table":
                self._earlier_tabs += self._height * self._width
                self._height = self._width = self._row = self._column = 0

    def _fill(self) -> None:
        if self._row > self._height or self._column > self._width:
            self._height = max(self._height, self._row)
            self._width = max(self._width, self._column)
            check_area(self._earlier_tabs + self._height * self._width, self._limits)


@lru_cache(maxsize=1024)
def _column_number(letters: str) -> int:
    places = enumerate(reversed(letters.upper()))
    return sum((ord(letter) - ord("A") + 1) * int(26**place) for place, letter in places)
