"""Writes a zip of single cards with bleed, for a print shop."""

import csv
import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import BinaryIO, NamedTuple

from django.utils.translation import gettext_lazy as _

from cardbase.printing import CardCopy, Progress
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.options import not_a_choice, option
from cardbase.printing.outputs.bitmaps import Bitmaps
from cardbase.printing.press import Press
from cardbase.printing.sheets.options import SheetOptions
from cardbase.printing.sheets.pages import PrintReport
from rules import InputError, Problem, fold

_MM_PER_INCH = 25.4
_SHOP_DPI = 300
_LEAST_DPI, _MOST_DPI = 36, 1200
_MOST_PIXELS = 50_000_000


class Shop(NamedTuple):
    """A shop's poker-sized card, in pixels at 300 dpi. The size includes the bleed."""

    name: str
    width: int
    height: int
    bleed: float
    safe: float  # From the cut to the zone in which text is safe.


SHOPS = {
    "tgc": Shop("The Game Crafter", 825, 1125, 37.5, 37.5),
    "mpc": Shop("MakePlayingCards", 816, 1110, 36, 36),
}
_SHOP_NAMES = {key: shop.name for key, shop in SHOPS.items()}


@dataclass(frozen=True)
class ImageOptions:
    """Says how large card images are. With no shop, the sheet options give size and bleed."""

    shop: str = option("", _("Shop"), "images at a print shop's size", menu=_SHOP_NAMES)
    dpi: int = option(_SHOP_DPI, _("Dots per inch"), "of images")

    def __post_init__(self) -> None:
        if self.shop and self.shop not in SHOPS:
            raise InputError(not_a_choice("shop", self.shop, SHOPS))
        if not _LEAST_DPI <= self.dpi <= _MOST_DPI:
            bounds = {"min": _LEAST_DPI, "max": _MOST_DPI}
            raise InputError(Problem("out_of_range", bounds, key="dpi"))

    def style(self, usual: FaceStyle) -> FaceStyle:
        if not self.shop:
            return usual
        shop, scale = SHOPS[self.shop], _MM_PER_INCH / _SHOP_DPI
        short, long = ((side - 2 * shop.bleed) * scale for side in (shop.width, shop.height))
        width, height = (long, short) if usual.width > usual.height else (short, long)
        bleed, safe = shop.bleed * scale, shop.safe * scale
        return replace(usual, width=width, height=height, bleed=bleed, safe=safe)


def write_card_images(
    press: Press,
    copies: Sequence[CardCopy],
    out: BinaryIO,
    options: SheetOptions,
    images: ImageOptions,
    progress: Progress | None = None,
) -> PrintReport:
    """Write each different card once, with a list of how many copies to order."""
    style = images.style(options.style(press.layout))
    size = image_size(style, images.dpi)
    bitmaps = Bitmaps(press, copies, style)
    backs, back_of = bitmaps.backs() if options.backs != "none" else ([], [])
    names = [f"{n:04} {file_stem(card.name)}.png" for n, (card, _) in enumerate(bitmaps.fronts, 1)]
    back_names = [f"backs/back {number}.png" for number in range(1, len(backs) + 1)]
    drawn = chain(bitmaps.draw(bitmaps.fronts, size), bitmaps.draw(backs, size, backs=True))
    with zipfile.ZipFile(out, "w") as archive:
        for done, (name, image) in enumerate(zip(names + back_names, drawn, strict=True), 1):
            # A shop's template stands upright, whichever way the card is read.
            turned = images.shop and image.width > image.height
            with archive.open(name, "w") as file:
                upright = image.rotate(90, expand=True) if turned else image
                upright.save(file, "PNG", dpi=(images.dpi, images.dpi), compress_level=3)
            if progress:
                progress(done, len(names) + len(backs))
        behind = [back_names[place] for place in back_of] or [""] * len(names)
        archive.writestr("copies.csv", _order_form(names, bitmaps.copies, behind))
    return bitmaps.report(len(names) + len(backs))


def file_stem(name: str) -> str:
    """Make a card's name safe for a file in a zip, keeping its case and its spaces."""
    kept = "".join(letter if letter.isalnum() else " " for letter in fold(name, keep_case=True))
    return " ".join(kept.split())[:60].strip() or "card"


def image_size(style: FaceStyle, dpi: int) -> tuple[int, int]:
    """Give a card's width and height in pixels, with its bleed."""
    sides = (style.width, style.height)
    width, height = (round((side + 2 * style.bleed) / _MM_PER_INCH * dpi) for side in sides)
    if width * height > _MOST_PIXELS:
        raise InputError(Problem("card_image_too_large", {"limit": _MOST_PIXELS}, key="dpi"))
    return width, height


def _order_form(names: list[str], copies: list[int], backs: list[str]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([("file", "copies", "back"), *zip(names, copies, backs, strict=True)])
    return out.getvalue().encode("utf-8-sig")
