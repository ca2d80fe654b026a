"""The addresses of cards and their faces."""

import re

from django.urls import reverse
from django.utils.text import slugify

from cardbase.catalogue.cards.faces import FACE_WIDTHS
from cardbase.catalogue.snapshots import Snapshot
from rules import Card, Printing, fold


def card_url(snapshot: Snapshot, card: Card) -> str:
    """The id finds the card. The name is there for whoever reads the link."""
    name = slugify(fold(card.name), allow_unicode=True)
    return reverse("catalogue:card", args=[snapshot.game.slug, card.id, *filter(None, [name])])


def face_urls(snapshot: Snapshot, card: Card, printing: Printing | None = None) -> dict[int, str]:
    """By width in pixels. An address changes whenever the face does, so caches may keep it."""
    printing = printing or next(iter(card.printings), None)
    key = snapshot.face_key(card, printing)
    parts = [snapshot.game.slug, card.id, printing.id if printing else 0, key]
    return {width: reverse("catalogue:face", args=[*parts, width]) for width in FACE_WIDTHS}


def face_url(snapshot: Snapshot, card: Card, printing: Printing | None, width: int) -> str:
    """The narrowest face that is at least this wide, or else the widest."""
    fitting = next((each for each in FACE_WIDTHS if each >= width), FACE_WIDTHS[-1])
    return face_urls(snapshot, card, printing)[fitting]


def term_anchor(name: str) -> str:
    """A term's id on its reference page. No two names share one, as slugs would."""
    escaped = re.sub(r"[^\w ]|_", lambda found: f"_{ord(found[0]):x}_", name)
    return "term-" + escaped.replace(" ", "-")
