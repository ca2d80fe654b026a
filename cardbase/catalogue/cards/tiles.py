"""The markup of faces. A page repeats it for each card, and a template takes many times as long."""

from functools import cached_property
from html import escape

from cardbase.catalogue.cards.links import Links
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.labels import field_label, value_text
from rules import Card, Printing

GRID_SIZES = "(max-width: 50rem) 48vw, 18rem"
USUAL_WIDTH = 360


class Tiles:
    """Holds what all the faces of one grid share. Every text that it gives is escaped."""

    def __init__(self, snapshot: Snapshot, sizes: str = GRID_SIZES) -> None:
        self._snapshot, self._links, self._sizes = snapshot, Links(snapshot), escape(sizes)

    def face(self, card: Card, printing: Printing | None) -> str:
        return self._image(card, printing, escape(self._snapshot.pool.names.label(card)))

    def tile(self, card: Card, printing: Printing | None) -> str:
        """A face that shows its card's name and cost until it arrives."""
        game, name = self._snapshot.game, escape(self._snapshot.pool.names.label(card))
        field = game.cost_field
        cost = value_text(game, field.name, card.get(field.name)) if field else ""
        label = cost and f"{self._cost_label} {escape(cost)}"
        image = self._image(card, printing, name)
        return f'<span class="face-tile" data-title="{name}" data-cost="{label}">{image}</span>'

    def _image(self, card: Card, printing: Printing | None, name: str) -> str:
        urls = self._links.faces(card, printing)
        style = self._snapshot.press.reading_style(card, printing)
        classes = "face landscape" if style.width > style.height else "face"
        height = round(USUAL_WIDTH * style.height / style.width)
        return (
            f'<img class="{classes}" loading="lazy" decoding="async" src="{urls[USUAL_WIDTH]}" '
            f'srcset="{source_set(urls)}" sizes="{self._sizes}" width="{USUAL_WIDTH}" '
            f'height="{height}" alt="{name}">'
        )

    @cached_property
    def _cost_label(self) -> str:
        field = self._snapshot.game.cost_field
        return escape(field_label(field)) if field else ""


def source_set(urls: dict[int, str]) -> str:
    return ", ".join([f"{url} {width}w" for width, url in urls.items()])
