"""A file as a table of text. Every file format ends here, so the later steps know of none."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from cardbase.limits import SiteLimits
from cardbase.spreadsheets.decoding import decode
from rules import InputError, Problem
from rules.folding import tidy

# How much a row looks like the header: 0 for not at all.
HeaderScore = Callable[[Sequence[str]], int]

_SEPARATORS = ",;\t|"
_ROWS_TO_FIND_HEADER = 30
_CHARACTERS_TO_FIND_HEADER = 100_000


@dataclass(frozen=True)
class Source:
    """A file that somebody gave us."""

    name: str
    data: bytes
    encoding: str | None = None
    tab: str | None = None  # Of a workbook. None is all of them.


@dataclass
class Table:
    file: str
    header: list[str]
    header_line: int
    # Each row has its number as a spreadsheet shows it, and at least a cell for each header.
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    tab: str | None = None

    def overflow(self, cells: Sequence[str]) -> Problem | None:
        """Cells past the last header mean that a separator has shifted the row."""
        extra = next(filter(None, cells[len(self.header) :]), None)
        return Problem("too_many_cells", {"name": extra[:60]}) if extra else None


def read_tables(source: Source, score: HeaderScore, limits: SiteLimits) -> list[Table]:
    return [read_table(source, score, limits)]


def read_table(source: Source, score: HeaderScore, limits: SiteLimits) -> Table:
    try:
        if len(source.data) > limits.sheet_bytes:
            raise InputError(Problem("file_too_large", {"limit": limits.sheet_bytes}))
        text, notices = decode(source.data, source.encoding)
        records = _read_csv(text, _find_separator(text, score), limits)
        table = _tabulate(source.name, records, score)
    except InputError as error:
        raise error.at(file=source.name) from None
    table.notices += [notice.at(file=source.name) for notice in notices]
    return table


def _tabulate(file: str, records: list[list[str]], score: HeaderScore) -> Table:
    """Find the header below any title, and leave out empty rows and repeats of the header."""
    filled = [(line, cells) for line, cells in enumerate(records, start=1) if any(cells)]
    if not filled:
        raise InputError(Problem("empty_sheet"))
    candidates = range(min(len(filled), _ROWS_TO_FIND_HEADER))
    start = max(candidates, key=lambda place: score(filled[place][1]))
    header_line, header = filled[start]
    table = Table(file, [tidy(cell) for cell in header], header_line)
    for line, cells in islice(filled, start + 1, None):
        if cells != header:
            cells += [""] * (len(header) - len(cells))
            table.rows.append((line, cells))
    return table


def _find_separator(text: str, score: HeaderScore) -> str:
    def merit(separator: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            reader = _records(text[:_CHARACTERS_TO_FIND_HEADER], separator)
            rows.extend(islice(filter(any, reader), _ROWS_TO_FIND_HEADER))
        best = max(rows, key=score, default=[])
        return score(best), len(best)

    return max(_SEPARATORS, key=merit)


def _records(
    text: str, separator: str, *, strict: bool = False, quoted: bool = True
) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )


def _read_csv(
    text: str, separator: str, limits: SiteLimits, *, quoted: bool = True
) -> list[list[str]]:
    records: list[list[str]] = []
    filled = 0
    try:
        # Strictly, or one unclosed quote would swallow the rows below it.
        for cells in _records(text, separator, strict=True, quoted=quoted):
            filled += any(cells)
            _check_size(cells, filled - 1, len(records) + 1, limits)
            records.append([cell.strip() for cell in cells])
    except csv.Error as error:
        line = len(records) + 1
        if "field limit" in str(error):
            limit = min(limits.cell_length, csv.field_size_limit())
            raise InputError(Problem("cell_too_long", {"limit": limit}, line=line)) from None
        # Many programs write tab-separated text without quoting anything.
        if separator == "\t" and quoted:
            return _read_csv(text, separator, limits, quoted=False)
        raise InputError(Problem("bad_quotes", line=line)) from None
    return records


def _check_size(cells: list[str], rows_so_far: int, line: int, limits: SiteLimits) -> None:
    if rows_so_far > limits.sheet_rows:
        raise InputError(Problem("too_many_rows", {"limit": limits.sheet_rows}))
    if max(map(len, cells), default=0) > limits.cell_length:
        raise InputError(Problem("cell_too_long", {"limit": limits.cell_length}, line=line))
