"""How much work and disk a print on the site takes, and the limits on both."""

from django.conf import settings

from cardbase.printing.outputs.card_images import image_size
from decks.printing.choosing import Selection
from decks.printing.options import COCKATRICE, IMAGES, TABLETOP
from decks.printing.preflight import style_of
from rules import InputError, Problem

_MILLION = 1_000_000
# A short print takes a few seconds. Most decks are one, in any form.
_SHORT_CARDS, _SHORT_PIXELS = 300, 100 * _MILLION


def has_many_cards(selection: Selection) -> bool:
    return len(set(selection.copies)) > _SHORT_CARDS


def has_many_pixels(selection: Selection) -> bool:
    return _pixels(selection) > _SHORT_PIXELS


def check_pixels(selection: Selection) -> None:
    pixels, limit = _pixels(selection), settings.LIMITS.print_pixels
    if selection.order.form == IMAGES and pixels > limit:
        values = {"count": -(-pixels // _MILLION), "limit": limit // _MILLION}
        raise InputError(Problem("too_many_pixels_to_print", values, key="dpi"))


def check_bytes(written: int) -> None:
    if written > (limit := settings.LIMITS.print_bytes):
        raise InputError(Problem("print_too_large", {"limit": limit}))


def _pixels(selection: Selection) -> int:
    """Count the pixels of each different front and back."""
    order, fronts = selection.order, set(selection.copies)
    if order.form in (TABLETOP, COCKATRICE):
        return len(fronts) * _MILLION  # At most, as their cards have a fixed size.
    if order.form != IMAGES:
        return 0
    press = selection.snapshot.press
    backs = {press.behind_key(*copy) for copy in fronts} if order.sheet.backs != "none" else ()
    width, height = image_size(style_of(selection), order.images.dpi)
    return (len(fronts) + len(backs)) * width * height
