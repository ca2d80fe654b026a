"""Finds the cards whose text does not fit a draft layout, a moment's work at a time."""

from time import monotonic
from typing import Any

from cardbase.catalogue.snapshots import Snapshot
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout.reading import Layout
from cardbase.printing.press import Press
from cardbase.workshop.layouts.samples import text_length
from rules import Card

BATCH_SECONDS = 0.25  # A redraw that comes meanwhile shares the process with it.


def overflow_batch(
    snapshot: Snapshot, layout: Layout, start: int, seconds: float = 0
) -> dict[str, Any]:
    """Try the cards from `start` on. The longest come first, since they are likeliest to fail."""
    cards = sorted(snapshot.pool.search(), key=text_length, reverse=True)
    press = Press(snapshot.game, layout, snapshot.read_file)
    found, tried, deadline = [], min(start, len(cards)), monotonic() + (seconds or BATCH_SECONDS)
    for card in cards[tried:]:
        if fields := _cut_fields(press, card):
            label = snapshot.pool.names.label(card)
            found.append({"id": str(card.id), "label": label, "fields": fields})
        tried += 1
        if monotonic() > deadline:
            break
    return {"found": found, "tried": tried, "total": len(cards), "revision": snapshot.revision}


def _cut_fields(press: Press, card: Card) -> list[str]:
    # Low ink sets the same text, and spares reading or making each card's art.
    style = FaceStyle(press.layout.width, press.layout.height, low_ink=True)
    printings = [each for each in card.printings or (None,) if not (each and each.image)]
    problems = (problem for each in printings for problem in press.face(card, each, style).problems)
    return list(dict.fromkeys(p.values["field"] for p in problems if p.code == "text_overflow"))
