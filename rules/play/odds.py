"""The exact chance of drawing what is wanted."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from math import comb, prod

from rules.model.decks import Deck
from rules.play.dealing import MOST_TURNS, check_range, draw_pile, hand_sizes, setup_of
from rules.pool import CardPool
from rules.problems import InputError, Problem
from rules.query.nodes import Query

MOST_WANTED = 100
_STEPS_TO_START = 500  # Counting a pile's orders afresh is about as slow as this many draws.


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
    seen = [sizes[-1] + step * setup.draw for step in range(turn + 1)]
    whole = _Pile(len(pile), matches, at_least)
    if setup.mulligan == "discard":
        misses = _misses_after_discarding(whole, sizes[:-1], seen, pool.limits.odds_steps)
    else:
        misses = _misses_after_shuffling(whole, sizes[:-1], seen)
    return Odds(tuple(1 - miss for miss in misses), matches, len(pile), len(sizes) - 1)


@dataclass(frozen=True)
class _Pile:
    """An order of a pile is a choice of places for its matches. All are equally likely."""

    cards: int
    matches: int
    wanted: int

    @property
    def orders(self) -> int:
        return comb(self.cards, self.matches)

    def failing_orders(self, draws: list[int], times: int = 1) -> list[int]:
        """For each number of cards drawn, `times` the orders that give too few matches."""
        cards, wanted, spare = self.cards, self.wanted, self.matches - self.wanted
        if wanted == 0 or spare < 0:
            return [times * self.orders if wanted else 0] * len(draws)
        failing = [times * self.orders] * wanted
        # The orders in which the card at `place` is the last match wanted.
        completing = times * comb(cards - wanted, spare)
        for place in range(wanted, min(max(draws), cards) + 1):
            failing.append(failing[-1] - completing)
            behind = cards - place
            completing *= place * (behind - spare)
            completing //= (place - wanted + 1) * max(behind, 1)
        return [failing[min(drawn, cards)] for drawn in draws]  # A pile may run out.


def _misses_after_shuffling(pile: _Pile, thrown: list[int], seen: list[int]) -> list[Fraction]:
    orders = pile.orders
    chances = [Fraction(failing, orders) for failing in pile.failing_orders(thrown + seen)]
    all_thrown = prod(chances[: len(thrown)])
    return [all_thrown * chance for chance in chances[len(thrown) :]]


def _misses_after_discarding(
    pile: _Pile, thrown: list[int], seen: list[int], most_steps: int
) -> list[Fraction]:
    most_lost = min(pile.matches, sum(min(size, pile.wanted - 1) for size in thrown))
    if most_lost * (min(seen[-1], pile.cards) + _STEPS_TO_START) > most_steps:
        raise InputError(Problem("odds_too_long", {"limit": most_steps}))
    totals = [0] * len(seen)
    for rest, ways in _left_by_failed_hands(pile, thrown).items():
        totals = list(map(sum, zip(totals, rest.failing_orders(seen, ways), strict=True)))
    orders = pile.orders
    return [Fraction(total, orders) for total in totals]


def _left_by_failed_hands(pile: _Pile, hands: list[int]) -> dict[_Pile, int]:
    """Each pile that may be left, with the ways for the hands to have held its other matches."""
    cards, ways_by_matches = pile.cards, {pile.matches: 1}
    for hand in hands:
        size, after = min(hand, cards), Counter[int]()
        cards -= size
        for matches, ways in ways_by_matches.items():
            for found in range(max(matches - cards, 0), min(pile.wanted, matches + 1, size + 1)):
                after[matches - found] += ways * comb(size, found)
        ways_by_matches = after
    return {_Pile(cards, matches, pile.wanted): ways for matches, ways in ways_by_matches.items()}
