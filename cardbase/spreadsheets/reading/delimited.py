"""CSV, tab-separated text and their kin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.grids import (
    CHARACTERS_TO_FIND_HEADER,
    ROWS_TO_FIND_HEADER,
    Grid,
    HeaderScore,
    Records,
    check_marks,
    check_row,
    is_known,
)
from cardbase.spreadsheets.reading.stray_quotes import StrayQuotes
from rules import InputError, Problem

SEPARATORS = ",;\t|"
_EMPTY: list[str] = []  # One for all empty lines.
# Lackey quotes nothing, so a quotation mark in its carddata.txt is part of the text.
_LACKEY = re.compile(r"name\tset\timagefile\b", re.IGNORECASE)
_REQUOTED = re.compile(r'\t"[^\t\n"]*""')  # A spreadsheet has saved it, and doubled the marks.
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t]*(?=\n)', re.IGNORECASE)  # For Excel.
_WHOLE_LINE = re.compile(r'^"((?:[^"\n]|"")*+)"[,;]*$', re.MULTILINE)
_LINE = re.compile(r".*\n|.+")
_MANY, _MOSTLY = 0.3, 0.8
_LONGEST_HEADER = 5  # Words.
_MOST_HEADERS = 200  # That are looked up in one line.
_MOST_NOTICES = 20


def find_separator(text: str, score: HeaderScore) -> tuple[str, list[str]]:
    """The separator that gives the best header, and that header."""
    separators = declared[1] if (declared := _DECLARED.match(text)) else SEPARATORS
    samples = {each: _first_rows(_undeclared(text), each) for each in separators}
    headers = {each: max(rows, key=score, default=[]) for each, rows in samples.items()}
    best = max(headers, key=lambda each: (score(headers[each]), len(headers[each])))
    is_headed = any(is_known(cell, score) for cell in headers[best])
    if not _even_width(samples[best]) and not is_headed:
        # With no header to go by, the commas of one long text would win.
        best = max([best, *samples], key=lambda each: _even_width(samples[each]))
    is_a_list = _is_a_list(samples[best]) or _are_sentences(text, best, samples[best])
    if is_a_list and not (is_headed and headers[best][1:]):
        best = min(samples, key=text.count)
    return best, headers[best]


def unwrapped(text: str, score: HeaderScore) -> str:
    """Excel opens a CSV with another separator as one column, and saves each row as one cell."""
    first = _WHOLE_LINE.match(text)
    if not first or not header_separator(first[1], score):
        return text
    lines = [_WHOLE_LINE.fullmatch(line) for line in text.split("\n") if line]
    return _WHOLE_LINE.sub(lambda line: line[1].replace('""', '"'), text) if all(lines) else text


def header_separator(line: str, score: HeaderScore) -> str:
    """The separator that splits a line into several known headers, or blank."""
    for each in SEPARATORS:
        if sum(is_known(cell, score) for cell in line.split(each, _MOST_HEADERS)) > 1:
            return each
    return ""


def is_delimited(text: str) -> bool:
    """Whether the text is plainly a table, and not sentences with commas in them."""
    return any(
        _even_width(rows := _first_rows(text, each))
        and len(rows) > 1
        and not any(cell.endswith(".") or len(cell.split()) > _LONGEST_HEADER for cell in rows[0])
        for each in SEPARATORS
    )


def _undeclared(text: str) -> str:
    return text[declared.end() :] if (declared := _DECLARED.match(text)) else text


def _first_rows(text: str, separator: str) -> Records:
    rows: Records = []
    with suppress(csv.Error):
        reader = _records(text[:CHARACTERS_TO_FIND_HEADER], separator)
        rows.extend(islice(filter(any, reader), ROWS_TO_FIND_HEADER))
    return rows


def _even_width(rows: Records) -> int:
    """The number of cells that most rows have, if that is several, and else 0."""
    width = _usual_width(rows)
    return width if width > 1 and [*map(len, rows)].count(width) >= _MOSTLY * len(rows) else 0


def _is_a_list(rows: Records) -> bool:
    """Whether it has one column, in which a comma is part of the text."""
    return [*map(len, rows)].count(1) >= _MOSTLY * len(rows)


def _are_sentences(text: str, separator: str, rows: Records) -> bool:
    """Whether many lines have no separator, and a space follows each of those in the others."""
    start = text[:CHARACTERS_TO_FIND_HEADER].replace("\n", " ") + " "
    is_spaced = start.count(separator) == start.count(f"{separator} ")
    return separator in ",;" and is_spaced and [*map(len, rows)].count(1) >= _MANY * len(rows)


def _usual_width(rows: Records) -> int:
    return next((width for width, _ in Counter(map(len, rows)).most_common(1)), 0)


def _records(
    text: str, separator: str, *, strict: bool = False, quoted: bool = True
) -> Iterator[list[str]]:
    return csv.reader(
        (line[0] for line in _LINE.finditer(text)),  # `StringIO` would copy it four times over.
        delimiter=separator,
        skipinitialspace=True,
        strict=strict,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )


def read_delimited(text: str, separator: str, limits: SiteLimits) -> Grid:
    # Spreadsheets save any number of empty rows below the table.
    text = _undeclared(text).rstrip(f"{separator}\n")
    check_marks(text, f"{separator}\n", limits)
    width = _usual_width(_first_rows(text, separator))
    try:
        # Strictly, or one unclosed quote would swallow the rows below it.
        is_bare = _LACKEY.match(text) and not _REQUOTED.search(text)
        rows = _records(text, separator, strict=True, quoted=not is_bare)
        records = _checked(rows, limits)
    except csv.Error:
        # Many programs write tab-separated text without quoting anything.
        if separator == "\t":
            records = _checked(_records(text, separator, quoted=False), limits)
        else:
            records = _checked(StrayQuotes(text, separator, width).rows(), limits)
    joined = _swallowed_rows(records, separator, width) if text.count("\n") >= len(records) else ()
    notices = list(islice(joined, _MOST_NOTICES))
    return Grid(records, notices=notices, separated=True, typed=(text, separator))


def _checked(rows: Iterator[list[str]], limits: SiteLimits) -> Records:
    records: Records = []
    filled = 0
    shared = dict[str, str]().setdefault  # Most cells repeat, and are then kept once.
    try:
        for cells in rows:
            filled += any(cells)
            check_row(cells, filled - 1, len(records) + 1, limits)
            stripped = [*map(str.strip, cells)]
            records.append([*map(shared, stripped, stripped)] if cells else _EMPTY)
    except csv.Error as error:
        if "field limit" not in str(error):
            raise
        values = {"limit": min(limits.cell_length, csv.field_size_limit())}
        raise InputError(Problem("cell_too_long", values, line=len(records) + 1)) from None
    return records


def _swallowed_rows(records: Records, separator: str, width: int) -> Iterator[Problem]:
    """Find the cells whose lines would be whole rows: two stray quotes make sound CSV."""
    for line, cells in enumerate(records, start=1):
        if any("\n" in cell and separator in cell.replace(f"{separator} ", "") for cell in cells):
            lines = separator.join(cells).replace(f"{separator} ", "").split("\n")
            if all(each.count(separator) >= width - 1 > 0 for each in lines if each):
                yield Problem("quote_joins_rows", {"count": len(lines)}, line=line)
