"""Draws and fills the shapes and patterns that a layout can name."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise

from cardbase.printing.drawing.colors import Color, mix
from cardbase.printing.drawing.paths import (
    KAPPA,
    circle,
    curve,
    ellipse,
    fitted,
    line,
    polar,
    polygon,
    rectangle,
)
from cardbase.printing.drawing.steps import Group, Paint, Rect, Step

BEYOND = 25  # Farther from the card than any bleed reaches.
_BLEND_WIDTH = 9  # Of the seam between two colours.
_BLEND_BANDS = 18


def _corners(rect: Rect, radius: float, bulge: float) -> str:
    """A rectangle with corners that are round (bulge 1), cut (0) or scooped (-1)."""
    r = min(radius, rect.width / 2, rect.height / 2)
    if not r:
        return rectangle(*rect)
    along, across = r * KAPPA * (bulge > 0), r * KAPPA * (bulge < 0)
    path = line([(rect.x + r, rect.y)])
    for x, y, dx, dy in (
        (rect.right, rect.y, 1, 0),
        (rect.right, rect.bottom, 0, 1),
        (rect.x, rect.bottom, -1, 0),
        (rect.x, rect.y, 0, -1),
    ):
        ax, ay, bx, by = x - dx * r, y - dy * r, x - dy * r, y + dx * r
        first = ax + dx * along - dy * across, ay + dy * along + dx * across
        second = bx + dy * along - dx * across, by - dx * along - dy * across
        path += f"{ax:.2f} {ay:.2f} l " + curve(*first, *second, bx, by)
    return path + "h "


def _shield(rect: Rect, _: float) -> str:
    x, y, width, height = rect
    middle, waist, low = x + width / 2, y + height * 0.5, y + height * 0.8
    top = [(x, waist), (x, y + height * 0.1), (middle, y), (rect.right, y + height * 0.1)]
    return (
        line([*top, (rect.right, waist)])
        + curve(rect.right, low, x + width * 0.7, y + height * 0.92, middle, rect.bottom)
        + curve(x + width * 0.3, y + height * 0.92, x, low, x, waist)
        + "h "
    )


def _arch(rect: Rect, radius: float) -> str:
    x, y, middle, spring = rect.x, rect.y, rect.centre[0], rect.y + (radius or rect.height / 3)
    kx, ky = rect.width / 2 * KAPPA, (spring - y) * KAPPA
    return (
        line([(rect.right, rect.bottom), (x, rect.bottom), (x, spring)])
        + curve(x, spring - ky, middle - kx, y, middle, y)
        + curve(middle + kx, y, rect.right, spring - ky, rect.right, spring)
        + "h "
    )


def _ends(rect: Rect, corner: float, tip: float) -> str:
    """A bar whose corners and whose tips are each set in by so much."""
    a, b = corner / rect.width, tip / rect.width
    return fitted(rect, [(a, 0), (1 - a, 0), (1 - b, 0.5), (1 - a, 1), (a, 1), (b, 0.5)])


def _seal(rect: Rect, _: float) -> str:
    return fitted(rect, (polar(0.5, 0.5, 0.44 if n % 2 else 0.5, n / 32) for n in range(32)))


_HEXAGON = [(0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)]

SHAPES: dict[str, Callable[[Rect, float], str]] = {
    "rectangle": lambda rect, radius: _corners(rect, radius, 1),
    "bevelled": lambda rect, radius: _corners(rect, radius or 1.5, 0),
    "scooped": lambda rect, radius: _corners(rect, radius or 1.5, -1),
    "circle": lambda rect, _: ellipse(*rect.centre, rect.width / 2, rect.height / 2),
    "diamond": lambda rect, _: fitted(rect, [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]),
    "hexagon": lambda rect, _: fitted(rect, _HEXAGON),
    "pointed": lambda rect, radius: _ends(rect, radius or rect.height / 2.5, 0),
    "ribbon": lambda rect, radius: _ends(rect, 0, radius or rect.height / 3),
    "shield": _shield,
    "arch": _arch,
    "seal": _seal,
}


def _tiles(rect: Rect, size: float) -> Iterator[tuple[float, float]]:
    for row in range(int(rect.height / size) + 1):
        for column in range(int(rect.width / size) + 1):
            yield rect.x + column * size, rect.y + row * size


@lru_cache(maxsize=32)  # Frames of every colour share it.
def _lattice(rect: Rect, slopes: tuple[int, ...]) -> str:
    starts = [rect.x + 2 * n for n in range(-int(rect.height), int(rect.width + rect.height))]
    ends = [(x, x + slope * rect.height) for x in starts for slope in slopes]
    seen = [(a, b) for a, b in ends if max(a, b) > rect.x and min(a, b) < rect.right]
    return "".join(line([(a, rect.y), (b, rect.bottom)]) for a, b in seen)


def _meander(rect: Rect) -> str:
    key = [(0, 5), (0, 1), (4, 1), (4, 3.7), (2.6, 3.7), (2.6, 2.3), (1.3, 2.3), (1.3, 5), (5.3, 5)]
    count = min(200, max(1, round(rect.width / rect.height * 6 / 5.3)))
    across, down = rect.width / count / 5.3, rect.height / 6
    points = [(n * 5.3 + x, y) for n in range(count) for x, y in key]
    return line((rect.x + x * across, rect.y + y * down) for x, y in points)


def _honeycomb(rect: Rect) -> str:
    corners = [(0, 1.5), (0.5, 0), (1.5, 0), (2, 1.5), (3, 1.5), (2, 1.5), (1.5, 3), (0.5, 3)]
    tiles = _tiles(rect, 3)
    return "".join(polygon((x + dx, y + dy) for dx, dy in corners) for x, y in tiles)


PATTERNS: dict[str, Callable[[Rect], str]] = {
    "lattice": lambda rect: _lattice(rect, (1, -1)),
    "stripes": lambda rect: _lattice(rect, (-1,)),
    "rings": lambda rect: "".join(circle(x, y, 2.83) for x, y in _tiles(rect, 4)),
    "honeycomb": _honeycomb,
    "meander": _meander,
}


def split_fill(path: str, colors: tuple[Color, ...], card: Rect) -> Step:
    """Fill a path. Several colours share the card's width, so all boxes split at one place."""
    if len(colors) == 1:
        return Paint(path, colors[0])
    around = card.inset(-BEYOND, -BEYOND)
    bands = [Paint(rectangle(*around), colors[0])]
    blend = _BLEND_WIDTH * 2 / len(colors)
    for seam, (left, right) in enumerate(pairwise(colors), 1):
        start = card.x + card.width * seam / len(colors) - blend / 2
        for band in range(1, _BLEND_BANDS + 1):
            share = band / _BLEND_BANDS
            # Each reaches under the next, against hairlines, but no further: filling takes time.
            width = around.width if band == _BLEND_BANDS else 3 * blend / _BLEND_BANDS
            strip = rectangle(start + blend * share, around.y, width, around.height)
            bands.append(Paint(strip, mix(left, right, share)))
    return Group(tuple(bands), clip=path)
