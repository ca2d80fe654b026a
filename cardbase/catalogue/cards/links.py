"""The addresses of cards and their faces.

A page has hundreds of them, so only the game's part comes from `reverse`, which is slow.
"""

import re
from functools import lru_cache
from urllib.parse import quote

from django.urls import get_script_prefix, reverse
from django.utils.text import slugify

from cardbase.catalogue.cards.faces import FACE_WIDTHS
from cardbase.catalogue.snapshots import Snapshot
from rules import Card, Printing, fold

_FILE_NAMES = {width: f"{width}.webp" for width in FACE_WIDTHS}


class Links:
    """The addresses within one game."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._game = _game_url(snapshot.game.slug, get_script_prefix())

    def card(self, card: Card) -> str:
        """The id finds the card. The name is there for whoever reads the link."""
        return f"{self._game}cards/{card.id}/{_slug(card.name)}"

    def faces(self, card: Card, printing: Printing | None) -> dict[int, str]:
        """By width in pixels. An address changes whenever the face does, so caches may keep it."""
        printing = printing or next(iter(card.printings), None)
        key = self.snapshot.face_key(card, printing)
        folder = f"{self._game}faces/{card.id}/{printing.id if printing else 0}/{key}/"
        return {width: folder + name for width, name in _FILE_NAMES.items()}


def card_url(snapshot: Snapshot, card: Card) -> str:
    return Links(snapshot).card(card)


def face_urls(snapshot: Snapshot, card: Card, printing: Printing | None = None) -> dict[int, str]:
    return Links(snapshot).faces(card, printing)


def face_url(snapshot: Snapshot, card: Card, printing: Printing | None, width: int) -> str:
    """The narrowest face that is at least this wide, or else the widest."""
    fitting = next((each for each in FACE_WIDTHS if each >= width), FACE_WIDTHS[-1])
    return face_urls(snapshot, card, printing)[fitting]


@lru_cache
def _game_url(slug: str, _script_prefix: str) -> str:
    return reverse("catalogue:game", args=[slug])


@lru_cache(maxsize=20_000)
def _slug(name: str) -> str:
    slug = quote(slugify(fold(name), allow_unicode=True))
    return slug and f"{slug}/"


def term_anchor(name: str) -> str:
    """A term's id on its reference page. No two names share one, as slugs would."""
    escaped = re.sub(r"[^\w ]|_", lambda found: f"_{ord(found[0]):x}_", name)
    return "term-" + escaped.replace(" ", "-")
