"""Places a box's stats as labelled plates, in rows that wrap."""

from collections.abc import Sequence
from typing import NamedTuple

from cardbase.printing.drawing.steps import POINT, Rect
from cardbase.printing.layout.reading import Box
from cardbase.printing.text.typesetting import Paragraph, width_of_line

LABEL_SHARE = 0.55  # Of the value's size.
# In multiples of the value's size.
_HEIGHT, _NARROWEST, _PADDING, _GAP = 1.85, 2.3, 0.3, 0.18
_SQUEEZED = 0.85
_STEP = 0.25  # In points.


class Plate(NamedTuple):
    value: tuple[Paragraph, ...]
    label: tuple[Paragraph, ...]


def height_of(plates: Sequence[Plate], width: float, points: float) -> float:
    rows = len(_rows(plates, width, points))
    return max(rows * (_HEIGHT + _GAP) - _GAP, 0) * points * POINT


def height_wanted(plates: Sequence[Plate], box: Box, points: float) -> float:
    """Measure the plates at this size, or at a slightly smaller one if that saves a row."""
    width, smaller = box.rect.width, max(points * _SQUEEZED, box.table.min_size)
    rows = len(_rows(plates, width, points))
    saves_a_row = rows > 1 and len(_rows(plates, width, smaller)) < rows
    return height_of(plates, width, smaller if saves_a_row else points)


def place(plates: Sequence[Plate], box: Box) -> tuple[list[Rect], float]:
    """Find the largest size at which the plates fit, and the places of those that do."""
    rect, points = box.rect, box.table.size
    while points > box.table.min_size and height_of(plates, rect.width, points) > rect.height:
        points = max(points - _STEP, box.table.min_size)
    height, gap = _HEIGHT * points * POINT, _GAP * points * POINT
    share = {"left": 0, "center": 0.5, "right": 1}[box.table.align or "center"]
    y = rect.y + max(rect.height - height_of(plates, rect.width, points), 0) / 2
    places: list[Rect] = []
    for row in _rows(plates, rect.width, points):
        if places and y + height > rect.bottom + 0.01:
            break
        x = rect.x + (rect.width - sum(row) - gap * (len(row) - 1)) * share
        for width in row:
            places.append(Rect(x, y, width, height))
            x += width + gap
        y += height + gap
    return places, points


def parts_of(plate: Rect) -> tuple[Rect, Rect]:
    """Split a plate into the places of its value and of its label."""
    x, y, width, height = plate.inset(plate.height * 0.08, plate.height * 0.05)
    return Rect(x, y, width, height * 0.62), Rect(x, y + height * 0.6, width, height * 0.4)


def _rows(plates: Sequence[Plate], room: float, points: float) -> list[list[float]]:
    """Share the plates' widths among rows."""
    size = points * POINT
    rows: list[list[float]] = []
    for value, label in plates:
        text = max(width_of_line(value, points), width_of_line(label, points * LABEL_SHARE))
        width = min(max(text + 2 * _PADDING * size, _NARROWEST * size), room)
        if not rows or sum(rows[-1]) + len(rows[-1]) * _GAP * size + width > room:
            rows.append([])
        rows[-1].append(width)
    return rows
