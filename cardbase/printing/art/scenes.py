"""Draws the backdrops of generated art: layered landscapes, and emblems."""

import math
from collections.abc import Callable

from cardbase.printing.art.stage import Skyline, Stage
from cardbase.printing.drawing.colors import mix
from cardbase.printing.drawing.paths import circle, line, polar, polygon, rectangle, star


def _mountains(stage: Stage) -> None:
    stage.sky()
    random = stage.random
    for nearness, foot, tallest in ((0.1, 26, 44), (0.42, 36, 32)):
        color = stage.depth(nearness)
        for place in random.sample(stage.across(30), k=len(stage.across(30))):
            x, rise = place + random.uniform(-9, 9), tallest * random.uniform(0.55, 1)
            top, left = (x, foot - rise), (x - rise * 1.15, foot + 6)
            shoulder = (x - rise * 0.42, foot - rise * random.uniform(0.5, 0.66))
            stage.fill(polygon([left, shoulder, top, (x + rise * 1.15, foot + 6)]), color)
            ridge = [(x + 2, foot - rise * 0.68), (x - 4, foot - rise * 0.5), (x - 1, foot - 7)]
            stage.fill(polygon([left, shoulder, top, *ridge]), mix(color, stage.light, 0.24))
    _wooded(stage, stage.rolling(34, 3), 0.74, 9, 11)


def _wooded(stage: Stage, skyline: Skyline, nearness: float, height: float, step: float) -> None:
    side = [(0.1, 0.72), (0.05, 0.72), (0.18, 0.42), (0.1, 0.42), (0.27, 0.1), (0.03, 0.1), (0, -1)]
    outline = [(0, 1), *side, *((-x, y) for x, y in reversed(side))]
    trees = ""
    for place in stage.across(step):
        x, tall = place + stage.random.uniform(-4, 4), height * stage.random.uniform(0.6, 1.2)
        foot = skyline(x) + 1
        trees += polygon((x + dx * tall, foot - dy * tall) for dx, dy in outline)
    stage.fill(trees, stage.depth(nearness))
    stage.ground(skyline, stage.depth(nearness))


def _forest(stage: Stage) -> None:
    stage.sky()
    stage.ground(stage.rolling(6, 7), stage.depth(0))
    _wooded(stage, stage.rolling(17, 5), 0.25, 14, 8)
    _wooded(stage, stage.rolling(28, 4), 0.52, 22, 13)
    _wooded(stage, stage.rolling(38, 2), 0.8, 36, 29)


def _hills(stage: Stage) -> None:
    stage.sky()
    for nearness, level in ((0.02, 5), (0.25, 15), (0.5, 25), (0.75, 34)):
        skyline, color = stage.rolling(level, 7 - 4 * nearness), stage.depth(nearness)
        stage.ground(skyline, color)
        crest = line((x, skyline(x)) for x in stage.across(4))
        stage.stroke(crest, mix(color, stage.light, 0.35), 0.7)


def _sea(stage: Stage) -> None:
    stage.sky()
    stage.ground(stage.rolling(14, 9), stage.depth(0.05))
    for row in range(5):
        phase, color = stage.random.uniform(0, 3), stage.depth(0.25 + row * 0.14)
        crest = [
            (x, 12 + row * 5.5 + (1 + row) * abs(math.sin(x / (3.5 + row * 1.4) + phase)))
            for x in stage.across(2)
        ]
        stage.fill(polygon([*crest, (crest[-1][0], 200), (crest[0][0], 200)]), color)
        stage.stroke(line(crest), mix(color, stage.light, 0.5), 0.7)


def _city(stage: Stage) -> None:
    stage.sky()
    random = stage.random
    for nearness, level in ((0.08, 10), (0.4, 21), (0.72, 33)):
        walls, windows = rectangle(-stage.reach, level + 5, 2 * stage.reach, 200), ""
        for x in stage.across(13):
            top, half = level - random.uniform(0, 19), random.uniform(3, 5.5)
            roof = [(x - half - 1, top), (x, top - random.choice((0, 5, 13))), (x + half + 1, top)]
            walls += polygon(
                [(x - half, 60), (x - half, top), *roof, (x + half, top), (x + half, 60)]
            )
            windows += rectangle(x - 0.8, top + random.uniform(2, 7), 1.6, 3)
        stage.fill(walls, stage.depth(nearness))
        stage.fill(windows, mix(stage.depth(nearness), stage.tones["glow"], 0.3 + nearness * 0.7))


def _rays(stage: Stage) -> None:
    random = stage.random
    stage.glow(0, 0, stage.reach + 35, stage.horizon, stage.zenith)
    count, far = random.choice((12, 16, 20)), stage.reach + 200
    wedges = (
        polygon(
            [(0, 0), polar(0, 0, far, (n - 0.13) / count), polar(0, 0, far, (n + 0.13) / count)]
        )
        for n in range(count)
    )
    stage.fill("".join(wedges), mix(stage.horizon, stage.zenith, 0.35))
    stage.sparkle(16)
    stage.fill(star(0, 0, 49, random.uniform(36, 42), count), stage.light)
    stage.fill(circle(0, 0, 37), stage.depth(0.72))
    stage.stroke(circle(0, 0, 34), stage.tones["gold"], 0.8)


def _sigil(stage: Stage) -> None:
    random = stage.random
    stage.glow(
        0, 0, stage.reach + 20, mix(stage.tones["cloth"], stage.horizon, 0.5), stage.depth(0.9)
    )
    points = random.choice((6, 7, 8, 9))
    corners = [polar(0, 0, 39, n / points) for n in range(points)]
    faint = mix(stage.tones["cloth"], stage.depth(0.8), 0.4)
    stage.stroke(circle(0, 0, 58) + circle(0, 0, 74) + star(0, 0, 96, 58, points * 2), faint, 0.7)
    stage.sparkle(24)
    chords = "".join(line([corners[n - 2], corner]) for n, corner in enumerate(corners))
    runes = "".join(
        line(
            polar(0, 0, random.uniform(40.5, 45.5), (n + random.random() * 0.6) / 30)
            for _ in "1234"
        )
        for n in range(30)
    )
    stage.stroke(circle(0, 0, 39) + circle(0, 0, 47) + chords + runes, stage.light, 0.7)


EMBLEMS = {"emblem": _rays, "sigil": _sigil}
SCENES: dict[str, Callable[[Stage], None]] = {
    "mountains": _mountains,
    "forest": _forest,
    "hills": _hills,
    "sea": _sea,
    "city": _city,
    **EMBLEMS,
}
