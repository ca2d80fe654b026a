"""Draws the icons that stand in a line of text."""

from collections.abc import Callable, Iterator
from itertools import groupby

from cardbase.printing.drawing.paths import rectangle
from cardbase.printing.drawing.steps import Group, Rect, Step, TextLine
from cardbase.printing.text.typefaces import ICON, ICON_WIDTH, Typeface, shape, width_of

_SIDE, _RISE = 1.0, 0.83  # In multiples of the type size.


def with_icons(line: TextLine, draw: Callable[[str, Rect], Step]) -> Iterator[Step]:
    """Draw the line in reading order, with `draw(name, square)` in place of each icon."""
    x, size = line.x, line.size
    for is_icon, group in groupby(line.runs, key=lambda run: run.font == ICON):
        runs = tuple(group)
        if not is_icon:
            yield line._replace(x=x, runs=runs)
            x += sum(map(width_of, runs)) * size
            continue
        for run in runs:
            left, top = x + (ICON_WIDTH - _SIDE) / 2 * size, line.baseline - _RISE * size
            yield _unseen(run.text, line, x)
            yield draw(run.text[1:-1].strip("{}"), Rect(left, top, _SIDE * size, _SIDE * size))
            x += ICON_WIDTH * size


def _unseen(text: str, line: TextLine, x: float) -> Group:
    """Write the icon as it was typed, invisibly, for searching and copying."""
    shaped = shape(text, Typeface("sans", "regular"))
    elsewhere = rectangle(x, line.baseline - 2 * line.size, 0.01, 0.01)
    squeezed = (ICON_WIDTH / shaped.width, 0, 0, 1, x, 0)
    return Group((line._replace(x=0, runs=shaped.runs),), elsewhere, squeezed)
