"""What someone wants printed and how, read from the strings of an address, a command or JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from cardbase.core.dates import read_date
from cardbase.printing.outputs.card_images import ImageOptions
from cardbase.printing.sheets.options import SheetOptions, read_sheet_options
from decks.printing.copies import CardCopy
from rules import InputError, Problem
from rules.folding import suggest

PDF, IMAGES, TABLETOP, CALIBRATION = FORMS = ("pdf", "images", "tabletop", "calibration")
OFFSETS = ("offset_x", "offset_y")
MOST_DECKS = 50

_YES, _NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")


@dataclass(frozen=True)
class Order:
    """All that is chosen is printed, in the order of these fields."""

    decks: tuple[str, ...] = ()
    query: str | None = None  # A blank one matches every card.
    edition: str = ""
    box: bool = False
    cards: str = ""  # A decklist.
    faces: tuple[CardCopy, ...] = ()  # No list can name a printing that has no edition.
    reference: bool = False
    changed: bool = False
    since: date | None = None
    form: str = PDF
    sheet: SheetOptions = field(default_factory=SheetOptions)
    images: ImageOptions = field(default_factory=ImageOptions)
    base_url: str = ""
    strict: bool = False
    sets_offset: bool = False  # Whether the offset was given, and is to be remembered.


def read_order(
    given: Mapping[str, str], decks: Sequence[str] = (), offset: tuple[float, float] = (0, 0)
) -> Order:
    """`offset` is the remembered one, which stands in for what is not given."""
    if len(decks) > MOST_DECKS:
        raise InputError(Problem("too_many_decks_to_print", {"limit": MOST_DECKS}, key="deck"))
    filled = {name: text.strip() for name, text in given.items() if text.strip()}
    remembered = dict(zip(OFFSETS, map(str, offset), strict=True))
    return Order(
        decks=tuple(decks),
        query=given.get("query"),
        edition=filled.get("edition", ""),
        box=_flag(filled, "box"),
        cards=given["cards"] if "cards" in filled else "",
        reference=_flag(filled, "reference"),
        changed=_flag(filled, "changed"),
        since=_day(filled, "since"),
        form=_choice(filled, "form", FORMS) or PDF,
        sheet=read_sheet_options(remembered | filled),
        images=_image_options(filled),
        base_url=filled.get("base_url", ""),
        strict=_flag(filled, "strict"),
        sets_offset=any(name in filled for name in OFFSETS),
    )


def _choice(given: Mapping[str, str], name: str, choices: Sequence[str]) -> str:
    text = given.get(name, "").lower()
    if text and text not in choices:
        values = {"name": given[name], "choices": list(filter(None, choices))}
        raise InputError(Problem("not_a_choice", values, suggest(text, choices), key=name))
    return text


def _flag(given: Mapping[str, str], name: str) -> bool:
    return _choice(given, name, _YES + _NO) in _YES


def _day(given: Mapping[str, str], name: str) -> date | None:
    try:
        return read_date(given.get(name))
    except InputError as error:
        raise error.at(key=name) from None


def _image_options(given: Mapping[str, str]) -> ImageOptions:
    try:
        dpi = int(given.get("dpi", ImageOptions.dpi))
    except ValueError:
        raise InputError(Problem("expected_integer", key="dpi")) from None
    return ImageOptions(shop=given.get("shop", "").lower(), dpi=dpi)
