"""Draws a whole deck in one image, to post in a chat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil, sqrt

from cardbase.printing.drawing.colors import WHITE, from_hex
from cardbase.printing.drawing.paths import circle, rectangle
from cardbase.printing.drawing.pdf import Document
from cardbase.printing.drawing.raster import rasterise
from cardbase.printing.drawing.steps import Paint, Rect, Step
from cardbase.printing.press import Press
from cardbase.printing.text.typesetting import BOLD, REGULAR, TITLE, letter
from rules import Entry

_GAP, _MARGIN, _HEADER, _HEADING, _BADGE = 6, 14, 44, 16, 7.5  # Millimetres.
_PIXELS_PER_CARD, _WIDEST = 300, 3200
_GROUND, _MUTED, _BADGE_FILL = map(from_hex, ("#1d2129", "#c3c9d4", "#f2c14e"))


@dataclass(frozen=True)
class Pile:
    heading: str
    entries: Sequence[Entry]


def deck_picture(press: Press, title: str, subtitle: str, piles: Sequence[Pile]) -> bytes:
    """Draw a JPEG with each card once, under its count."""
    card = Rect(0, 0, press.layout.width, press.layout.height)
    total = sum(len(pile.entries) for pile in piles)
    columns = max(5, ceil(sqrt(total * 2)))
    inner = columns * (card.width + _GAP) - _GAP
    steps: list[Step] = [
        *letter(title, Rect(_MARGIN, 10, inner, 20), 50, TITLE, WHITE),
        *letter(subtitle, Rect(_MARGIN, 30, inner, 11), 24, REGULAR, _MUTED),
    ]
    places: list[tuple[Entry, Rect]] = []
    for pile, spots in _arrange(piles, card, columns):
        heading = Rect(
            spots[0].x, spots[0].y - _HEADING, spots[:columns][-1].right - spots[0].x, 13
        )
        steps += letter(pile.heading, heading, 22, BOLD, _MUTED)
        places += zip(pile.entries, spots, strict=True)
    steps += (step for entry, spot in places for step in _badge(entry.count, spot))
    bottom = max((spot.bottom for _, spot in places), default=_HEADER)
    page = Rect(0, 0, inner + 2 * _MARGIN, bottom + _MARGIN)

    pdf, out = BytesIO(), BytesIO()
    document = Document(pdf, page.width, page.height, title, for_pixels=True)
    ground = document.store([Paint(rectangle(*page.inset(-1, -1)), _GROUND)], page.inset(-1, -1))
    faces = [(document.store(press.face(e.card, e.printing).steps, card), at) for e, at in places]
    document.add_page([(ground, page), *faces], steps)
    document.save()
    width = min(columns * _PIXELS_PER_CARD, _WIDEST)
    rasterise(pdf.getvalue(), width).save(out, "JPEG", quality=90)
    return out.getvalue()


def _arrange(piles: Sequence[Pile], card: Rect, columns: int) -> Iterator[tuple[Pile, list[Rect]]]:
    """Place the piles in rows. One follows the last in its row if all of it fits there."""
    column, top = 0, float(_HEADER + _HEADING)
    for pile in piles:
        if column and column + len(pile.entries) > columns:
            column, top = 0, top + card.height + _GAP + _HEADING
        cells = [divmod(column + place, columns) for place in range(len(pile.entries))]
        spots = [
            card._replace(x=_MARGIN + x * (card.width + _GAP), y=top + y * (card.height + _GAP * 2))
            for y, x in cells
        ]
        yield pile, spots
        # A heading needs the room above its row, which only a pile's first row has.
        column, top = columns if cells[-1][0] else cells[-1][1] + 1, spots[-1].y


def _badge(count: int, spot: Rect) -> list[Step]:
    x, y = spot.centre[0], spot.bottom + 1
    box = Rect(x - _BADGE, y - _BADGE, 2 * _BADGE, 2 * _BADGE).inset(1, 1)
    disc = Paint(circle(x, y, _BADGE), _BADGE_FILL, _GROUND, 1)
    return [disc, *letter(f"×{count}", box, 22, BOLD, _GROUND, "center")]
