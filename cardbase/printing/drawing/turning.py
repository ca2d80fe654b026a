"""Turns drawing steps about a point."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import cos, radians, sin

from cardbase.printing.drawing.steps import Group, Matrix, Rect, Step


def turn_matrix(degrees: float, source: Rect, target: Rect) -> Matrix:
    """Turn clockwise about the centre of `source`, and move that to the centre of `target`."""
    c, s = round(cos(radians(degrees)), 9), round(sin(radians(degrees)), 9)
    (x, y), (to_x, to_y) = source.centre, target.centre
    return c, s, -s, c, to_x - c * x + s * y, to_y - s * x - c * y


def turned_rect(rect: Rect, matrix: Matrix) -> Rect:
    """Find the least upright rectangle that holds this one once it is turned."""
    a, b, c, d, e, f = matrix
    corners = [(x, y) for x in (rect.x, rect.right) for y in (rect.y, rect.bottom)]
    xs, ys = [a * x + c * y + e for x, y in corners], [b * x + d * y + f for x, y in corners]
    return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def turned(steps: Iterable[Step], matrix: Matrix) -> Iterator[Group]:
    """Turn the steps. Those that cards share are still stored once."""
    for shared, alike in groupby(steps, key=lambda step: isinstance(step, Group) and step.shared):
        if not shared:
            yield Group(tuple(alike), matrix=matrix)
            continue
        for step in alike:
            assert isinstance(step, Group)
            # Not the shared group itself, which may be stored already, and cut off at the edges.
            yield Group((Group(step.steps, matrix=matrix),), shared=True)
