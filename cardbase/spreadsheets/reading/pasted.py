"""Tables copied out of a document: Markdown, or one cell on each line."""

import re
from itertools import pairwise, takewhile

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.delimited import SEPARATORS
from cardbase.spreadsheets.reading.grids import (
    ANY_WORD,
    CHARACTERS_TO_FIND_HEADER,
    ROWS_TO_FIND_HEADER,
    HeaderScore,
    Records,
    check_marks,
    check_row,
)
from rules import InputError, Problem

_FENCE = re.compile(r"\s*```\w*\n")
_BAR = re.compile(r"(?<!\\)\|")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_ESCAPED = re.compile(r"\\([|*_\\+\-#\[\].!])")
_BOLD = re.compile(r"(\*\*|__)([^*_]+)\1")
_WIDEST_STACK = 40


def without_fence(text: str) -> str:
    """The text inside a code fence that surrounds all of it, with its lines where they were."""
    opening = _FENCE.match(text)
    if opening and (closed := text.rstrip()).endswith("\n```"):
        return "\n" * opening[0].count("\n") + closed[opening.end() : -3]
    return text


def markdown_header(text: str) -> list[str]:
    """The cells above the first `|---|` line, if there is one."""
    pairs = pairwise(text[:CHARACTERS_TO_FIND_HEADER].split("\n"))
    return next((_markdown_cells(above) for above, line in pairs if _is_rule(line)), [])


def read_markdown(text: str, limits: SiteLimits) -> Records:
    check_marks(text, "|\n", limits)
    records: Records = []
    filled = 0
    for line in text.split("\n"):
        records.append([] if _is_rule(line) or line.startswith("```") else _markdown_cells(line))
        filled += any(records[-1])
        check_row(records[-1], filled - 1, len(records), limits)
    return records


def _is_rule(line: str) -> bool:
    return "|" in line and "--" in line.replace(":", "-") and not line.strip("|-: \t")


def _markdown_cells(line: str) -> list[str]:
    cells = _BAR.split(line.strip().removeprefix("|"))
    if not cells[-1]:
        cells.pop()
    plain = (bold[2] if (bold := _BOLD.fullmatch(cell.strip())) else cell for cell in cells)
    return [_ESCAPED.sub(r"\1", _LINE_BREAK.sub("\n", cell)).strip() for cell in plain]


def stacked_header(text: str, score: HeaderScore) -> list[str]:
    """The header of a table that has one cell on each line, if the text may be one."""
    lines = [
        cell for line in text[:CHARACTERS_TO_FIND_HEADER].split("\n") if (cell := line.strip())
    ]
    starts = range(min(len(lines), ROWS_TO_FIND_HEADER))
    headers = (_header_from(lines, start, score) for start in starts)
    return max((header for header in headers if len(header) > 1), key=score, default=[])


def _header_from(lines: list[str], start: int, score: HeaderScore) -> list[str]:
    """Lines that each name another field, or that come again further down."""
    run = list(takewhile(set(SEPARATORS).isdisjoint, lines[start : start + _WIDEST_STACK]))
    if not run or not _names_a_field([], run[0], score):
        return []
    width = 1
    while width < len(run) and _names_a_field(run[:width], run[width], score):
        width += 1
    repeats = [at for at in _places(lines, run[:width]) if at > start]
    while (
        repeats
        and width < min(len(run), repeats[0] - start)
        and all(lines[at + width : at + width + 1] == [run[width]] for at in repeats)
    ):
        width += 1
    return run[:width]


def _names_a_field(header: list[str], line: str, score: HeaderScore) -> bool:
    return score([*header, line]) > score([*header, ANY_WORD])


def _places(lines: list[str], run: list[str]) -> list[int]:
    return [at for at, ln in enumerate(lines) if ln == run[0] and lines[at : at + len(run)] == run]


def read_stacked(text: str, header: list[str]) -> Records:
    """A record for each line, so that a row has the number of the line that starts it."""
    lines = [line.strip() for line in text.split("\n")]
    numbers = [at for at, line in enumerate(lines) if line]
    places = _places([lines[at] for at in numbers], header)
    spans = [(numbers[at], numbers[at + len(header) - 1]) for at in places]
    # Some programs put an empty line after every cell.
    step = (spans[0][1] - spans[0][0]) // (len(header) - 1)
    records: Records = [[line] if at < spans[0][0] else [] for at, line in enumerate(lines)]
    titled = places[0] > 0
    for (first, last), (end, _) in pairwise([*spans, (len(lines), 0)]):
        records[first] = list(header)
        filled = [at for at in range(last + 1, end) if lines[at]]
        if titled and filled and end < len(lines):
            end = filled.pop()
            records[end] = [lines[end]]
        _fill_section(records, lines, filled, end, step, len(header))
    return records


def _fill_section(
    records: Records, lines: list[str], filled: list[int], end: int, step: int, width: int
) -> None:
    start = free = 0
    for at in filled:
        if at >= free:
            start, free = at, at + step * (width - 1) + 1
            records[at] = lines[at : min(free, end) : step]
        elif (at - start) % step:
            raise InputError(Problem("cells_uneven", {"count": width}, line=start + 1))
    # A lone line is a heading. Pasting can drop the empty lines at the very end.
    if filled and 1 < len(records[start]) < width:
        blanks_kept = any("" in records[at] for at in filled[:-1] if at != start)
        if end < len(lines) or not (blanks_kept or start == filled[0]):
            raise InputError(Problem("cells_uneven", {"count": width}, line=start + 1))
