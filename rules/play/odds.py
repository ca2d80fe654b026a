"""The exact chance of drawing what is wanted."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from math import comb

from rules.model.decks import Deck
from rules.model.game import Setup
from rules.play.dealing import MOST_TURNS, check_range, draw_pile, hand_sizes, setup_of
from rules.pool import CardPool
from rules.query.nodes import Query

MOST_WANTED = 100


@dataclass(frozen=True)
class Odds:
    by_turn: tuple[Fraction, ...]  # From the opening hand, to after the last draw step.
    matches: int
    size: int  # The cards that can be drawn.
    mulligans: int  # Those allowed, which is none in a game that has none.

    @property
    def probability(self) -> Fraction:
        return self.by_turn[-1]


def draw_odds(
    pool: CardPool,
    deck: Deck,
    query: str | Query,
    *,
    at_least: int = 1,
    turn: int = 0,
    mulligans: int = 0,
    on: date | None = None,
) -> Odds:
    """The chance of holding `at_least` matches after each draw step, up to `turn`.

    A hand with fewer is thrown back while mulligans remain.
    """
    setup = setup_of(pool)
    check_range("at_least", at_least, MOST_WANTED)
    check_range("turn", turn, MOST_TURNS)
    pile, _ = draw_pile(pool, deck)
    wanted = set(pool.search(query, on=on, deck=deck, among={copy.card for copy in pile}))
    matches, sizes = sum(copy.card in wanted for copy in pile), hand_sizes(setup, mulligans)
    chances = _chances(setup, sizes, len(pile), matches, at_least, turn)
    return Odds(tuple(chances), matches, len(pile), len(sizes) - 1)


def _chances(
    setup: Setup, sizes: list[int], cards: int, matches: int, at_least: int, turn: int
) -> Iterator[Fraction]:
    # By the matches left in the pile: the chance of having thrown back every hand so far.
    failed = {matches: Fraction(1)}
    for size in sizes[:-1]:
        after: defaultdict[int, Fraction] = defaultdict(Fraction)
        for left, chance in failed.items():
            for found, share in _too_few(cards, left, size, at_least):
                after[left - found if setup.mulligan == "discard" else left] += chance * share
        failed = after
        cards = max(cards - size, 0) if setup.mulligan == "discard" else cards
    for step in range(turn + 1):
        seen = sizes[-1] + step * setup.draw
        misses = (
            chance * share
            for left, chance in failed.items()
            for _, share in _too_few(cards, left, seen, at_least)
        )
        yield 1 - sum(misses, Fraction(0))


def _too_few(cards: int, matches: int, drawn: int, at_least: int) -> Iterator[tuple[int, Fraction]]:
    """Each number of matches that falls short, with its chance. A pile may run out."""
    drawn = min(drawn, cards)
    hands = comb(cards, drawn)
    for found in range(min(at_least, matches + 1, drawn + 1)):
        if ways := comb(matches, found) * comb(cards - matches, drawn - found):
            yield found, Fraction(ways, hands)
