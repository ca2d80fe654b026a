"""Draws a card in a draft layout, quickly enough to follow each change."""

from base64 import b64encode
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings

from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.files.cache import FileCache
from cardbase.core.problems import describe_problem
from cardbase.printing import as_printed
from cardbase.printing.faces.game_files import GameFiles
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout.reading import Box, Layout
from cardbase.printing.layout.schema import BoxTable
from cardbase.printing.press import Press
from cardbase.workshop.layouts.outlines import face_indexes, landscape_copies, outlines
from rules import Card
from rules.query.index import CardIndex

BLEED = 3  # In millimetres, as most print shops ask.
_FACE_WIDTH = 800
_PICTURE_SIDE = 1200


@dataclass(frozen=True)
class Viewing:
    """How the editor is looking at the card. None of it is saved."""

    back: bool
    low_ink: bool
    bleed: bool
    hidden: frozenset[int]  # Indexes of boxes.


def preview(
    snapshot: Snapshot, text: str, layout: Layout, card: Card, viewing: Viewing
) -> dict[str, Any]:
    """The face's image and warnings, and where its boxes are."""
    from cardbase.printing.faces.fronts import box_places, lay_out

    game, files = snapshot.game, _files(snapshot)
    card = as_printed(card)
    shown = _without(layout, viewing.hidden)
    press = Press(game, shown, lambda name: _read_scaled(snapshot, name))
    style = FaceStyle(layout.width, layout.height) if viewing.back else press.reading_style(card)
    style = replace(style, low_ink=viewing.low_ink, bleed=BLEED if viewing.bleed else 0)
    face = (
        press.back(card, None, style) if viewing.back else lay_out(card, game, shown, files, style)
    )
    image = b64encode(press.image_of(face, _FACE_WIDTH, style)).decode()
    answer: dict[str, Any] = {
        "image": f"data:image/webp;base64,{image}",
        "warnings": list(map(describe_problem, face.problems)),
        "size": [style.width, style.height],
        "bleed": style.bleed,
        "boxes": [],
    }
    if viewing.back:
        return answer
    is_landscape = layout.is_landscape(CardIndex(game, [card]))
    places = box_places(card, game, shown, files)
    return answer | {
        "boxes": list(outlines(text, layout, is_landscape, places, face.problems)),
        "landscape": layout.boxes[face_indexes(layout, is_landscape)[0]].table.landscape,
        "borrowed": landscape_copies(layout) if is_landscape else [],
        "finished": any(printing.image for printing in card.printings),
    }


def _without(layout: Layout, hidden: frozenset[int]) -> Layout:
    boxes = (_blank(box) if index in hidden else box for index, box in enumerate(layout.boxes))
    return replace(layout, boxes=tuple(boxes))


def _blank(box: Box) -> Box:
    """A box that draws nothing, and keeps this one's room so that the others stay put."""
    room = box.table.model_dump(include={*box.rect._fields, "column", "landscape"})
    return Box(BoxTable(kind="shape", **room), box.rect, box.when, (), ())


def _files(snapshot: Snapshot) -> GameFiles:
    return _kept_files(snapshot.revision).reading(lambda name: _read_scaled(snapshot, name))


@lru_cache(maxsize=4)
def _kept_files(revision: str) -> GameFiles:
    """Holds the frames, icons and fonts that have been read at this revision of a game."""
    return GameFiles(lambda name: None)


def _read_scaled(snapshot: Snapshot, name: str) -> bytes | None:
    from cardbase.printing.screen.scaled_art import read_scaled

    copies = FileCache(Path(settings.CACHE_DIR) / "art", settings.LIMITS.art_cache_bytes, digits=1)
    path = snapshot.stored_paths([name]).get(name)
    return read_scaled(path, _PICTURE_SIDE, copies) if path else None
