"""Whether two cards, or two states of one card, differ, and in what."""

import hashlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _

from cardbase.catalogue.wording.labels import field_label, value_text
from rules import Card, Game
from rules.links import link_fields


@dataclass(frozen=True)
class Contrast:
    label: str
    one: str
    other: str


def version_of(*cards: Card) -> str:
    """A page sends this back, to show that it was opened on the cards as they still are."""
    return hashlib.sha256(repr([asdict(card) for card in cards]).encode()).hexdigest()[:24]


def contrasts(game: Game, one: Card, other: Card) -> list[Contrast]:
    pairs = zip(_facts(game, one), _facts(game, other), strict=True)
    return [Contrast(label, a, b) for (label, a), (_label, b) in pairs if a != b]


def _facts(game: Game, card: Card) -> Iterator[tuple[str, str]]:
    for name, field in {**game.fields, **link_fields(game)}.items():
        yield field_label(field), value_text(game, name, card.get(name))
    yield _("Other names"), "; ".join(card.aliases)
    yield _("Retired"), _("Yes") if card.retired else _("No")
    yield _("Printings"), str(len(card.printings))
    yield _("Id in the sheet"), ", ".join(each.key for each in card.printings if each.key)
    yield _("Art file"), ", ".join(each.art for each in card.printings if each.art)
    yield _("Copies in the box"), str(sum(each.copies for each in card.printings))
