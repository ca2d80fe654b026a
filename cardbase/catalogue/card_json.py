"""A card as the JSON that the commands and the API share."""

from typing import Any

import rules
from rules.fields import Value

_BLANKS: dict[rules.Kind, Any] = {rules.Kind.TERMS: (), rules.Kind.TEXT: "", rules.Kind.FLAG: False}


def card_json(pool: rules.CardPool, card: rules.Card) -> dict[str, Any]:
    return {
        "id": card.id,
        "name": card.name,
        "label": pool.names.label(card),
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


def _plain(field: rules.Field, value: Value | None) -> object:
    return _listed(_BLANKS.get(field.kind) if value is None else value)


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
