"""Draws the fills, patterns and outlines of boxes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from cardbase.printing.drawing import colors
from cardbase.printing.drawing.colors import Color
from cardbase.printing.drawing.paths import in_parts, rectangle
from cardbase.printing.drawing.shapes import BEYOND, PATTERNS, SHAPES, split_fill
from cardbase.printing.drawing.steps import Group, Paint, Rect, Step
from cardbase.printing.layout.reading import Box

_LINES_AT_ONCE = 8


@lru_cache(maxsize=512)
def frame(boxes: tuple[Box, ...], tints: tuple[Color, ...], whole: Rect) -> Group:
    steps = (s for box in boxes for s in (*background(box, tints, whole), *edge(box, tints)))
    return Group(tuple(steps), shared=True)


@lru_cache(maxsize=512)
def outline(box: Box) -> str:
    return SHAPES[box.table.shape](box.bled or box.rect, box.table.radius)


def trimmed_outline(box: Box) -> str:
    return SHAPES[box.table.shape](box.rect, box.table.radius)


def background(box: Box, tints: tuple[Color, ...], whole: Rect) -> Iterator[Step]:
    table = box.table
    if fills := colors.resolve(table.fill, tints):
        yield split_fill(outline(box), fills, whole)
    if table.pattern:
        inks = colors.resolve(table.color, tints)
        # A rasteriser takes several times as long over one path of many lines.
        lines = in_parts(PATTERNS[table.pattern](box.bled or box.rect), _LINES_AT_ONCE)
        around = whole.inset(-BEYOND, -BEYOND)
        seams = (whole.x + whole.width * n / len(inks) for n in range(1, len(inks)))
        sides = pairwise([around.x, *seams, around.right])
        strips = (rectangle(a, around.y, b - a, around.height) for a, b in sides)
        pairs = zip(inks, strips, strict=True)
        parts = (
            Group(tuple(Paint(few, None, ink, table.line) for few in lines), strip)
            for ink, strip in pairs
        )
        yield Group(tuple(parts), clip=outline(box))


def edge(box: Box, tints: tuple[Color, ...]) -> Iterator[Step]:
    if strokes := colors.resolve(box.table.stroke, tints):
        color = colors.mix(strokes[0], strokes[-1], 0.5)
        yield Paint(outline(box), None, color, box.table.line)
