"""Draws the figures of figures.toml, in full colour as motifs or in one colour as icons."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardbase.printing.drawing.colors import Color, mix
from cardbase.printing.drawing.paths import from_svg
from cardbase.printing.drawing.steps import Group, Paint


class Figure(NamedTuple):
    layers: list[str]
    words: list[str]
    carries: list[str]
    stands: bool
    being: bool


@cache
def figures() -> Mapping[str, Figure]:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Figure(
            each["layers"],
            each.get("words", "").split(),
            each.get("carries", "").split(),
            each.get("stands", False),
            each.get("being", False),
        )
        for name, each in data.items()
    }


@cache
def _layers(name: str) -> list[tuple[str, str, str]]:
    """List each layer's tone, its whole outline, and the half of it that lies in shadow."""
    layers = []
    for layer in figures()[name].layers:
        tone, data = layer.split(" ", 1)
        half = from_svg(data) if tone.endswith("*") else ""
        layers.append((tone.rstrip("*"), from_svg(data, -1 if half else 1) + half, half))
    return layers


def motif(name: str, tones: Mapping[str, Color]) -> Iterator[Paint]:
    """Draw the figure within 50 units of the origin."""
    dark = tones["dark"]
    yield Paint("".join(path for _, path, _ in _layers(name)), None, dark, 3.6)
    for tone, path, half in _layers(name):
        if tone not in ("dark", "glow"):
            yield Paint(path, None, dark, 1.8)
        yield Paint(path, tones[tone])
        if half and tone != "glow":
            yield Paint(half, mix(tones[tone], dark, 0.24))


def icon(
    name: str, x: float, y: float, size: float, ink: Color, behind: Color, *, hollow: bool = False
) -> Group:
    steps: list[Paint] = []
    for tone, path, _ in _layers(name):
        if hollow:
            steps += [Paint(path, None, ink, 3), Paint(path, behind, behind, 0.6)]
            continue
        if steps and tone not in ("dark", "glow"):
            steps.append(Paint(path, None, behind, 4))
        color = behind if tone == "dark" else ink
        steps.append(Paint(path, color, color, 1))  # The outline hides the seam between halves.
    return Group(tuple(steps), matrix=(size / 100, 0, 0, size / 100, x, y))
