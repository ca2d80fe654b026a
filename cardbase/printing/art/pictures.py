"""Choosing a figure and a scene for a card, and putting the one in the other."""

import re
from collections.abc import Sequence
from functools import cache
from random import Random
from zlib import crc32

from cardbase.printing.art.figures import figures, motif
from cardbase.printing.art.scenes import EMBLEMS, SCENES
from cardbase.printing.art.stage import Stage
from cardbase.printing.colors import Color
from cardbase.printing.paths import polar
from cardbase.printing.steps import Group, Rect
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
        stage.focus = random.uniform(-0.3, 0.3) * stage.reach
    SCENES[scene](stage)
    _place_figure(stage, name, stands, on_land=scene not in EMBLEMS)
    if scene not in EMBLEMS:
        stage.foreground()
    scale = max(rect.height / 100, rect.width / 2 / stage.reach)
    return Group(tuple(stage.steps), matrix=(scale, 0, 0, scale, *rect.centre))


def _choose_motif(card: Card, motifs: Sequence[str], random: Random) -> str:
    """What the name speaks of, else the layout's choice, else one that suits tribe or type."""
    if named := _named_in(card.name):
        return named
    if motifs:
        return random.choice(motifs)
    kinds = card.terms("tribe")[::-1] + card.terms("type")
    if named := _named_in(" ".join(kinds)):
        return named
    choices = [name for name, figure in figures().items() if figure.words]
    kind = crc32((kinds[0] if kinds else card.name).encode())
    return choices[(kind + 7 * random.randrange(3)) % len(choices)]


def _named_in(text: str) -> str | None:
    by_word = _figures_by_word()
    words = (form for word in re.findall(r"\w+", fold(text)) for form in (word, word.rstrip("s")))
    return next((by_word[word] for word in words if word in by_word), None)


@cache
def _figures_by_word() -> dict[str, str]:
    return {fold(word): name for name, figure in figures().items() for word in figure.words}


def _place_figure(stage: Stage, name: str, stands: bool, on_land: bool) -> None:
    random = stage.random
    size = random.uniform(0.76, 0.86) if on_land else random.uniform(0.68, 0.76)
    size *= min(1, stage.reach / 50)
    grounded = stands and on_land
    tilt = random.choice((0, 0, -0.03, 0.03)) if on_land and not stands else 0
    sine, cosine = polar(0, 0, size, tilt)
    y = 46 - 50 * size if grounded else -3 * on_land
    matrix = (-cosine, sine, -sine, -cosine, stage.focus, y)
    stage.steps.append(Group(tuple(motif(name, stage.tones)), matrix=matrix))
