"""Which form a file has, and the reader for it."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from cardbase.core.files.decoding import decode
from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading import delimited, pasted
from cardbase.spreadsheets.reading.broken_rows import rejoin_broken_rows
from cardbase.spreadsheets.reading.grids import (
    CHARACTERS_TO_FIND_HEADER,
    Budget,
    Grid,
    HeaderScore,
    check_marks,
    lone_cell,
)
from cardbase.spreadsheets.reading.labelled_lines import read_labelled
from cardbase.spreadsheets.reading.nested.documents import read_document, single_card
from cardbase.spreadsheets.reading.nested.json_text import is_json, parse_json
from cardbase.spreadsheets.reading.nested.values import Object, is_name_key
from cardbase.spreadsheets.reading.regions import split_text
from cardbase.spreadsheets.writing.escaping import unescape_cell
from rules import InputError, Problem

ZIP_MARK = b"PK\x03\x04"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"
_POINTER_MARK = b"version https://git-lfs."  # What a repository's zip has in a large file's place.
# How a workbook stores half of a line break. Some programs copy it into the CSV that they write.
_ESCAPED_RETURN = re.compile(r"_x000[Dd]_\n?")
_YAML_SUFFIXES = (".yaml", ".yml")
_DELIMITED_SUFFIXES = (".csv", ".tsv")


@dataclass(frozen=True)
class Source:
    """A file that somebody gave us."""

    name: str
    data: bytes
    encoding: str | None = None
    tab: str | None = None  # Of a workbook, or a list of a JSON file. None is all of them.
    header: bool | None = None  # Whether its tables have one. None is to guess.
    found: bool = False  # Whether it came with a folder or a zip, and so may hold no table.
    plain: bool = False  # Whether it is known to have one row of headers, with only cards below.


@dataclass(frozen=True)
class CardFile:
    """A JSON or YAML file that holds one card."""

    source: Source
    card: Object
    notices: list[Problem]


def check_bytes(source: Source, limits: SiteLimits) -> None:
    if len(source.data) > limits.sheet_bytes:
        raise InputError(Problem("file_too_large", {"limit": limits.sheet_bytes}))


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP_MARK, _OLD_OFFICE_MARK))


def read_file(source: Source, score: HeaderScore, budget: Budget) -> list[Grid] | CardFile:
    check_bytes(source, budget.limits)
    if source.data.startswith(_POINTER_MARK):
        raise InputError(Problem("lfs_pointer"))
    if is_workbook(source.data):
        from cardbase.spreadsheets.reading.workbooks.books import read_workbook

        return read_workbook(source.data, source.tab, score, budget)
    text, notices = decode(source.data, source.encoding)
    text = pasted.without_fence(text)
    document = _document(text, PurePath(source.name).suffix.lower(), budget)
    if source.found and isinstance(document, list) and len(document) == 1:
        document = single_card(document[0], score) or document
    if document is None:
        grid = _read_text(text, score, budget.limits)
        if _ESCAPED_RETURN.search(text):
            grid.records = [[_ESCAPED_RETURN.sub("\n", c).strip() for c in r] for r in grid.records]
        grids = split_text(grid, PurePath(source.name).stem, score)
    elif card := single_card(document, score):
        return CardFile(source, card, notices)
    else:
        grids = read_document(document, source.tab, score, budget)
    grids[0].notices += notices
    return grids


def holds_table(data: bytes) -> bool:
    """Whether a text that might be a README is a table instead."""
    try:
        text = pasted.without_fence(decode(data)[0])[:CHARACTERS_TO_FIND_HEADER]
    except InputError:
        return False
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    if pasted.markdown_header(text):
        return 2 * sum("|" in line for line in lines) > len(lines)
    return is_json(text) or delimited.is_delimited(text) or any(map(is_name_key, lines[:1]))


def _document(text: str, suffix: str, budget: Budget) -> object:
    """Give what the text holds as JSON, YAML or labelled lines, or None for a table."""
    if suffix not in _YAML_SUFFIXES and is_json(text):
        return parse_json(text, budget)
    if suffix in _DELIMITED_SUFFIXES:
        return None
    if suffix not in _YAML_SUFFIXES and (cards := read_labelled(text, budget.limits)):
        return cards
    from cardbase.spreadsheets.reading.nested.yaml_text import looks_like_yaml, parse_yaml

    if suffix not in _YAML_SUFFIXES and not looks_like_yaml(text):
        return None
    try:
        document = parse_yaml(text, budget)
    except InputError as error:
        # A table may have titles such as `Version: 3`.
        is_plainly_yaml = suffix in _YAML_SUFFIXES or text.lstrip().startswith("-")
        if is_plainly_yaml or error.problems[0].code != "sheet_bad_yaml":
            raise
        return None
    return None if isinstance(document, str) else document


def _read_text(text: str, score: HeaderScore, limits: SiteLimits) -> Grid:
    text = delimited.unwrapped(text, score)
    separator, header = delimited.find_separator(text, score)
    if (piped := pasted.markdown_header(text)) and (
        separator == "|" or score(piped) >= score(header)
    ):
        return Grid(pasted.read_markdown(text, limits), separated=True)
    stacked = pasted.stacked_header(text, score) if lone_cell(header) else []
    if stacked and score(stacked) >= score(header):
        check_marks(text, "\n", limits)
        return Grid(pasted.read_stacked(text, stacked))
    grid = delimited.read_delimited(text, separator, limits)
    if lines := rejoin_broken_rows(grid.records):
        grid.notices.append(Problem("rows_go_on", {"rows": lines}))
    if "'" in text:
        grid.records = [cells and [unescape_cell(cell) for cell in cells] for cells in grid.records]
    return grid
