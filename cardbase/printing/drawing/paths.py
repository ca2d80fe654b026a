"""Builds outlines as PDF path operators so that they can be joined with `+`."""

import math
import re
from collections.abc import Iterable
from itertools import chain

from cardbase.printing.drawing.steps import Rect

Point = tuple[float, float]
_SVG = {"m": "M", "l": "L", "c": "C", "h": "Z"}
KAPPA = 0.5523  # How far a Bézier curve's handles reach to draw a quarter circle.


def line(points: Iterable[Point]) -> str:
    numbers = tuple(chain.from_iterable(points))
    return ("%.2f %.2f l " * (len(numbers) // 2) % numbers).replace("l", "m", 1)


def polygon(points: Iterable[Point]) -> str:
    return line(points) + "h "


def curve(*numbers: float) -> str:
    return "%.2f " * len(numbers) % numbers + "c "


def rectangle(x: float, y: float, width: float, height: float) -> str:
    return f"{x:.2f} {y:.2f} {width:.2f} {height:.2f} re "


def ellipse(x: float, y: float, rx: float, ry: float) -> str:
    kx, ky = rx * KAPPA, ry * KAPPA
    return (
        line([(x + rx, y)])
        + curve(x + rx, y + ky, x + kx, y + ry, x, y + ry)
        + curve(x - kx, y + ry, x - rx, y + ky, x - rx, y)
        + curve(x - rx, y - ky, x - kx, y - ry, x, y - ry)
        + curve(x + kx, y - ry, x + rx, y - ky, x + rx, y)
        + "h "
    )


def circle(x: float, y: float, radius: float) -> str:
    return ellipse(x, y, radius, radius)


def polar(x: float, y: float, radius: float, turns: float) -> Point:
    """The point so many turns clockwise from straight up."""
    return x + radius * math.sin(turns * math.tau), y - radius * math.cos(turns * math.tau)


def star(x: float, y: float, outer: float, inner: float, points: int) -> str:
    count = 2 * points
    return polygon(polar(x, y, inner if n % 2 else outer, n / count) for n in range(count))


def fitted(rect: Rect, points: Iterable[Point]) -> str:
    """A polygon whose points are given as fractions of a rectangle."""
    return polygon((rect.x + x * rect.width, rect.y + y * rect.height) for x, y in points)


def in_parts(path: str, most: int) -> list[str]:
    """Split a path into shorter ones, each of at most so many strokes of the pen."""
    strokes = re.split(r"(?<= )(?=\S+ \S+ m )", path)
    return ["".join(strokes[n : n + most]) for n in range(0, len(strokes), most)]


def from_svg(data: str, flip: int = 1) -> str:
    """Convert SVG's absolute M, L, Q, C and Z, and `O x y radius` circles. `flip=-1` mirrors."""
    path, pen = "", [0.0, 0.0]
    for command, text in re.findall(r"([MLQCZO])([^MLQCZO]*)", data):
        given = [float(number) for number in text.split()]
        if command == "O":
            path += circle(given[0] * flip, given[1], given[2])
        elif command == "Z":
            path += "h "
        else:
            given[::2] = [x * flip for x in given[::2]]
            path += _segments(command, given, pen)
            pen = given[-2:]
    return path


def _segments(command: str, given: list[float], pen: list[float]) -> str:
    if command == "C":
        return curve(*given)
    if command == "Q":
        handles = [(end + 2 * given[n % 2]) / 3 for n, end in enumerate([*pen, *given[2:]])]
        return curve(*handles, *given[2:])
    points = line(zip(given[::2], given[1::2], strict=True))
    return points if command == "M" else points.replace("m", "l")


def to_svg(path: str) -> str:
    return re.sub(r"([-\d. ]*)([mlch]) ", lambda step: _SVG[step[2]] + step[1], path)
