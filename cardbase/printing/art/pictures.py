"""Generates a card's art: chooses a figure and a scene, and draws them together."""

import math
import re
from collections.abc import Sequence
from functools import cache
from random import Random

from cardbase.printing.art.figures import figures, motif
from cardbase.printing.art.scenes import EMBLEMS, SCENES
from cardbase.printing.art.stage import Stage
from cardbase.printing.drawing.colors import Color
from cardbase.printing.drawing.steps import Group, Rect
from rules import Card, fold


def generate_art(
    card: Card, motifs: Sequence[str], scenes: Sequence[str], tints: Sequence[Color], rect: Rect
) -> Group:
    random = Random(card.name)
    name = _choose_motif(card, motifs, random)
    stands = figures()[name].stands
    scene = random.choice(scenes or [s for s in SCENES if not (stands and s in EMBLEMS)])
    stage = Stage(random, tints, 50 * min(rect.width / rect.height, 6))
    if scene not in EMBLEMS:
        stage.focus = random.uniform(-0.2, 0.25) * stage.reach
    SCENES[scene](stage)
    _place_figure(stage, name, on_land=scene not in EMBLEMS)
    if scene not in EMBLEMS:
        stage.foreground()
    scale = max(rect.height / 100, rect.width / 2 / stage.reach)
    return Group(tuple(stage.steps), matrix=(scale, 0, 0, scale, *rect.centre))


def _choose_motif(card: Card, motifs: Sequence[str], random: Random) -> str:
    """Choose a figure by the card's name, else by the layout, else by its tribe or type."""
    kinds = card.terms("tribe")[::-1] + card.terms("type")
    choices = motifs or _named_in(" ".join(kinds))[:1] or _by_hash(card)
    # A "Pearl Diver" among creatures should not turn into a pearl.
    beings_only = any(figures()[name].being for name in choices)
    named = [name for name in _named_in(card.name) if figures()[name].being or not beings_only]
    return named[0] if named else random.choice(choices)


def _by_hash(card: Card) -> list[str]:
    """Pick a few figures for a whole type: beings if they have tribes, else things."""
    being = bool(card.terms("tribe"))
    names = [name for name, each in figures().items() if each.words and each.being == being]
    return Random(repr(card.terms("type") or card.name)).sample(names, 6)


def _named_in(text: str) -> list[str]:
    by_word = _figures_by_word()
    words = (form for word in re.findall(r"\w+", fold(text)) for form in (word, word.rstrip("s")))
    return [by_word[word] for word in words if word in by_word]


@cache
def _figures_by_word() -> dict[str, str]:
    return {fold(word): name for name, figure in figures().items() for word in figure.words}


def _place_figure(stage: Stage, name: str, on_land: bool) -> None:
    random, figure = stage.random, figures()[name]
    size = random.uniform(0.7, 0.82) if on_land else random.uniform(0.68, 0.76)
    size *= min(1, stage.reach / 50)
    y = -3.0 * on_land
    if figure.stands and (on_land or figure.being):
        y = (46 if on_land else 50) - 52 * size
    if figure.carries and random.random() < 0.8:
        side = random.choice((-1, 1))
        x, carried = stage.focus + side * 36 * size, random.choice(figure.carries)
        stage.steps.append(_posed(stage, carried, x, y - 12 * size, size * 0.72, side * 0.04))
    tilt = random.choice((0, 0, -0.03, 0.03)) if on_land and not figure.stands else 0
    stage.steps.append(_posed(stage, name, stage.focus, y, size, tilt))


def _posed(stage: Stage, name: str, x: float, y: float, size: float, turns: float) -> Group:
    sine, cosine = size * math.sin(turns * math.tau), size * math.cos(turns * math.tau)
    facing = stage.random.choice((-1, 1))
    matrix = (cosine * facing, sine * facing, -sine, cosine, x, y)
    return Group(tuple(motif(name, stage.tones)), matrix=matrix)
