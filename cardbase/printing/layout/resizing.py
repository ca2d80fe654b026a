"""Fits a layout to another card size, and extends it into the bleed.

Everything is scaled evenly until one side fits. What is left of the other side goes to the large
boxes, between the small ones, so that badges keep their shape and stay on their plates.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt

from cardbase.printing.drawing.steps import Rect
from cardbase.printing.layout.reading import Box, Layout

Span = tuple[float, float]
Axis = Callable[[float], float]

_SMALL = 0.26  # Of the card's side.
_MARGIN = 0.08  # Likewise. A border keeps one width all round.
_TOUCHING = 0.3  # In millimetres from the edge.
_SMALLEST_TYPE = 3
_REGULAR = ("circle", "diamond", "hexagon", "seal", "shield")
_CORNERED = ("rectangle", "bevelled", "scooped")


def resized(layout: Layout, width: float, height: float) -> Layout:
    if (width, height) == (layout.width, layout.height):
        return layout
    scale = min(width / layout.width, height / layout.height)
    if any(_is_uploaded_frame(box, layout) for box in layout.boxes):
        across = _centred(layout.width, width, scale)
        down = _centred(layout.height, height, scale)
    else:
        columns = [(box.rect.x, box.rect.right) for box in layout.boxes]
        # With its mirror image among the spans, what is centred stays so.
        columns += [(layout.width - end, layout.width - start) for start, end in columns]
        rows = [(box.rect.y, box.rect.bottom) for box in layout.boxes]
        contents = [(b.rect.y, b.rect.bottom) for b in layout.boxes if b.table.kind != "shape"]
        across = _stretched(layout.width, width, scale, columns, [])
        down = _stretched(layout.height, height, scale, rows, contents)
    boxes = tuple(_moved(box, across, down, scale) for box in layout.boxes)
    return replace(layout, width=width, height=height, boxes=boxes)


def with_bleed(layout: Layout, bleed: float) -> Layout:
    if not bleed:
        return layout
    card = Rect(0, 0, layout.width, layout.height)
    boxes = (
        replace(box, bled=bled(box.rect, card, bleed)) if box.table.shape in _CORNERED else box
        for box in layout.boxes
    )
    return replace(layout, boxes=tuple(boxes))


def bled(rect: Rect, card: Rect, bleed: float) -> Rect:
    """The rectangle, with each side that touches the card's edge moved out to the bleed's."""
    x = card.x - bleed if rect.x < card.x + _TOUCHING else rect.x
    y = card.y - bleed if rect.y < card.y + _TOUCHING else rect.y
    right = card.right + bleed if rect.right > card.right - _TOUCHING else rect.right
    bottom = card.bottom + bleed if rect.bottom > card.bottom - _TOUCHING else rect.bottom
    return Rect(x, y, right - x, bottom - y)


def _is_uploaded_frame(box: Box, layout: Layout) -> bool:
    """Tell whether a box is a frame picture, which cannot stretch away from its text."""
    large = box.rect.width > layout.width / 2 and box.rect.height > layout.height / 2
    return box.table.kind == "image" and large


def _centred(old: float, new: float, scale: float) -> Axis:
    return lambda place: (new - old * scale) / 2 + place * scale


def _stretched(
    old: float, new: float, scale: float, spans: Sequence[Span], contents: Sequence[Span]
) -> Axis:
    """Grow each large span of the contents by its share, in the gaps that small spans leave."""
    rigid = [span for span in spans if span[1] - span[0] < old * _SMALL / (2 if contents else 1)]
    rigid += [(0, old * _MARGIN), (old * (1 - _MARGIN), old)]
    cuts = sorted({min(max(side, 0), old) for span in rigid for side in span})
    gaps = [(a, b) for a, b in pairwise(cuts) if not any(c < (a + b) / 2 < d for c, d in rigid)]
    large = {span for span in contents if span not in rigid}
    shares = [share for span in sorted(large) for share in _shares(span, gaps)]
    shares = shares or _shares((0, old), gaps) or [(0, old, 1)]
    unit = (new - old * scale) / sum(weight for _, _, weight in shares)

    def move(place: float) -> float:
        passed = (weight * min(max((place - a) / (b - a), 0), 1) for a, b, weight in shares)
        return place * scale + unit * sum(passed)

    return move


def _shares(span: Span, gaps: Sequence[Span]) -> list[tuple[float, float, float]]:
    """The gaps within a span, with weights that add up to its length."""
    start, end = span
    within = [(max(a, start), min(b, end)) for a, b in gaps if min(b, end) - max(a, start) > 0.01]
    free = sum(b - a for a, b in within)
    return [(a, b, (b - a) / free * (end - start)) for a, b in within]


def _moved(box: Box, across: Axis, down: Axis, scale: float) -> Box:
    old, table = box.rect, box.table
    x, y = across(old.x), down(old.y)
    rect = Rect(x, y, across(old.right) - x, down(old.bottom) - y)
    if table.shape in _REGULAR or table.kind == "image" or table.turn % 90:
        rect = rect.inset(
            (rect.width - old.width * scale) / 2, (rect.height - old.height * scale) / 2
        )
    # Small cards need their words more than their white space.
    type_scale = sqrt(scale) if scale < 1 and table.kind == "text" else scale
    lengths = {name: getattr(table, name) * scale for name in ("radius", "line", "padding")}
    sizes = {
        "size": max(_SMALLEST_TYPE, table.size * type_scale),
        "min_size": max(_SMALLEST_TYPE, table.min_size * min(scale, 1)),
    }
    return replace(box, rect=rect, table=table.model_copy(update=lengths | sizes))
