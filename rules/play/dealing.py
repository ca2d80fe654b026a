"""A deck dealt by its game's set-up."""

import hashlib
from dataclasses import dataclass, replace

from rules.model.decks import Deck, Entry
from rules.model.game import MAIN, Setup
from rules.pool import CardPool, zones_of
from rules.problems import InputError, Problem

MOST_MULLIGANS = 100
MOST_TURNS = 1_000


@dataclass(frozen=True)
class Deal:
    """Each entry is one copy."""

    set_aside: Entry | None
    hand: tuple[Entry, ...]
    draws: tuple[tuple[Entry, ...], ...]  # One for each draw step.
    discarded: tuple[Entry, ...]
    left: int
    mulligans: int  # Those really taken, which is none in a game that has none.


def setup_of(pool: CardPool) -> Setup:
    if pool.game.setup is None:
        raise InputError(Problem("no_setup", {"name": pool.game.name}))
    return pool.game.setup


def draw_pile(pool: CardPool, deck: Deck) -> tuple[list[Entry], Entry | None]:
    """Each copy that can be drawn, in name order, and the card that is set aside."""
    main = [entry for entry in deck.entries if entry.zone == MAIN]
    main.sort(key=lambda e: (pool.index.positions[e.card], e.printing.id if e.printing else 0))
    pile = [copy for entry in main for copy in [replace(entry, count=1)] * entry.count]
    query = setup_of(pool).set_aside
    matching = pool.matching(query, (e.card for e in main), zones_of(deck)) if query else set()
    place = next((place for place, copy in enumerate(pile) if copy.card in matching), None)
    return pile, None if place is None else pile.pop(place)


def hand_sizes(setup: Setup, mulligans: int) -> list[int]:
    """The size of the first hand, and of the one after each mulligan."""
    check_range("mulligans", mulligans, MOST_MULLIGANS)
    shrinks = setup.mulligan == "one-fewer"
    taken = 0 if setup.mulligan == "none" else mulligans
    return [max(setup.hand - number * shrinks, 0) for number in range(taken + 1)]


def check_range(name: str, value: int, most: int) -> None:
    if not 0 <= value <= most:
        raise InputError(Problem("out_of_range", {"min": 0, "max": most}, key=name))


def deal(pool: CardPool, deck: Deck, seed: str, *, mulligans: int = 0, turns: int = 0) -> Deal:
    """The same cards for the same list and seed, whatever the order of its lines."""
    setup = setup_of(pool)
    check_range("turns", turns, MOST_TURNS)
    pile, aside = draw_pile(pool, deck)
    *thrown, size = hand_sizes(setup, mulligans)
    reshuffles = setup.mulligan != "discard"
    pile = _shuffled(pile, f"{seed}/{len(thrown) if reshuffles else 0}")
    start = 0 if reshuffles else sum(thrown)
    end = start + size + turns * setup.draw
    steps = range(start + size, min(end, len(pile)), setup.draw or 1)
    return Deal(
        set_aside=aside,
        hand=tuple(pile[start : start + size]),
        draws=tuple(tuple(pile[step : step + setup.draw]) for step in steps),
        discarded=tuple(pile[:start]),
        left=len(pile[end:]),
        mulligans=len(thrown),
    )


def _shuffled(pile: list[Entry], seed: str) -> list[Entry]:
    # By hash, because `random` may change between Pythons, and a shared seed must not.
    def key(place: int) -> bytes:
        return hashlib.sha256(f"{seed}/{place}".encode(errors="replace")).digest()

    return [pile[place] for place in sorted(range(len(pile)), key=key)]
