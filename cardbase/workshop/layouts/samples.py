"""The cards on which a designer tries a layout."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from rules import Card, CardPool, InputError, Problem

_MOST_TYPES = 20


class Sample(NamedTuple):
    card: Card
    label: str
    place: int  # From 1.
    among: int


def samples(pool: CardPool) -> list[tuple[str, str]]:
    """Ids and labels: the cards that are hardest to fit, then one of each type."""
    cards = list(pool.search())
    if not cards:
        return [("", _("A blank card"))]
    chosen = [
        (_("Longest text"), max(cards, key=text_length)),
        (_("Longest name"), max(cards, key=lambda card: len(card.name))),
        (_("Most fields"), max(cards, key=lambda card: len(card.values))),
    ]
    by_type = {name: card for card in reversed(cards) for name in card.terms("type")[:1]}
    chosen += sorted(by_type.items())[:_MOST_TYPES]
    return [(str(card.id), f"{reason}: {pool.names.label(card)}") for reason, card in chosen]


def find_sample(pool: CardPool, card_id: str, query: str, move: int = 0) -> Sample:
    """The chosen card, or the one `move` places from it, among those that a search finds.

    Without a choice, it is a search's first card, or the longest. Raises InputError.
    """
    cards = list(pool.search(query))
    if not cards and query.strip():
        raise InputError(Problem("no_sample_card"))
    if not cards:
        return Sample(Card(0, _("A blank card")), _("A blank card"), 1, 1)
    place = next((n for n, card in enumerate(cards) if str(card.id) == card_id), None)
    if place is None:
        place = 0 if query.strip() else cards.index(max(cards, key=text_length))
    place = (place + move) % len(cards)
    return Sample(cards[place], pool.names.label(cards[place]), place + 1, len(cards))


def text_length(card: Card) -> int:
    return len(str(card.get("text") or ""))
