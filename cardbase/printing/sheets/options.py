"""Declares the options of a sheet, checks them, and reads them from text."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout.reading import Layout
from cardbase.printing.options import not_a_choice, option, options_of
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
NAMED_SIZES = {"paper": PAPERS, "card": CARD_SIZES}
YES, NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
_ORIENTATIONS = {"auto": _("Best fit"), "portrait": _("Portrait"), "landscape": _("Landscape")}
_MARKS = {"crosses": _("Corner crosses"), "lines": _("Full lines"), "none": _("None")}
_BACKS = {
    "none": _("None"),
    "long": _("Duplex, on the long edge"),
    "short": _("Duplex, on the short edge"),
    "gutterfold": _("Gutterfold, without duplex"),
}

_NUMBER = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)"
_SIZE = re.compile(rf"({_NUMBER})\s*(?:mm\s*)?[x×*]\s*({_NUMBER})\s*(?:mm)?")
_LENGTH = re.compile(rf"([+-]?{_NUMBER})\s*(?:mm)?")


@dataclass(frozen=True)
class SheetOptions:
    """Says how cards lie on paper, in millimetres. Raises InputError, keyed by the option."""

    paper: str = option("a4", _("Paper"), f"{', '.join(PAPERS)}, or WxH in mm", limits=(50, 1500))
    orientation: str = option("auto", _("Orientation"), "of the paper", menu=_ORIENTATIONS)
    card: str = option(
        "",
        _("Card size"),
        f"{', '.join(CARD_SIZES)}, or WxH in mm; the layout's by default",
        limits=(20, 300),
    )
    landscape: bool = option(False, _("Landscape cards"), "cards wider than they are high")
    gap: float = option(0.0, _("Gap, mm"), "between cards, in mm", limits=(0, 30))
    bleed: float = option(0.0, _("Bleed, mm"), "around each card, in mm", limits=(0, 10))
    margin: float = option(
        5.0, _("Printer margin, mm"), "that the printer cannot reach, in mm", limits=(0, 50)
    )
    marks: str = option("crosses", _("Cut marks"), "for cutting", menu=_MARKS)
    backs: str = option("none", _("Backs"), "duplex on an edge, or folded", menu=_BACKS)
    offset_x: float = option(
        0.0,
        _("Move right, mm"),
        "moves duplex backs to the right, in mm; remembered",
        limits=(-15, 15),
    )
    offset_y: float = option(
        0.0, _("Move down, mm"), "moves duplex backs down, in mm; remembered", limits=(-15, 15)
    )
    low_ink: bool = option(False, _("Low ink: no art and no fills"), "no art and no fills")
    reminders: bool = option(
        False, _("Reminder text"), "explain keywords, where the layout has a place for that"
    )

    def __post_init__(self) -> None:
        if problems := list(self._mistakes()):
            raise InputError(problems)

    @property
    def duplex(self) -> bool:
        return self.backs in ("long", "short")

    @property
    def paper_size(self) -> Size:
        """The paper's size upright, whichever way round it was written."""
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
        for name in ("paper", "card") if self.card else ("paper",):
            yield from _size_mistakes(name, getattr(self, name))
        for name, declared in _OPTIONS.items():
            if declared.choices and getattr(self, name) not in declared.choices:
                yield not_a_choice(name, getattr(self, name), declared.choices)
        for name, declared in _OPTIONS.items():
            least, most = declared.limits
            if declared.kind is float and not least <= getattr(self, name) <= most:
                yield _bad_length(name, f"{getattr(self, name):g}")


_OPTIONS = options_of(SheetOptions)


def read_sheet_options(values: Mapping[str, str]) -> SheetOptions:
    """Read options as people type them. A blank is the default, and other keys are passed over."""
    chosen: dict[str, Any] = {}
    problems: list[Problem] = []
    for name in _OPTIONS:
        if text := values.get(name, "").strip():
            try:
                chosen[name] = _read_value(name, text)
            except InputError as error:
                problems += error.problems
    try:
        options = SheetOptions(**chosen)
    except InputError as error:
        raise InputError([*error.problems, *problems]) from None
    if problems:
        raise InputError(problems)
    return options


def _read_value(name: str, typed: str) -> str | float | bool:
    text = typed.lower().replace("\N{MINUS SIGN}", "-")
    if _OPTIONS[name].kind is bool:
        if text not in YES + NO:
            raise InputError(not_a_choice(name, typed, ("true", "false")))
        return text in YES
    if _OPTIONS[name].kind is float:
        if not (length := _LENGTH.fullmatch(text)):
            raise InputError(_bad_length(name, typed))
        return _number(length[1])
    return text


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _read_size(text: str) -> Size:
    """Read "WxH". Any other text gives (0, 0), which no limits allow."""
    found = _SIZE.fullmatch(text)
    return (_number(found[1]), _number(found[2])) if found else (0, 0)


def _size_mistakes(name: str, text: str) -> list[Problem]:
    names, (least, most) = NAMED_SIZES[name], _OPTIONS[name].limits
    if text in names or all(least <= side <= most for side in _read_size(text)):
        return []
    values = {"name": text, "choices": list(names), "least": least, "most": most}
    return [Problem("not_a_size", values, suggest(text, names), key=name)]


def _bad_length(name: str, text: str) -> Problem:
    least, most = _OPTIONS[name].limits
    return Problem("not_a_length", {"name": text, "least": least, "most": most}, key=name)
