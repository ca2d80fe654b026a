"""A card as the JSON that the commands and the API share."""

from dataclasses import dataclass
from typing import Any

import rules
from cardbase.catalogue.cards import links
from cardbase.catalogue.snapshots import Snapshot
from rules.model.fields import Value

_BLANKS: dict[rules.Kind, Any] = {rules.Kind.TERMS: (), rules.Kind.TEXT: "", rules.Kind.FLAG: False}


def card_name_json(pool: rules.CardPool, card: rules.Card) -> dict[str, Any]:
    return {"id": card.id, "name": card.name, "label": pool.names.label(card)}


def card_json(pool: rules.CardPool, card: rules.Card) -> dict[str, Any]:
    return {
        **card_name_json(pool, card),
        "aliases": list(card.aliases),
        "types": list(card.terms("type")),
        "colors": list(card.terms("color")),
        "tribes": list(card.terms("tribe")),
        "keywords": list(card.terms("keyword")),
        "text": card.values.get("text", ""),
        # Apart, so that a game's own field can never collide with a key of ours.
        "fields": {
            field.name: _plain(field, card.get(field.name)) for field in pool.game.own_fields
        },
        "retired": card.retired,
        "printings": [printing_json(printing) for printing in card.printings],
    }


def printing_json(printing: rules.Printing) -> dict[str, Any]:
    values = printing.values
    return {
        "id": printing.id,
        "edition": printing.edition,
        "number": printing.number,
        "rarities": _listed(values.get("rarity", ())),
        "artist": values.get("artist", ""),
        "flavor": values.get("flavor", ""),
        "copies": printing.copies,
    }


@dataclass(frozen=True)
class LinkedJson:
    """The same JSON, with the addresses of pages and faces on the site at `origin`."""

    snapshot: Snapshot
    origin: str

    def card(self, card: rules.Card) -> dict[str, Any]:
        return {
            **card_json(self.snapshot.pool, card),
            "printings": [self.printing(card, printing) for printing in card.printings],
            **self._links(card, None),
        }

    def printing(self, card: rules.Card, printing: rules.Printing) -> dict[str, Any]:
        return printing_json(printing) | self._links(card, printing)

    def _links(self, card: rules.Card, printing: rules.Printing | None) -> dict[str, Any]:
        page = links.card_url(self.snapshot, card)
        faces = links.face_urls(self.snapshot, card, printing)
        return {
            "page_url": self.origin + (f"{page}?printing={printing.id}" if printing else page),
            "face_urls": {str(width): self.origin + url for width, url in faces.items()},
        }


def _plain(field: rules.Field, value: Value | None) -> object:
    return _listed(_BLANKS.get(field.kind) if value is None else value)


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
