"""The choices for a print run, checked, and read from text."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout.reading import Layout
from rules import InputError, Problem
from rules.folding import suggest

Size = tuple[float, float]

PAPERS = {
    "a4": (210.0, 297.0),
    "letter": (215.9, 279.4),
    "a3": (297.0, 420.0),
    "legal": (215.9, 355.6),
}
CARD_SIZES = {
    "standard": (63.0, 88.0),
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.45, 63.5),
    "tarot": (70.0, 120.0),
    "sleeve": (62.0, 87.0),  # Slides into a sleeve in front of a real card.
}
CHOICES = {
    "orientation": ("auto", "portrait", "landscape"),
    "marks": ("crosses", "lines", "none"),
    "backs": ("none", "long", "short", "gutterfold"),
}
# The least and the most, in millimetres.
RANGES = {
    "gap": (0, 30),
    "bleed": (0, 10),
    "margin": (0, 50),
    "offset_x": (-15, 15),
    "offset_y": (-15, 15),
}
_PAPER_SIDES, _CARD_SIDES = (50, 1500), (20, 300)

_NUMBER = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
_SIZE = re.compile(rf"({_NUMBER})\s*(?:mm\s*)?[x×*]\s*({_NUMBER})\s*(?:mm)?")
_LENGTH = re.compile(rf"([+-]?{_NUMBER})\s*(?:mm)?")
_SWITCHES = dict.fromkeys(("true", "yes", "on", "1"), True)
_SWITCHES |= dict.fromkeys(("false", "no", "off", "0"), False)


@dataclass(frozen=True)
class SheetOptions:
    """Lengths are in millimetres. Raises InputError, with each option's name as the key."""

    paper: str = "a4"  # One of PAPERS, or "WxH".
    orientation: str = "auto"
    card: str = ""  # One of CARD_SIZES, "WxH", or nothing for the layout's own size.
    landscape: bool = False  # Of the cards.
    gap: float = 0  # Between one card's bleed and the next one's.
    bleed: float = 0
    margin: float = 5  # What home printers cannot reach.
    marks: str = "crosses"
    backs: str = "none"
    offset_x: float = 0  # Moves duplex backs to the right, as their page is read.
    offset_y: float = 0  # Moves them down.
    low_ink: bool = False
    reminders: bool = False

    def __post_init__(self) -> None:
        if problems := list(self._mistakes()):
            raise InputError(problems)

    @property
    def duplex(self) -> bool:
        return self.backs in ("long", "short")

    @property
    def paper_size(self) -> Size:
        """Upright, whichever way round it was written."""
        size = PAPERS.get(self.paper) or _read_size(self.paper)
        return min(size), max(size)

    def card_size(self, own: Size) -> Size:
        """The trimmed size for a layout of size `own`. A named size lies as the layout does."""
        size = CARD_SIZES.get(self.card) or (_read_size(self.card) if self.card else own)
        if self.landscape or (self.card in CARD_SIZES and own[0] > own[1]):
            return max(size), min(size)
        return size

    def style(self, layout: Layout) -> FaceStyle:
        width, height = self.card_size((layout.width, layout.height))
        return FaceStyle(width, height, self.bleed, self.low_ink, self.reminders)

    def _mistakes(self) -> Iterator[Problem]:
        yield from _size_mistakes("paper", self.paper, PAPERS, _PAPER_SIDES)
        if self.card:
            yield from _size_mistakes("card", self.card, CARD_SIZES, _CARD_SIDES)
        for option, choices in CHOICES.items():
            if (chosen := getattr(self, option)) not in choices:
                yield _not_a_choice(option, chosen, choices)
        for option, (least, most) in RANGES.items():
            if not least <= getattr(self, option) <= most:
                yield _bad_length(option, f"{getattr(self, option):g}")


def read_sheet_options(values: Mapping[str, str]) -> SheetOptions:
    """Options as people type them. A blank is the default, and other keys are passed over."""
    chosen: dict[str, Any] = {}
    problems: list[Problem] = []
    for field in fields(SheetOptions):
        given = values.get(field.name)
        if given is not None and (text := str(given).strip()):
            try:
                chosen[field.name] = _read_value(field.name, text, field.type is bool)
            except InputError as error:
                problems += error.problems
    try:
        options = SheetOptions(**chosen)
    except InputError as error:
        raise InputError([*error.problems, *problems]) from None
    if problems:
        raise InputError(problems)
    return options


def _read_value(option: str, typed: str, is_switch: bool) -> str | float | bool:
    text = typed.lower().replace("\N{MINUS SIGN}", "-")
    if is_switch:
        if text not in _SWITCHES:
            raise InputError(_not_a_choice(option, typed, ("true", "false")))
        return _SWITCHES[text]
    if option in RANGES:
        if not (length := _LENGTH.fullmatch(text)):
            raise InputError(_bad_length(option, typed))
        return _number(length[1])
    return text


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _read_size(text: str) -> Size:
    """Nought by nought, which no range allows, for anything but a size."""
    found = _SIZE.fullmatch(text)
    return (_number(found[1]), _number(found[2])) if found else (0, 0)


def _size_mistakes(option: str, text: str, names: Collection[str], sides: Size) -> list[Problem]:
    least, most = sides
    if text in names or all(least <= side <= most for side in _read_size(text)):
        return []
    values = {"name": text, "choices": list(names), "least": least, "most": most}
    return [Problem("not_a_size", values, suggest(text, names), key=option)]


def _not_a_choice(option: str, text: str, choices: Collection[str]) -> Problem:
    values = {"name": text, "choices": list(choices)}
    return Problem("not_a_choice", values, suggest(text, choices), key=option)


def _bad_length(option: str, text: str) -> Problem:
    least, most = RANGES[option]
    return Problem("not_a_length", {"name": text, "least": least, "most": most}, key=option)
