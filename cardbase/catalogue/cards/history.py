"""What a card said before each change to it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from cardbase.catalogue.models import Wording
from cardbase.catalogue.wording.labels import field_label, value_text
from rules import Card, Game
from rules.definition.vocabulary import label_for


@dataclass(frozen=True)
class Difference:
    label: str
    before: str
    after: str


@dataclass(frozen=True)
class Rewording:
    until: datetime
    differences: list[Difference]


def rewordings(game: Game, card: Card, *, editor: bool) -> list[Rewording]:
    """Newest first. Each old value stands beside the one that replaced it at the time.

    `game` is the editors' definition, since only that knows which fields are private.
    """
    later: dict[str, Any] = {}
    found = []
    for wording in Wording.objects.filter(card_id=card.id):
        differences = [
            Difference(
                field_label(game.fields[name]) if name in game.fields else label_for(name),
                _text(game, name, value),
                _text(game, name, later.get(name, card.get(name))),
            )
            for name, value in wording.values.items()
            if editor or _is_public(game, name)
        ]
        later |= wording.values
        if real := [each for each in differences if each.before != each.after]:
            found.append(Rewording(wording.until, real))
    return found


def _is_public(game: Game, name: str) -> bool:
    """A removed field may have been private, as the notes of a new game's sheet are."""
    return not game.fields[name].private if name in game.fields else not game.keep_cells


def _text(game: Game, name: str, stored: Any) -> str:
    return value_text(game, name, tuple(stored) if isinstance(stored, list) else stored)
