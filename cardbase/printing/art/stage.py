"""Draws the parts that all scenes share: a palette, a sky and ground."""

import math
from collections.abc import Callable, Sequence
from random import Random

from cardbase.printing.drawing.colors import WHITE, Color, mix, shade
from cardbase.printing.drawing.paths import circle, ellipse, polygon, rectangle, star
from cardbase.printing.drawing.steps import Paint, Step

Skyline = Callable[[float], float]

_SUNSET: Color = (1, 0.74, 0.42)
_CREAM: Color = (1, 0.96, 0.84)
_GOLD: Color = (0.95, 0.74, 0.28)
_STEEL: Color = (0.66, 0.74, 0.84)
_SKIES = ((0.1, 0.16, 0.42), (0.12, 0.42, 0.55), (0.38, 0.14, 0.4))
_SKY_BANDS = 22


class Stage:
    """Collects a scene's steps. y runs from -50 down to 50, and x from -reach to reach."""

    def __init__(self, random: Random, tints: Sequence[Color], reach: float) -> None:
        self.random, self.reach = random, reach
        self.focus = 0.0  # Where the figure goes, across.
        self.steps: list[Step] = []
        first, last = tints[0], tints[-1]
        turn = random.uniform(-0.035, 0.035)
        self.night = random.random() < 0.4
        self.zenith = shade(first, 0.13 if self.night else random.uniform(0.32, 0.5), turn, 1.1)
        # A hint of another hue overhead keeps a picture from being all one colour.
        self.zenith = mix(self.zenith, random.choice(_SKIES), 0.18 if self.night else 0.32)
        glow = shade(last, 0.52 if self.night else 0.78, -turn, 1.3)
        self.horizon = mix(glow, random.choice((_SUNSET, _CREAM)), random.uniform(0.25, 0.65))
        self.land = shade(last, 0.3, turn)
        self.light = mix(_CREAM, self.horizon, 0.2)
        self.dark = shade(first, 0.08)
        self.tones = {
            "body": mix(shade(first, 0.82), random.choice((_CREAM, _CREAM, _STEEL)), 0.7),
            "cloth": shade(last, random.uniform(0.42, 0.54), -turn, 1.25),
            "gold": _GOLD,
            "glow": mix(_GOLD, WHITE, 0.55),
            "dark": self.dark,
        }

    def fill(self, path: str, color: Color) -> None:
        self.steps.append(Paint(path, color))

    def stroke(self, path: str, color: Color, width: float) -> None:
        self.steps.append(Paint(path, None, color, width))

    def anywhere(self) -> float:
        return self.random.uniform(-self.reach, self.reach)

    def across(self, step: float) -> list[float]:
        count = int(self.reach / step) + 2
        return [n * step for n in range(-count, count + 1)]

    def depth(self, nearness: float) -> Color:
        """The colour of land, from the haze of the horizon (0) to the foreground (1)."""
        if nearness < 0.6:
            return mix(self.horizon, self.land, 0.2 + nearness / 0.75)
        return mix(self.land, self.dark, (nearness - 0.6) / 0.45)

    def glow(self, x: float, y: float, radius: float, inner: Color, outer: Color) -> None:
        """Fill the picture with light that fades outwards."""
        self.fill(rectangle(-self.reach, -200, 2 * self.reach, 400), outer)
        for band in range(_SKY_BANDS):
            share = band / _SKY_BANDS
            ring = circle(x, y, radius * (1 - share * 0.85))
            if band < _SKY_BANDS - 1:  # A hole where later bands will lie saves filling it.
                hole = radius * (1 - (band + 1.5) / _SKY_BANDS * 0.85)
                ring += ellipse(x, y, hole, -hole)
            self.fill(ring, mix(outer, inner, share**1.3))

    def sky(self) -> None:
        random = self.random
        self.glow(self.focus, 22, self.reach + 45, self.horizon, self.zenith)
        if self.night:
            self.sparkle(26)
        side = -math.copysign(1, self.focus)
        x, y = side * self.reach * random.uniform(0.45, 0.75), random.uniform(-32, -14)
        radius = random.uniform(6, 12)
        if random.random() < 0.35:
            x, y, radius = self.focus, -6, random.uniform(30, 36)
        self.stroke(circle(x, y, radius + 2.5), mix(self.light, self.zenith, 0.45), 0.5)
        self.fill(circle(x, y, radius), self.light)
        if not self.night:
            self.fill("".join(self._cloud() for _ in range(3)), mix(self.horizon, WHITE, 0.35))

    def _cloud(self) -> str:
        x, y, size = self.anywhere(), self.random.uniform(-38, -8), self.random.uniform(2.6, 4.4)
        outline = [
            (n / 4, abs(math.sin(n * 0.52)) * 0.7 + 1.4 - abs(n) / 13) for n in range(-18, 19)
        ]
        return polygon((x + dx * size, y - dy * size) for dx, dy in outline)

    def sparkle(self, count: int) -> None:
        sizes = [self.random.uniform(0.7, 1.5) ** 2 for _ in range(count)]
        stars = (star(self.anywhere(), self.random.uniform(-50, 40), s, s / 3, 4) for s in sizes)
        self.fill("".join(stars), self.light)

    def rolling(self, level: float, swell: float) -> Skyline:
        phase, pace = self.random.uniform(0, math.tau), self.random.uniform(0.028, 0.05)
        return lambda x: level + swell * (math.sin(x * pace + phase) + math.sin(x * pace * 2.3) / 3)

    def ground(self, skyline: Skyline, color: Color, step: float = 4) -> None:
        xs = self.across(step)
        self.fill(polygon([*((x, skyline(x)) for x in xs), (xs[-1], 200), (xs[0], 200)]), color)

    def foreground(self) -> None:
        self.ground(self.rolling(43, 1.8), self.depth(1))
