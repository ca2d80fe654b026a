"""Writes a zip for Cockatrice: a card database, decks, and pictures under the names it tries."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import BinaryIO, NamedTuple

from django.utils.translation import gettext as _

from cardbase.printing import CardCopy, Progress
from cardbase.printing.faces.reference_cards import ReferenceCard
from cardbase.printing.outputs.bitmaps import Bitmaps, save_jpeg, save_steps
from cardbase.printing.press import Press
from cardbase.printing.sheets.options import SheetOptions
from cardbase.printing.sheets.pages import PrintReport

_WIDTH = 744
# How Cockatrice turns a card's name into a file's.
_DROPPED, _SPACED = re.compile(r' // |[*<>:"\\?\x00-\x08\x10-\x1f]'), re.compile(r"[/\x09-\x0f]")


class Catalogue(NamedTuple):
    """What Cockatrice reads about the cards."""

    database: bytes
    decks: Mapping[str, str]  # `.cod` files, by their stems.
    name_and_id: Callable[[CardCopy], tuple[str, str]]  # As the database has them.


def write_cockatrice(
    press: Press,
    copies: Sequence[CardCopy],
    out: BinaryIO,
    options: SheetOptions,
    catalogue: Catalogue,
    progress: Progress | None = None,
) -> PrintReport:
    """Write the zip, with pictures of `copies`."""
    style, slug = replace(options.style(press.layout), bleed=0), press.game.slug
    cards = [copy for copy in copies if not isinstance(copy[0], ReferenceCard)]
    bitmaps = Bitmaps(press, cards, style)
    drawn = bitmaps.draw(bitmaps.fronts, (_WIDTH, round(_WIDTH * style.height / style.width)))
    with zipfile.ZipFile(out, "w") as archive:
        save_steps(archive, _steps())
        archive.writestr(f"customsets/{slug}.xml", catalogue.database, zipfile.ZIP_DEFLATED)
        for stem, data in catalogue.decks.items():
            archive.writestr(f"decks/{stem}.cod", data)
        stems = _picture_stems(map(catalogue.name_and_id, bitmaps.fronts))
        for done, (stem, image) in enumerate(zip(stems, drawn, strict=True), 1):
            save_jpeg(archive, f"pics/CUSTOM/{slug}/{stem}.jpg", image)
            if progress:
                progress(done, len(bitmaps.fronts))
    return bitmaps.report(len(bitmaps.fronts))


def _picture_stems(printings: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Cockatrice looks for the name with the printing's id, and at last for the name alone."""
    taken = set()
    for name, uuid in printings:
        stem = _SPACED.sub(" ", _DROPPED.sub("", name))
        if stem.casefold() in taken:
            stem += f"_{uuid}"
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
