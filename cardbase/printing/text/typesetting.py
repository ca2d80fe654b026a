"""Fits styled text into a box, by wrapping it and shrinking it down to a least size."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from cardbase.printing.drawing.colors import BLACK, Color, mix
from cardbase.printing.drawing.steps import POINT, Rect, Run, TextLine
from cardbase.printing.text.typefaces import ICON, Shaped, Typeface, letter_of, merged, shape
from rules.folding import compose

REGULAR = Typeface("sans", "regular")
BOLD = Typeface("sans", "bold")
TITLE = Typeface("serif", "bold")

# In multiples of the type size.
_LEADING = 1.16
_PARAGRAPH_GAP = 0.32
_BASELINE = 0.83  # Below the top of a line. It centres capitals and digits.
_STEP = 0.25  # In points.
_MOST_CHARACTERS = 20_000  # Far more than any card holds, so the rest need not be measured.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_SPACES = re.compile(r"(?:[^\S\u00a0]|[\x00-\x1f\x7f-\x9f])+")

Pattern = re.Pattern[str] | None
Word = list[Shaped]  # Several pieces where the style changes, as in a bold keyword and its comma.


@dataclass(frozen=True, eq=False)
class Paragraph:
    words: list[Word]
    space: Shaped
    is_flavor: bool = False


class _Line(NamedTuple):
    pieces: list[Shaped]
    width: float
    top: float
    is_flavor: bool


@dataclass(frozen=True)
class Setting:
    size: float
    min_size: float
    color: Color
    align: str
    valign: str
    soft_flavor: bool = True


class Fitted(NamedTuple):
    lines: tuple[TextLine, ...]
    overflows: bool
    missing: str


# Costs, type lines and footers repeat from card to card.
@lru_cache(maxsize=512)
def paragraphs(
    text: str, typeface: Typeface, bold: Pattern, icons: Pattern = None
) -> tuple[Paragraph, ...]:
    if not text:
        return ()
    text = _INVISIBLE.sub("", compose(text[:_MOST_CHARACTERS]))
    lines = filter(None, (_SPACES.sub(" ", line).strip() for line in text.splitlines()))
    space = shape(" ", typeface)
    return tuple(Paragraph(_words(line, typeface, bold, icons), space) for line in lines)


def flavor_paragraphs(text: str, icons: Pattern = None) -> tuple[Paragraph, ...]:
    italic = paragraphs(text, Typeface("serif", "italic"), None, icons)
    return tuple(replace(paragraph, is_flavor=True) for paragraph in italic)


def _words(line: str, typeface: Typeface, bold: Pattern, icons: Pattern) -> list[Word]:
    words: list[Word] = [[]]
    for is_icon, part in _spans(line, icons):
        if is_icon:
            words[-1].append(letter_of(Run(ICON, part)))
            continue
        for is_bold, span in _spans(part, bold):
            for place, piece in enumerate(span.split(" ")):
                if place:
                    words.append([])
                if piece:
                    words[-1].append(shape(piece, typeface.strong if is_bold else typeface))
    return [word for word in words if word]


def _spans(text: str, pattern: Pattern) -> Iterator[tuple[bool, str]]:
    """Split the text into pieces, each with whether it is a match."""
    return zip(cycle((False, True)), pattern.split(text) if pattern else [text])


@lru_cache(maxsize=512)
def fit(text: tuple[Paragraph, ...], rect: Rect, setting: Setting) -> Fitted:
    """Set text at the largest size that fits. If none does, cut it with an ellipsis."""
    words = [word for paragraph in text for word in paragraph.words]
    missing = "".join(dict.fromkeys("".join(piece.missing for word in words for piece in word)))
    floor = min(setting.min_size, setting.size)
    # Shrinking is better than breaking a word, unless the word must break anyway.
    widths = (width for width in map(_width, words) if width * floor * POINT <= rect.width)
    widest = max(widths, default=0)
    for points in _sizes(setting.size, floor):
        size = points * POINT
        if widest * size > rect.width and points > floor:
            continue
        lines = _wrap(text, rect.width / size)
        if not lines or (lines[-1].top + 1) * size <= rect.height:
            return Fitted(tuple(_place(lines, size, rect, setting)), False, missing)
    kept = [line for line in lines if (line.top + 1) * size <= rect.height] or lines[:1]
    kept[-1] = _with_ellipsis(kept[-1], rect.width / size)
    return Fitted(tuple(_place(kept, size, rect, setting)), True, missing)


def _sizes(largest: float, floor: float) -> Iterator[float]:
    yield from (largest - n * _STEP for n in range(int((largest - floor) / _STEP)))
    yield floor


def _width(word: Word) -> float:
    return word[0].width if len(word) == 1 else sum(piece.width for piece in word)


def _wrap(text: tuple[Paragraph, ...], room: float) -> list[_Line]:
    lines: list[_Line] = []
    top = 0.0
    for paragraph in text:
        if paragraph.is_flavor and lines and not lines[-1].is_flavor:
            top += _PARAGRAPH_GAP
        for pieces, width in _break(paragraph, room):
            lines.append(_Line(pieces, width, top, paragraph.is_flavor))
            top += _LEADING
        top += _PARAGRAPH_GAP
    return lines


def _break(paragraph: Paragraph, room: float) -> Iterator[tuple[list[Shaped], float]]:
    pieces: list[Shaped] = []
    used = 0.0
    for word in paragraph.words:
        longer = used + paragraph.space.width + _width(word)
        if pieces and longer <= room:  # Most words simply follow the one before.
            pieces, used = [*pieces, paragraph.space, *word], longer
            continue
        parts = [word] if _width(word) <= room else [[letter] for letter in _letters(word)]
        for place, part in enumerate(parts):
            gap = [paragraph.space] if pieces and not place else []
            width = _width(part)
            if pieces and used + _width(gap) + width > room:
                yield pieces, used
                pieces, used, gap = [], 0.0, []
            pieces += gap + part
            used += _width(gap) + width
    yield pieces, used


def _letters(word: Word) -> list[Shaped]:
    runs = [run for piece in word for run in piece.runs]
    return [
        letter_of(Run(run.font, text))
        for run in runs
        for text in ([run.text] if run.font == ICON else run.text)
    ]


def _with_ellipsis(line: _Line, room: float) -> _Line:
    ellipsis = shape("…", Typeface("sans", "regular"))
    letters = _letters(line.pieces)
    while letters and _width(letters) + ellipsis.width > room:
        letters.pop()
    return line._replace(pieces=[*letters, ellipsis], width=_width(letters) + ellipsis.width)


def _place(lines: list[_Line], size: float, rect: Rect, setting: Setting) -> list[TextLine]:
    spare = rect.height - (lines[-1].top + 1) * size if lines else 0
    top = rect.y + (spare / 2 if setting.valign == "middle" else 0)
    # Hangul has no italics, so flavour also differs by its ink.
    softer = mix(setting.color, (0.55, 0.5, 0.45), 0.5 if setting.soft_flavor else 0)
    share = {"left": 0, "center": 0.5, "right": 1}[setting.align]
    return [
        TextLine(
            rect.x + (rect.width - line.width * size) * share,
            top + (line.top + _BASELINE) * size,
            size,
            softer if line.is_flavor else setting.color,
            merged([run for piece in line.pieces for run in piece.runs]),
        )
        for line in lines
    ]


def letter(
    text: str,
    rect: Rect,
    size: float,
    typeface: Typeface = REGULAR,
    color: Color = BLACK,
    align: str = "left",
) -> tuple[TextLine, ...]:
    """Set text at this size in points, or at down to half of it where the box is too small."""
    setting = Setting(size, size / 2, color, align, "middle")
    return fit(paragraphs(text, typeface, None), rect, setting).lines
