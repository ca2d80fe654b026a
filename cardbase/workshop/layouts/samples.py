"""The cards on which a designer tries a layout."""

from django.utils.translation import gettext as _

from rules import Card, CardPool, InputError, Problem

_MOST_TYPES = 20


def samples(pool: CardPool) -> list[tuple[str, str]]:
    """Ids and labels: the cards that are hardest to fit, then one of each type."""
    cards = list(pool.search())
    if not cards:
        return [("", _("A blank card"))]
    chosen = [
        (_("Longest text"), max(cards, key=_text_length)),
        (_("Longest name"), max(cards, key=lambda card: len(card.name))),
        (_("Most fields"), max(cards, key=lambda card: len(card.values))),
    ]
    by_type = {name: card for card in reversed(cards) for name in card.terms("type")[:1]}
    chosen += sorted(by_type.items())[:_MOST_TYPES]
    return [(str(card.id), f"{reason}: {pool.names.label(card)}") for reason, card in chosen]


def find_sample(pool: CardPool, card_id: str, query: str) -> Card:
    """The first card that a search finds, or else the chosen one. Raises InputError."""
    cards = list(pool.search(query))
    if query.strip():
        if not cards:
            raise InputError(Problem("no_sample_card"))
        return cards[0]
    chosen = next((card for card in cards if str(card.id) == card_id), None)
    return chosen or max(cards, key=_text_length, default=Card(0, _("A blank card")))


def _text_length(card: Card) -> int:
    return len(str(card.get("text") or ""))
