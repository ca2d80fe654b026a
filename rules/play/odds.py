"""The exact chance of drawing what is wanted."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import partial
from math import comb, prod
from typing import NamedTuple

from rules.model.cards import Card
from rules.model.decks import Deck
from rules.play import joint_odds
from rules.play.dealing import MOST_TURNS, check_range, draw_pile, hand_sizes, setup_of
from rules.pool import CardPool
from rules.problems import InputError, Problem
from rules.query.nodes import Query

MOST_WANTED = 100
MOST_CONDITIONS = 6
_STEPS_TO_START = 500  # Counting a pile's orders afresh is about as slow as this many draws.


@dataclass(frozen=True)
class Odds:
    by_turn: tuple[Fraction, ...]  # From the opening hand, to after the last draw step.
    matches: int
    size: int  # The cards that can be drawn.
    mulligans: int  # Those allowed, which is none in a game that has none.
    counted: tuple[Mapping[Card, int], ...] = ()  # For each condition, the copies that meet it.

    @property
    def probability(self) -> Fraction:
        return self.by_turn[-1]


class Wanted(NamedTuple):
    cards: str | Query | Set[Card]
    at_least: int = 1


def read_wanted(text: str) -> Wanted:
    """Read "2 of QUERY", or a query alone."""
    counted = re.fullmatch(r"\s*([0-9]{1,9})\s+of\s+(\S.*)", text, re.IGNORECASE | re.DOTALL)
    return Wanted(counted[2], int(counted[1])) if counted else Wanted(text)


def cards_meant(
    pool: CardPool, deck: Deck, query: str | Query | Set[Card], on: date | None = None
) -> set[Card]:
    """The deck's cards that are wanted. A card's exact name means that card, and no other."""
    if isinstance(query, Set):
        return set(query)
    if isinstance(query, str) and (named := pool.names.find(query, loosely=False)):
        return set(named)
    return set(pool.search(query, on=on, deck=deck, among={entry.card for entry in deck.entries}))


def draw_odds(
    pool: CardPool,
    deck: Deck,
    query: str | Query | Set[Card],
    *,
    at_least: int = 1,
    turn: int = 0,
    mulligans: int = 0,
    on: date | None = None,
    also: Sequence[Wanted] = (),
) -> Odds:
    """The chance of holding `at_least` matches after each draw step, up to `turn`.

    All that is `also` wanted has to be held at the same time, and a card counts for each condition
    that it meets. A hand that falls short is thrown back while mulligans remain.
    """
    setup, conditions, limit = (
        setup_of(pool),
        [Wanted(query, at_least), *also],
        pool.limits.odds_steps,
    )
    if len(conditions) > MOST_CONDITIONS:
        raise InputError(Problem("too_many_conditions", {"limit": MOST_CONDITIONS}))
    for each in conditions:
        check_range("at_least", each.at_least, MOST_WANTED)
    check_range("turn", turn, MOST_TURNS)
    pile = [copy.card for copy in draw_pile(pool, deck)[0]]
    meant = [cards_meant(pool, deck, each.cards, on) for each in conditions]
    counted = tuple(Counter(card for card in pile if card in cards) for cards in meant)
    matches, (*thrown, size) = counted[0].total(), hand_sizes(setup, mulligans)
    seen, discards = (
        [size + step * setup.draw for step in range(turn + 1)],
        setup.mulligan == "discard",
    )
    if also:
        kinds = Counter(tuple(card in cards for cards in meant) for card in pile)
        misses_of = partial(
            joint_odds.misses, kinds, tuple(each.at_least for each in conditions), limit=limit
        )
        misses = (
            misses_of(thrown, seen)
            if discards
            else _after_shuffling(misses_of([], thrown + seen), len(thrown))
        )
    elif discards:
        misses = _misses_after_discarding(_Pile(len(pile), matches, at_least), thrown, seen, limit)
    else:
        whole = _Pile(len(pile), matches, at_least)
        orders, failing = whole.orders, whole.failing_orders(thrown + seen)
        misses = _after_shuffling([Fraction(each, orders) for each in failing], len(thrown))
    return Odds(tuple(1 - miss for miss in misses), matches, len(pile), len(thrown), counted)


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


def _after_shuffling(misses: list[Fraction], thrown: int) -> list[Fraction]:
    """The first misses are those of the hands that are thrown back, each from a fresh shuffle."""
    all_thrown = prod(misses[:thrown])
    return [all_thrown * miss for miss in misses[thrown:]]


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
