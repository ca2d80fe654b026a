"""CSV, tab-separated text and their kin."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.grids import (
    CHARACTERS_TO_FIND_HEADER,
    ROWS_TO_FIND_HEADER,
    HeaderScore,
    Records,
    check_marks,
    check_row,
)
from rules import InputError, Problem

SEPARATORS = ",;\t|"
_EMPTY: list[str] = []  # One for all empty lines.
# Lackey quotes nothing, so a quotation mark in its carddata.txt is part of the text.
_LACKEY = re.compile(r"name\tset\timagefile\b", re.IGNORECASE)


def find_separator(text: str, score: HeaderScore) -> tuple[str, list[str]]:
    """The separator that gives the best header, and that header."""

    def header(separator: str) -> list[str]:
        rows: Records = []
        with suppress(csv.Error):
            reader = _records(text[:CHARACTERS_TO_FIND_HEADER], separator)
            rows.extend(islice(filter(any, reader), ROWS_TO_FIND_HEADER))
        return max(rows, key=score, default=[])

    found = ((separator, header(separator)) for separator in SEPARATORS)
    return max(found, key=lambda each: (score(each[1]), len(each[1])))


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


def read_delimited(
    text: str, separator: str, limits: SiteLimits, *, quoted: bool = True
) -> Records:
    # Spreadsheets save any number of empty rows below the table.
    text = text.rstrip(f"{separator}\n")
    check_marks(text, f"{separator}\n", limits)
    records: Records = []
    filled = 0
    quoted = quoted and not _LACKEY.match(text)
    try:
        # Strictly, or one unclosed quote would swallow the rows below it.
        for cells in _records(text, separator, strict=True, quoted=quoted):
            filled += any(cells)
            check_row(cells, filled - 1, len(records) + 1, limits)
            records.append([cell.strip() for cell in cells] if cells else _EMPTY)
    except csv.Error as error:
        line = len(records) + 1
        if "field limit" in str(error):
            limit = min(limits.cell_length, csv.field_size_limit())
            raise InputError(Problem("cell_too_long", {"limit": limit}, line=line)) from None
        # Many programs write tab-separated text without quoting anything.
        if separator == "\t" and quoted:
            return read_delimited(text, separator, limits, quoted=False)
        raise InputError(Problem("bad_quotes", line=line)) from None
    return records
