"""Draws the one-page decklist that a player hands in at a tournament."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil

from cardbase.printing.drawing.colors import BLACK
from cardbase.printing.drawing.paths import line, rectangle
from cardbase.printing.drawing.pdf import Document
from cardbase.printing.drawing.steps import POINT, Paint, Rect, Step
from cardbase.printing.text.typesetting import BOLD, REGULAR, TITLE, letter
from rules import InputError, Problem

MOST_LINES = 240  # Past that, four columns would need type below 6 points.
_MARGIN, _LIST_TOP, _FOOT, _TALLEST_ROW = 15, 88, 18, 6.0  # Millimetres.


@dataclass(frozen=True)
class Registration:
    """What a registration sheet says, as text in the reader's language."""

    title: str
    subtitle: str
    code: str
    blanks: Sequence[str]  # What the player fills in by hand.
    verdict: str
    findings: str
    lines: Sequence[tuple[str, str]]  # A count and a name. A heading has no count.
    footer: str
    filled: Sequence[str] = ()  # What is written in the first blanks already.


def registration_sheets(
    sheets: Iterable[Registration], paper: tuple[float, float], title: str
) -> bytes:
    document = Document(out := BytesIO(), *paper, title)
    for sheet in sheets:
        document.add_page([], _page(sheet, paper))
    document.save()
    return out.getvalue()


def _page(sheet: Registration, paper: tuple[float, float]) -> list[Step]:
    if len(sheet.lines) > MOST_LINES:
        raise InputError(Problem("too_long_to_register", {"limit": MOST_LINES}))
    width, bottom = paper[0] - 2 * _MARGIN, paper[1] - _FOOT
    return [
        *letter(sheet.title, Rect(_MARGIN, 12, width - 48, 12), 20, TITLE),
        *letter(sheet.subtitle, Rect(_MARGIN, 24, width, 6), 10),
        *letter(sheet.code, Rect(_MARGIN + width - 45, 12, 45, 12), 20, BOLD, align="right"),
        *_blanks(sheet.blanks, sheet.filled, width),
        Paint(rectangle(_MARGIN, 52, width, 31), None, BLACK),
        *letter(sheet.verdict, Rect(_MARGIN + 3, 53, width - 6, 8), 12, BOLD),
        *letter(sheet.findings, Rect(_MARGIN + 3, 61, width - 6, 20), 9),
        *_list(sheet.lines, Rect(_MARGIN, _LIST_TOP, width, bottom - _LIST_TOP)),
        *letter(sheet.footer, Rect(_MARGIN, bottom + 2, width, 6), 8),
    ]


def _blanks(labels: Sequence[str], filled: Sequence[str], width: float) -> Iterator[Step]:
    each = (width + 5) / len(labels)
    for place, label in enumerate(labels):
        left = _MARGIN + place * each
        yield Paint(line([(left, 42), (left + each - 5, 42)]), None, BLACK)
        yield from letter(label, Rect(left, 42.5, each - 5, 5), 8)
        for text in filled[place : place + 1]:
            yield from letter(text, Rect(left, 35, each - 5, 6.5), 11, BOLD)


def _list(lines: Sequence[tuple[str, str]], area: Rect) -> Iterator[Step]:
    columns = 2 if len(lines) <= 80 else 3 if len(lines) <= 150 else 4
    rows = max(ceil(len(lines) / columns), int(area.height // _TALLEST_ROW))
    width, height = area.width / columns, area.height / rows
    size = min(10.5, height * 0.8 / POINT)
    for place, (count, name) in enumerate(lines):
        column, row = divmod(place, rows)
        left, top = area.x + column * width, area.y + row * height
        indent = 9 if count else 0
        yield from letter(count, Rect(left, top, 7, height), size, BOLD, align="right")
        box = Rect(left + indent, top, width - indent - 2, height)
        yield from letter(name, box, size, REGULAR if count else BOLD)
