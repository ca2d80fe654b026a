"""Writes a deck for Tabletop Simulator: sheets of faces, and the saved object that cuts them up."""

import json
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, sqrt
from typing import TYPE_CHECKING, Any, BinaryIO

from cardbase.printing import CardCopy, Progress, Stack
from cardbase.printing.outputs.bitmaps import Bitmaps, save_jpeg, save_steps
from cardbase.printing.outputs.card_images import file_stem
from cardbase.printing.outputs.tabletop_addresses import Addresses
from cardbase.printing.press import Press
from cardbase.printing.sheets.options import SheetOptions
from cardbase.printing.sheets.pages import PrintReport

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_COLUMNS, _MOST_ROWS, _LONGEST_SIDE, _WIDEST_CELL = 10, 7, 4096, 744
_STACKS_IN_A_ROW, _STACK_PITCH = 8, 4  # A card is about 2 by 3 of the program's units.
_Object = dict[str, Any]


@dataclass(frozen=True)
class _Sheet:
    number: int
    file: str
    back_file: str
    has_reverses: bool  # Then its back is a sheet too, with each card's own other side.
    fronts: list[CardCopy]

    @property
    def columns(self) -> int:
        cards = len(self.fronts)
        return min(_MOST_COLUMNS, max(2, ceil(sqrt(cards * _MOST_COLUMNS / _MOST_ROWS))))

    @property
    def rows(self) -> int:
        return max(2, ceil(len(self.fronts) / self.columns))


def write_tabletop(
    press: Press,
    stacks: Sequence[Stack],
    out: BinaryIO,
    options: SheetOptions,
    name: str,
    addresses: Addresses,
    progress: Progress | None = None,
) -> PrintReport:
    """Write the zip. No address is ever fetched."""
    copies = [copy for stack in stacks for copy in stack.copies]
    bitmaps = Bitmaps(press, copies, replace(options.style(press.layout), bleed=0))
    stem = file_stem(name).replace(" ", "-")
    sheets = _sheets(bitmaps, stem)
    urls = addresses.of([*dict.fromkeys(f for each in sheets for f in (each.file, each.back_file))])
    with zipfile.ZipFile(out, "w") as archive:
        done = 0
        for sheet in sheets:
            save_jpeg(archive, sheet.file, _assemble(bitmaps, sheet))
            if sheet.back_file not in archive.namelist():
                save_jpeg(archive, sheet.back_file, _back(bitmaps, sheet))
            done += len(sheet.fronts)
            if progress:
                progress(done, len(bitmaps.fronts))
        cards = _cards(press, sheets, urls)
        objects = [
            _stack(stack, [cards[press.fingerprint(*copy)] for copy in stack.copies], place)
            for place, stack in enumerate(stacks)
        ]
        saved = {"SaveName": name, "ObjectStates": objects}
        archive.writestr(f"{stem}.json", json.dumps(saved, ensure_ascii=False, indent=1))
        save_steps(archive, addresses.steps(f"{stem}.json", urls))
    return bitmaps.report(len(sheets))


def _sheets(bitmaps: Bitmaps, stem: str) -> list[_Sheet]:
    """Group the fronts into sheets: those that share a back, and those that have a reverse."""
    press, room = bitmaps.press, _MOST_COLUMNS * _MOST_ROWS
    by_back: defaultdict[str, list[CardCopy]] = defaultdict(list)
    for front in bitmaps.fronts:
        by_back["" if press.other_side(*front) else press.back_key(*front)].append(front)
    sheets: list[_Sheet] = []
    for place, (back, fronts) in enumerate(by_back.items(), 1):
        for start in range(0, len(fronts), room):
            number, part = len(sheets) + 1, fronts[start : start + room]
            behind = f"{stem}-back-{place}.jpg" if back else f"{stem}-{number}-reverses.jpg"
            sheets.append(_Sheet(number, f"{stem}-{number}.jpg", behind, not back, part))
    return sheets


def _cell(bitmaps: Bitmaps, columns: int, rows: int) -> tuple[int, int]:
    ratio = bitmaps.style.height / bitmaps.style.width
    width = min(_WIDEST_CELL, _LONGEST_SIDE // columns, int(_LONGEST_SIDE // rows / ratio))
    return width, int(width * ratio)


def _assemble(bitmaps: Bitmaps, sheet: _Sheet, *, backs: bool = False) -> "Image":
    from PIL import Image

    width, height = _cell(bitmaps, sheet.columns, sheet.rows)
    whole = Image.new("RGB", (width * sheet.columns, height * sheet.rows))
    for slot, image in enumerate(bitmaps.draw(sheet.fronts, (width, height), backs=backs)):
        row, column = divmod(slot, sheet.columns)
        whole.paste(image, (column * width, row * height))
    return whole


def _back(bitmaps: Bitmaps, sheet: _Sheet) -> "Image":
    if sheet.has_reverses:
        return _assemble(bitmaps, sheet, backs=True)
    (image,) = bitmaps.draw(sheet.fronts[:1], _cell(bitmaps, 1, 1), backs=True)
    return image


def _cards(press: Press, sheets: list[_Sheet], urls: dict[str, str]) -> dict[str, _Object]:
    """Give the object of each different card, by its fingerprint."""
    cards = {}
    for sheet in sheets:
        cut = {
            "FaceURL": urls[sheet.file],
            "BackURL": urls[sheet.back_file],
            "NumWidth": sheet.columns,
            "NumHeight": sheet.rows,
            "BackIsHidden": True,  # Otherwise a sheet's last cell would be the hidden face.
            "UniqueBack": sheet.has_reverses,
        }
        for slot, front in enumerate(sheet.fronts):
            cards[press.fingerprint(*front)] = {
                "Name": "Card",
                "CardID": sheet.number * 100 + slot,
                "Nickname": front[0].name,
                "SidewaysCard": press.is_on_its_side(*front),
                "CustomDeck": {str(sheet.number): cut},
            }
    return cards


def _stack(stack: Stack, cards: list[_Object], place: int) -> _Object:
    row, column = divmod(place, _STACKS_IN_A_ROW)
    transform = {
        "posX": column * _STACK_PITCH,
        "posY": 1,
        "posZ": -row * _STACK_PITCH,
        "rotX": 0,
        "rotY": 180,
        "rotZ": 0 if stack.face_up else 180,
        **dict.fromkeys(("scaleX", "scaleY", "scaleZ"), 1),
    }
    cards = [card | {"Transform": transform} for card in cards]
    if len(cards) == 1:
        return cards[0]
    return {
        "Name": "Deck",
        "Nickname": stack.name,
        "Transform": transform,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: cut for card in cards for key, cut in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }
