"""Declares an order: what to print and how. The dialog, the command and the API offer OPTIONS."""

from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext_lazy as _

from cardbase.printing import CardCopy
from cardbase.printing.options import Option, option, options_of
from cardbase.printing.outputs.card_images import ImageOptions
from cardbase.printing.outputs.tabletop_addresses import Addresses
from cardbase.printing.sheets.options import SheetOptions

__all__ = ["Option"]

PDF, IMAGES, TABLETOP, COCKATRICE, CALIBRATION = _FORMS = {
    "pdf": _("Sheets to cut (PDF)"),
    "images": _("Card images (zip)"),
    "tabletop": _("Tabletop Simulator deck (zip)"),
    "cockatrice": _("Cockatrice cards and decks (zip)"),
    "calibration": _("Calibration sheet (PDF)"),
}


@dataclass(frozen=True)
class Order:
    """Says what to print. All that is chosen is printed, in the order of these fields."""

    decks: tuple[str, ...] = ()
    query: str | None = option(None, _("A search"), "each matching card once")  # Blank matches all.
    edition: str = option("", _("An edition"), "each printing of an edition once")
    box: bool = option(False, _("The whole box"), "each printing `copies` times")
    cards: str = option(
        "",
        _("Chosen cards, with counts"),
        "chosen cards with counts, a line each, as in a decklist",
    )
    copies: tuple[CardCopy, ...] = ()  # No list can name a printing that has no edition.
    tokens: bool = option(False, _("Add tokens"), "add the tokens that the cards make, once each")
    reference: bool = option(
        False, _("Reference cards"), "add reference cards: turn order and keywords"
    )
    changed: bool = option(
        False,
        _("Only what changed since my last print"),
        "only what is new or reworded since your last print of it",
    )
    lacking: bool = option(False, _("Only what I lack"), "leave out the copies in your collection")
    again: bool = option(
        False, _("Only my last print, again"), "only the cards of your last print of it, once more"
    )
    since: date | None = option(  # noqa: RUF009
        None,
        _("Only what changed since"),
        "only cards added or reworded on or after this day (YYYY-MM-DD)",
    )
    form: str = option(PDF, _("Make"), "what to make", menu=_FORMS)
    sheet: SheetOptions = field(default_factory=SheetOptions)
    images: ImageOptions = field(default_factory=ImageOptions)
    tabletop: Addresses = field(default_factory=Addresses)
    strict: bool = option(
        False,
        _("Make no file if the preflight finds problems"),
        "make no file if the preflight finds anything",
    )
    sets_offset: bool = False  # Whether the offset was given, and is to be remembered.

    @property
    def has_backs(self) -> bool:
        return self.sheet.backs != "none" or self.form == TABLETOP


OPTIONS = options_of(Order)

# The forms that an option counts for, where that is not all of them.
_ONLY_FOR = {
    **dict.fromkeys(("paper", "orientation", "margin"), (PDF, CALIBRATION)),
    **dict.fromkeys(("offset_x", "offset_y"), (PDF, CALIBRATION)),
    **dict.fromkeys(("gap", "marks"), (PDF,)),
    "bleed": (PDF, IMAGES),
    "backs": (PDF, IMAGES, CALIBRATION),
    **dict.fromkeys(("shop", "dpi"), (IMAGES,)),
    **dict.fromkeys(("base_url", "addresses"), (TABLETOP,)),
}


def forms_of(name: str) -> tuple[str, ...]:
    """Give the forms that an option counts for. The others pass it over, whatever its value."""
    return _ONLY_FOR.get(name, tuple(_FORMS))
