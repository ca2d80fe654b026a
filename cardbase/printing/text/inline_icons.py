"""Draws the icons and roundels that stand in a line of text."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby

from cardbase.printing.drawing.colors import Color
from cardbase.printing.drawing.paths import rectangle
from cardbase.printing.drawing.shapes import SHAPES
from cardbase.printing.drawing.steps import Group, Paint, Rect, Run, Step, TextLine
from cardbase.printing.text.codes import Codes
from cardbase.printing.text.typefaces import ICON, Shaped, Typeface, shape, width_of

# In multiples of the type size.
_RISE, _GAP = 0.83, 0.1
_LETTERS, _PADDING, _OUTLINE = 0.78, 0.2, 0.05
# Where a letter's middle is, in multiples of its own size above the baseline.
_MIDDLES = dict.fromkeys("acemnorsuvwxz", 0.25) | dict.fromkeys("gpqy", 0.15)
_MIDDLE, _MIDDLE_OF_A_WORD = 0.33, 0.27
_UNIT = 10  # A roundel's height as it is kept, where two decimals are exact enough.
_REGULAR, _BOLD = Typeface("sans", "regular"), Typeface("sans", "bold")


@lru_cache(maxsize=1024)
def shape_code(code: str, codes: Codes) -> Shaped:
    """Measure a code as one piece of a line."""
    letters = shape(codes.icon(code).letters, _BOLD)
    width = _roundel_width(letters) + _GAP
    return Shaped((Run(ICON, code, width),), width, letters.missing)


def _roundel_width(letters: Shaped) -> float:
    width = letters.width * _LETTERS
    return 1 if width < 0.85 else width + 2 * _PADDING


def with_icons(line: TextLine, draw: Callable[[str, Rect], Step]) -> Iterator[Step]:
    """Draw the line in reading order, with `draw(code, place)` in place of each code."""
    if not any(run.font == ICON for run in line.runs):
        yield line
        return
    x, size = line.x, line.size
    for is_icon, group in groupby(line.runs, key=lambda run: run.font == ICON):
        runs = tuple(group)
        if not is_icon:
            yield line._replace(x=x, runs=runs)
            x += sum(map(width_of, runs)) * size
            continue
        for run in runs:
            left, top = x + _GAP / 2 * size, line.baseline - _RISE * size
            drawn = draw(run.text, Rect(left, top, (run.width - _GAP) * size, size))
            if not (isinstance(drawn, Group) and drawn.reads_as):
                yield _unseen(run, line, x)
            yield drawn
            x += run.width * size


def _unseen(icon: Run, line: TextLine, x: float) -> Group:
    """Write the code as it was typed, invisibly, for searching and copying."""
    shaped = shape(icon.text, _REGULAR)
    elsewhere = rectangle(x, line.baseline - 2 * line.size, 0.01, 0.01)
    squeezed = (icon.width / shaped.width, 0, 0, 1, x, 0)
    return Group((line._replace(x=0, runs=shaped.runs),), elsewhere, squeezed)


def roundel(letters: str, code: str, place: Rect, fill: Color, ink: Color) -> Group:
    """Draw letters in a circle, which a whole word stretches to a pill. It is copied as `code`."""
    shaped = shape(letters, _BOLD)
    width = _roundel_width(shaped)
    height, (x, y) = min(place.height, place.width / width), place.centre
    scale, size = height / _UNIT, _LETTERS * height
    ring = Group((_ring(width, fill, ink),), matrix=(scale, 0, 0, scale, x, y))
    is_word = any(map(str.islower, letters[1:]))
    baseline = y + _MIDDLES.get(letters, _MIDDLE_OF_A_WORD if is_word else _MIDDLE) * size
    text = TextLine(x - shaped.width * size / 2, baseline, size, ink, shaped.runs)
    return Group((ring, text), reads_as=code)


@lru_cache(maxsize=1024)
def _ring(width: float, fill: Color, ink: Color) -> Paint:
    line = _OUTLINE * _UNIT
    rect = Rect(-width * _UNIT / 2, -_UNIT / 2, width * _UNIT, _UNIT).inset(line / 2, line / 2)
    return Paint(SHAPES["rectangle"](rect, _UNIT), fill, ink, line)
