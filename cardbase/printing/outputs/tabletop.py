"""Writes a deck for Tabletop Simulator: sheets of faces, and the saved object that cuts them up."""

import json
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import TYPE_CHECKING, Any, BinaryIO
from urllib.parse import quote

from cardbase.printing import CardCopy, Progress
from cardbase.printing.outputs.bitmaps import Bitmaps
from cardbase.printing.outputs.card_images import file_stem
from cardbase.printing.press import Press
from cardbase.printing.sheets.options import SheetOptions
from cardbase.printing.sheets.pages import PrintReport

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_COLUMNS, _MOST_ROWS, _LONGEST_SIDE, _WIDEST_CELL = 10, 7, 4096, 744
_FACE_DOWN = {
    **dict.fromkeys(("posX", "posY", "posZ", "rotX"), 0),
    **dict.fromkeys(("rotY", "rotZ"), 180),
    **dict.fromkeys(("scaleX", "scaleY", "scaleZ"), 1),
}


@dataclass(frozen=True)
class _Sheet:
    number: int
    back: int
    fronts: list[int]  # Places among the different fronts.

    @property
    def columns(self) -> int:
        cards = len(self.fronts)
        return min(_MOST_COLUMNS, max(2, ceil(sqrt(cards * _MOST_COLUMNS / _MOST_ROWS))))

    @property
    def rows(self) -> int:
        return max(2, ceil(len(self.fronts) / self.columns))


def write_tabletop(
    press: Press,
    copies: Sequence[CardCopy],
    out: BinaryIO,
    options: SheetOptions,
    name: str,
    base_url: str = "",
    progress: Progress | None = None,
) -> PrintReport:
    """Write the zip. `base_url` says where its images will be hosted, and is never fetched."""
    bitmaps = Bitmaps(press, copies, replace(options.style(press.layout), bleed=0))
    backs, back_of = bitmaps.backs()
    sheets, stem = _sheets(back_of), file_stem(name).replace(" ", "-")
    with zipfile.ZipFile(out, "w") as archive:
        done = 0
        for sheet in sheets:
            _save(archive, f"{stem}-{sheet.number}.jpg", _assemble(bitmaps, sheet))
            done += len(sheet.fronts)
            if progress:
                progress(done, len(bitmaps.fronts))
        for place, image in enumerate(bitmaps.draw(backs, _cell(bitmaps, 1, 1), backs=True), 1):
            _save(archive, f"{stem}-back-{place}.jpg", image)
        saved = {"ObjectStates": [_deck(bitmaps, sheets, name, _address(base_url, stem))]}
        archive.writestr(f"{stem}.json", json.dumps(saved, ensure_ascii=False, indent=1))
    return bitmaps.report(len(sheets))


def _sheets(back_of: list[int]) -> list[_Sheet]:
    """Group the fronts into sheets, each with one back."""
    sheets: list[_Sheet] = []
    room = _MOST_COLUMNS * _MOST_ROWS
    for back in dict.fromkeys(back_of):
        fronts = [place for place, own in enumerate(back_of) if own == back]
        for start in range(0, len(fronts), room):
            sheets.append(_Sheet(len(sheets) + 1, back, fronts[start : start + room]))
    return sheets


def _cell(bitmaps: Bitmaps, columns: int, rows: int) -> tuple[int, int]:
    ratio = bitmaps.style.height / bitmaps.style.width
    width = min(_WIDEST_CELL, _LONGEST_SIDE // columns, int(_LONGEST_SIDE // rows / ratio))
    return width, int(width * ratio)


def _assemble(bitmaps: Bitmaps, sheet: _Sheet) -> "Image":
    from PIL import Image

    width, height = _cell(bitmaps, sheet.columns, sheet.rows)
    whole = Image.new("RGB", (width * sheet.columns, height * sheet.rows))
    items = [bitmaps.fronts[place] for place in sheet.fronts]
    for slot, image in enumerate(bitmaps.draw(items, (width, height))):
        row, column = divmod(slot, sheet.columns)
        whole.paste(image, (column * width, row * height))
    return whole


def _save(archive: zipfile.ZipFile, name: str, image: "Image") -> None:
    with archive.open(name, "w") as file:
        image.save(file, "JPEG", quality=92, subsampling=0)


def _address(base_url: str, stem: str) -> str:
    if base_url.startswith(("http:", "https:")):
        stem = quote(stem)
    slash = "" if not base_url or base_url.endswith(("/", "\\")) else "/"
    return base_url + slash + stem


def _deck(bitmaps: Bitmaps, sheets: list[_Sheet], name: str, address: str) -> dict[str, Any]:
    cut = {
        str(sheet.number): {
            "FaceURL": f"{address}-{sheet.number}.jpg",
            "BackURL": f"{address}-back-{sheet.back + 1}.jpg",
            "NumWidth": sheet.columns,
            "NumHeight": sheet.rows,
            "BackIsHidden": True,  # Otherwise a sheet's last cell would be the hidden face.
            "UniqueBack": False,
        }
        for sheet in sheets
    }
    cards = [
        {
            "Name": "Card",
            "CardID": sheet.number * 100 + slot,
            "Nickname": bitmaps.fronts[place][0].name,
            "Transform": _FACE_DOWN,
            "CustomDeck": {str(sheet.number): cut[str(sheet.number)]},
        }
        for sheet in sheets
        for slot, place in enumerate(sheet.fronts)
        for _ in range(bitmaps.copies[place])
    ]
    if len(cards) == 1:
        return cards[0]
    return {
        "Name": "Deck",
        "Nickname": name,
        "Transform": _FACE_DOWN,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": cut,
        "ContainedObjects": cards,
    }
