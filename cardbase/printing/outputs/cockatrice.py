"""Writes a zip for Cockatrice: a card database, decks, and pictures under the names it tries."""

import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import BinaryIO

from django.utils.translation import gettext as _

from cardbase.printing import CardCopy, Progress
from cardbase.printing.faces.reference_cards import ReferenceCard
from cardbase.printing.outputs.bitmaps import Bitmaps, save_jpeg, save_steps
from cardbase.printing.press import Press
from cardbase.printing.sheets.options import SheetOptions
from cardbase.printing.sheets.pages import PrintReport
from cardbase.spreadsheets.writing.cockatrice import cockatrice_cards, printing_uuid
from cardbase.spreadsheets.writing.escaping import xml_text
from rules import CardPool

_WIDTH = 744
# How Cockatrice turns a card's name into a file's.
_DROPPED, _SPACED = re.compile(r' // |[*<>:"\\?\x00-\x08\x10-\x1f]'), re.compile(r"[/\x09-\x0f]")


def write_cockatrice(
    press: Press,
    pool: CardPool,
    copies: Sequence[CardCopy],
    out: BinaryIO,
    options: SheetOptions,
    decks: Mapping[str, str],
    progress: Progress | None = None,
) -> PrintReport:
    """Write the zip, with pictures of `copies`. `decks` are `.cod` files, by their stems."""
    style, slug = replace(options.style(press.layout), bleed=0), pool.game.slug
    cards = [copy for copy in copies if not isinstance(copy[0], ReferenceCard)]
    bitmaps = Bitmaps(press, cards, style)
    drawn = bitmaps.draw(bitmaps.fronts, (_WIDTH, round(_WIDTH * style.height / style.width)))
    with zipfile.ZipFile(out, "w") as archive:
        save_steps(archive, _steps())
        database = cockatrice_cards(pool, press.is_on_its_side)
        archive.writestr(f"customsets/{slug}.xml", database, zipfile.ZIP_DEFLATED)
        for stem, data in decks.items():
            archive.writestr(f"decks/{stem}.cod", data)
        stems = _picture_stems(pool, bitmaps.fronts)
        for done, (stem, image) in enumerate(zip(stems, drawn, strict=True), 1):
            save_jpeg(archive, f"pics/CUSTOM/{slug}/{stem}.jpg", image)
            if progress:
                progress(done, len(bitmaps.fronts))
    return bitmaps.report(len(bitmaps.fronts))


def _picture_stems(pool: CardPool, fronts: Sequence[CardCopy]) -> Iterator[str]:
    """Cockatrice looks for the name with the printing's id, and at last for the name alone."""
    taken = set()
    for card, printing in fronts:
        stem = _SPACED.sub(" ", _DROPPED.sub("", xml_text(pool.names.label(card))))
        if stem.casefold() in taken:
            stem += f"_{printing_uuid(pool, card, printing or next(iter(card.printings), None))}"
        taken.add(stem.casefold())
        yield stem


def _steps() -> list[str]:
    return [
        _(
            "In Cockatrice, choose Card Database, then Open custom sets folder, and go up one "
            "folder."
        ),
        _("Unpack this zip there, so that its folders join those of the same names."),
        _("Start Cockatrice again, and enable the new sets when it asks."),
        _("Give this zip to the other players too. Each needs the cards and their pictures."),
    ]
