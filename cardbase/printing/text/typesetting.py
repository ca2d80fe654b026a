"""Fits styled text into a box, by wrapping it and shrinking it down to a least size."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import cycle, groupby
from math import hypot, inf
from typing import NamedTuple

from cardbase.printing.drawing.colors import BLACK, Color, mix
from cardbase.printing.drawing.steps import POINT, Rect, TextLine
from cardbase.printing.text import scripts
from cardbase.printing.text.codes import Codes
from cardbase.printing.text.inline_icons import shape_code
from cardbase.printing.text.typefaces import ICON, Shaped, Typeface, letter_of, merged, shape
from rules.folding import compose
from rules.markup import Span

REGULAR = Typeface("sans", "regular")
BOLD = Typeface("sans", "bold")
TITLE = Typeface("serif", "bold")

# In multiples of the type size.
_LEADING, _UNSPACED_LEADING = 1.16, 1.3  # Ideographs fill their whole square.
_PARAGRAPH_GAP = 0.32
_BASELINE = 0.83  # Below the top of a line. It centres capitals and digits.
_STEP = 0.25  # In points.
_MOST_CHARACTERS = 20_000  # Far more than any card holds, so the rest need not be measured.
_INVISIBLE = re.compile(
    "[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
    "\U0001f3fb-\U0001f3ff\U000e0000-\U000e01ef]"  # Skin tones, tags and more variant selectors.
)
_LINE_ENDS = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_SPACES = re.compile(r"(?:[^\S\u00a0]|[\x00-\x1f\x7f-\x9f])+")
# French sets these marks off with a space, and no line may break there.
_BINDING_SPACE = re.compile(r" (?=[?!:;»](?:\s|$))|(?<=«) ")

_NO_SPACE = Shaped((), 0)
_AS_A_LETTER = "x"  # An icon keeps to the marks around it as a letter does.

Pattern = re.Pattern[str] | None
Word = list[Shaped]  # Several pieces where the style changes, as in a bold keyword and its comma.


@dataclass(frozen=True, eq=False)
class Paragraph:
    words: list[Word]
    spaces: list[Shaped]  # Before each word. Japanese and Chinese words have an empty one.
    missing: str
    is_unspaced: bool = False
    is_flavor: bool = False

    @cached_property
    def widths(self) -> list[float]:
        return [word[0].width if len(word) == 1 else _width(word) for word in self.words]


class _Line(NamedTuple):
    pieces: list[Shaped]
    width: float
    top: float
    is_flavor: bool


class Setting(NamedTuple):
    size: float
    min_size: float
    color: Color
    align: str
    valign: str
    soft_flavor: bool = True
    break_at: float = 0  # A word is broken, if it would make the text smaller than this.
    is_round: bool = False  # Whether several lines must keep out of the box's corners.


class Fitted(NamedTuple):
    lines: tuple[TextLine, ...]
    overflows: bool
    missing: str


# Costs, type lines and footers repeat from card to card.
@lru_cache(maxsize=512)
def paragraphs(
    text: str | tuple[Span, ...], typeface: Typeface, bold: Pattern, codes: Codes | None = None
) -> tuple[Paragraph, ...]:
    lines = _lines((Span(text),) if isinstance(text, str) else text)
    worded = ((line, _words(line, typeface, bold, codes)) for line in lines)
    return tuple(_paragraph(line, words, shape(" ", typeface)) for line, words in worded if words)


def _paragraph(line: list[Span], words: list[Word], space: Shaped) -> Paragraph:
    missing = "".join([piece.missing for word in words for piece in word])
    if not any(scripts.UNSPACED.search(span.text) for span in line):
        return Paragraph(words, [space] * len(words), missing)
    parts = [list(_unbreakable_parts(word)) for word in words]
    spaces = [_NO_SPACE if place else space for each in parts for place in range(len(each))]
    return Paragraph([part for each in parts for part in each], spaces, missing, is_unspaced=True)


def _unbreakable_parts(word: Word) -> Iterator[Word]:
    part: Word = []
    before = ""
    for piece in _letters(word):
        font, text, *_ = piece.runs[0]
        after = _AS_A_LETTER if font == ICON else text
        if part and scripts.may_break(before, after):
            yield part
            part = []
        part.append(piece)
        before = after
    yield part


def flavor_paragraphs(text: tuple[Span, ...], codes: Codes | None = None) -> tuple[Paragraph, ...]:
    italic = paragraphs(text, Typeface("serif", "italic"), None, codes)
    return tuple(replace(paragraph, is_flavor=True) for paragraph in italic)


def _lines(text: tuple[Span, ...]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    left = _MOST_CHARACTERS
    for style, alike in groupby(text, key=lambda span: (span.bold, span.italic)):
        whole = "".join(span.text for span in alike)[:left]
        left -= len(whole)
        for place, part in enumerate(_LINE_ENDS.split(_INVISIBLE.sub("", compose(whole)))):
            if place:
                lines.append([])
            is_plain = part.isprintable() and "  " not in part
            spaced = part if is_plain else _SPACES.sub(" ", part)
            lines[-1].append(Span(_BINDING_SPACE.sub("\u00a0", spaced), *style))
        if not left:
            break
    return [line for line in lines if any(span.text.strip() for span in line)]


def _words(line: list[Span], typeface: Typeface, bold: Pattern, codes: Codes | None) -> list[Word]:
    words: list[Word] = [[]]
    for text, style in _styled_parts(line, typeface, bold, codes):
        if style is None:
            assert codes
            words[-1].append(shape_code(text, codes))
            continue
        first, *others = [[shape(piece, style)] if piece else [] for piece in text.split(" ")]
        words[-1] += first
        words += others
    return [word for word in words if word]


def _styled_parts(
    line: list[Span], typeface: Typeface, bold: Pattern, codes: Codes | None
) -> Iterator[tuple[str, Typeface | None]]:
    """Split a line where its typeface changes. An icon has none."""
    for span in line:
        plain = typeface.marked(span.bold, span.italic)
        strong = typeface.marked(True, True) if span.italic else typeface.strong
        for is_icon, part in _spans(span.text, codes.pattern if codes else None):
            if is_icon:
                yield part, None
            else:
                yield from (
                    (text, strong if is_in else plain) for is_in, text in _spans(part, bold)
                )


def _spans(text: str, pattern: Pattern) -> Iterator[tuple[bool, str]]:
    """Split the text into pieces, each with whether it is a match."""
    return zip(cycle((False, True)), pattern.split(text) if pattern else [text])


@lru_cache(maxsize=512)
def fit(text: tuple[Paragraph, ...], rect: Rect, setting: Setting) -> Fitted:
    """Set text at the largest size that fits. If none does, cut it with an ellipsis."""
    missing = "".join(dict.fromkeys("".join(paragraph.missing for paragraph in text)))
    floor = min(setting.min_size, setting.size)
    # Shrinking is better than breaking a word, unless the word must break anyway.
    least = max(floor, min(setting.break_at, setting.size))
    widths = [w for each in text for w in each.widths if w * least * POINT <= rect.width]
    widest = max(widths, default=0)
    for points in _sizes(setting.size, floor):
        size = points * POINT
        if widest * size > rect.width and points > floor:
            continue
        lines = _wrap(text, rect.width / size)
        if not setting.break_at and points > floor and _nearly_one_line(text, lines):
            continue
        if setting.is_round and points > floor and _reach_corners(lines, size, rect):
            continue
        if not lines or (lines[-1].top + 1) * size <= rect.height:
            return Fitted(tuple(_place(lines, size, rect, setting)), False, missing)
    kept = [line for line in lines if (line.top + 1) * size <= rect.height] or lines[:1]
    kept[-1] = _with_ellipsis(kept[-1], rect.width / size)
    return Fitted(tuple(_place(kept, size, rect, setting)), True, missing)


def _nearly_one_line(text: tuple[Paragraph, ...], lines: list[_Line]) -> bool:
    """Tell whether a Japanese title, say, would be broken mid-word for the sake of its end."""
    is_short = len(text) == 1 and len(lines) == 2
    return is_short and text[0].is_unspaced and lines[1].width < lines[0].width / 3


def _reach_corners(lines: list[_Line], size: float, rect: Rect) -> bool:
    """Tell whether the first or the last of several lines leaves the oval within the box."""
    if len(lines) < 2:
        return False
    width, height = max(lines[0].width, lines[-1].width), lines[-1].top + 1
    return hypot(width * size / rect.width, height * size / rect.height) > 1


def height_of(text: tuple[Paragraph, ...], width: float, points: float) -> float:
    """Measure how tall the text is when it is wrapped to this width."""
    lines = _wrap(text, width / (points * POINT))
    return (lines[-1].top + 1) * points * POINT if lines else 0


def width_of_line(text: tuple[Paragraph, ...], points: float) -> float:
    """Measure how wide the text is when it is not wrapped."""
    return max((line.width for line in _wrap(text, inf)), default=0) * points * POINT


@lru_cache(maxsize=256)
def size_near(points: float, largest: float, least: float) -> float:
    """The smallest size that `fit` tries and that is not under `points`."""
    return min(
        (size for size in _sizes(largest, min(least, largest)) if size >= points), default=largest
    )


def _sizes(largest: float, floor: float) -> Iterator[float]:
    yield from (largest - n * _STEP for n in range(int((largest - floor) / _STEP)))
    yield floor


def _width(word: Word) -> float:
    return sum([piece.width for piece in word])


@lru_cache(maxsize=64)  # A text is measured before it is set.
def _wrap(text: tuple[Paragraph, ...], room: float) -> list[_Line]:
    lines: list[_Line] = []
    top = 0.0
    for paragraph in text:
        if paragraph.is_flavor and lines and not lines[-1].is_flavor:
            top += _PARAGRAPH_GAP
        for pieces, width in _break(paragraph, room):
            lines.append(_Line(pieces, width, top, paragraph.is_flavor))
            top += _UNSPACED_LEADING if paragraph.is_unspaced else _LEADING
        top += _PARAGRAPH_GAP
    return lines


def _break(paragraph: Paragraph, room: float) -> Iterator[tuple[list[Shaped], float]]:
    pieces: list[Shaped] = []
    used = 0.0
    for space, word, whole in zip(paragraph.spaces, paragraph.words, paragraph.widths, strict=True):
        longer = used + space.width + whole
        if pieces and longer <= room:  # Most words simply follow the one before.
            pieces += (space, *word)
            used = longer
            continue
        if whole <= room:
            if pieces:
                yield pieces, used
            pieces, used = [*word], whole
            continue
        for place, letter in enumerate(_letters(word)):
            gap = [space] if pieces and not place else []
            width = letter.width
            if pieces and used + _width(gap) + width > room:
                yield pieces, used
                pieces, used, gap = [], 0.0, []
            pieces += (*gap, letter)
            used += _width(gap) + width
    yield pieces, used


def _letters(word: Word) -> list[Shaped]:
    runs = [run for piece in word for run in piece.runs]
    return [
        letter_of(run._replace(text=text))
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
    # Hangul and ideographs have no italics, so flavour also differs by its ink.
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
