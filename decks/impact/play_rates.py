"""How many of a game's stored decks play each card."""

from collections import Counter
from dataclasses import dataclass

import rules
from cardbase.catalogue.models import Game
from decks.impact.trials import holdings_by_deck


@dataclass(frozen=True)
class PlayRate:
    card: rules.Card
    name: str
    decks: int
    copies: float  # On average, in the decks that play it.


def play_rates(game: Game, pool: rules.CardPool) -> tuple[int, list[PlayRate]]:
    """The number of decks that hold anything, and each card in print, most played first."""
    holdings = holdings_by_deck(game)
    decks: Counter[int] = Counter()
    copies: Counter[int] = Counter()
    for rows in holdings.values():
        decks.update({card for _, card, _ in rows})
        for _, card, count in rows:
            copies[card] += count
    rates = [
        PlayRate(
            card, pool.names.label(card), decks[card.id], copies[card.id] / (decks[card.id] or 1)
        )
        for card in pool.cards
        if not card.retired
    ]
    return len(holdings), sorted(rates, key=lambda rate: (-rate.decks, rules.fold(rate.name)))
