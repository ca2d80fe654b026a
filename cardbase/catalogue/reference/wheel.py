"""The geometry of a wheel of colours, with an arrow from each to those that it beats.

Points are complex numbers, with the wheel's centre at 0.
"""

import cmath
from dataclasses import dataclass

from django.utils.text import Truncator

from cardbase.catalogue.games.showcase import is_color_code
from cardbase.catalogue.wording.labels import term_label
from rules import Game

_RADIUS = 150
_LARGEST_DISC = 24
_LONGEST_LABEL = 14
_LETTER_WIDTH = 12
_HEAD = complex(-13, 5)  # From an arrow's tip to a corner of its head.
_NO_COLOR = "#888888"


@dataclass(frozen=True)
class Arrow:
    shaft: str
    head: str


@dataclass(frozen=True)
class Spoke:
    label: str
    color: str
    centre: str
    label_at: str
    align: str
    arrows: list[Arrow]


@dataclass(frozen=True)
class Wheel:
    view_box: str
    disc: int
    spokes: list[Spoke]


def draw_wheel(game: Game) -> Wheel | None:
    """None unless some colour beats another."""
    colors = game.terms["color"]
    beaten = {name for color in colors for name in color.beats if name != color.name}
    involved = [color for color in colors if color.beats or color.name in beaten]
    if not beaten:
        return None
    step = cmath.tau / len(involved)
    places = {color.name: cmath.rect(1, n * step) * -1j for n, color in enumerate(involved)}
    disc = max(2, min(_LARGEST_DISC, int(_RADIUS * step / 4)))
    spokes = []
    for color in involved:
        place = places[color.name]
        targets = (places[name] for name in color.beats if name != color.name)
        spokes.append(
            Spoke(
                Truncator(term_label(game, "color", color.name)).chars(_LONGEST_LABEL),
                color.hex if is_color_code(color.hex) else _NO_COLOR,
                _points(place * _RADIUS),
                _points(place * (_RADIUS + disc + 8) + 8j * place.imag),
                "middle" if abs(place.real) < 0.3 else "start" if place.real > 0 else "end",
                [_arrow(place * _RADIUS, target * _RADIUS, disc) for target in targets],
            )
        )
    width = _RADIUS + disc + 8 + _LETTER_WIDTH * max(len(spoke.label) for spoke in spokes)
    height = _RADIUS + disc + 32
    return Wheel(f"{-width} {-height} {2 * width} {2 * height}", disc, spokes)


def _arrow(start: complex, end: complex, disc: int) -> Arrow:
    direction = (end - start) / abs(end - start)
    aside = direction * 4j  # Keeps apart the arrows of two colours that beat each other.
    tail, tip = start + aside + direction * disc, end + aside - direction * (disc + 7)
    corners = (tip + direction * corner for corner in (_HEAD, _HEAD.conjugate()))
    return Arrow(_points(tail, tip + direction * _HEAD.real), _points(tip, *corners))


def _points(*points: complex) -> str:
    """As text, because a template would write a decimal comma in some languages."""
    return " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)
