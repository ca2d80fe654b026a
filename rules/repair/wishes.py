"""Which cards a deck that is built up should get: its format's shape, along a sensible curve."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import compress
from math import ceil
from zlib import crc32

from rules.fitting import fit_condition
from rules.model.cards import Card
from rules.model.decks import Deck, Entry
from rules.model.game import MAIN
from rules.model.shape import Aim
from rules.query.nodes import Query
from rules.repair.foresight import Foresight

_TOP_COST = 7  # Dearer cards count as one step of the curve.
_USUAL_COPIES = 3


def wishes(
    foresight: Foresight, draft: Deck, models: Sequence[Deck], likeness: Callable[[Card], float]
) -> dict[Card, int]:
    """Cards that would fill the main zone out to the draft's size, if most of it is missing.

    The curve is that of the model decks, or else that of the cards that fit the draft.
    """
    size = draft.size(MAIN)
    if foresight.task.deck.size(MAIN) * 2 >= size:
        return {}
    # The checksum keeps equally liked cards from all starting with A.
    cards = sorted(_fitting(foresight, draft), key=lambda c: (likeness(c), crc32(c.name.encode())))
    filling = _Filling(foresight, size, _in_main(models) or [Entry(MAIN, c, 1) for c in cards])
    # The smallest aim first, since it may be part of a larger one.
    for aim in sorted(filling.lacking, key=filling.lacking.__getitem__):
        if matching := [card for card in cards if filling.matches(aim, card)]:
            filling.add(matching, max(_USUAL_COPIES, ceil(filling.lacking[aim] / len(matching))))
    filling.add(cards, _USUAL_COPIES)
    return filling.wished


class _Filling:
    def __init__(self, foresight: Foresight, size: int, examples: Iterable[Entry]) -> None:
        task = foresight.task
        self._foresight = foresight
        self._cost = task.pool.game.cost_field.name if task.pool.game.cost_field else ""
        self._target: Counter[Hashable] = Counter()
        for entry in examples:
            self._target[self._step(entry.card)] += entry.count
        self._curve: Counter[Hashable] = Counter()
        self._room = size
        self.lacking = {aim: aim.copies_of(size) for aim in task.format.shape}
        self.wished: dict[Card, int] = {}
        for entry in _in_main([task.deck]):
            self._count(entry.card, entry.count)

    def matches(self, aim: Aim, card: Card) -> bool:
        return bool(self._foresight.flags(aim.cards.root)[self._foresight.index.positions[card]])

    def add(self, cards: list[Card], usual: int) -> None:
        """Wish for as many of these cards as there is room for, the last ones first."""
        shelves: defaultdict[Hashable, list[Card]] = defaultdict(list)
        for card in cards:
            if card not in self.wished:
                shelves[self._step(card)].append(card)
        while self._room > 0 and (stocked := [step for step, shelf in shelves.items() if shelf]):
            self._foresight.task.deadline.check()
            step = max(stocked, key=lambda each: self._target[each] / (self._curve[each] + 1))
            while shelves[step] and not self._wish(shelves[step].pop(), usual):
                pass

    def _wish(self, card: Card, usual: int) -> bool:
        most = self._foresight.most_copies(MAIN, card)
        lacking = (n for aim, n in self.lacking.items() if self.matches(aim, card))
        copies = min(self._room, usual, usual if most is None else most, *lacking)
        if copies > 0:
            self.wished[card] = copies
            self._count(card, copies)
        return copies > 0

    def _count(self, card: Card, copies: int) -> None:
        self._room -= copies
        self._curve[self._step(card)] += copies
        for aim in self.lacking:
            self.lacking[aim] -= copies * self.matches(aim, card)

    def _step(self, card: Card) -> Hashable:
        cost = card.number(self._cost)
        return None if cost is None else min(int(cost), _TOP_COST), card.terms("type")[-1:]


def _in_main(decks: Iterable[Deck]) -> list[Entry]:
    return [entry for deck in decks for entry in deck.entries if entry.zone == MAIN]


def _fitting(foresight: Foresight, draft: Deck) -> list[Card]:
    """The new cards that the builder would offer for the draft."""
    task = foresight.task
    pool, held = task.pool, {card for _, card in task.held}
    fit = Query(fit_condition(pool, draft, task.format, task.on, MAIN))
    offered = set(pool.search(fit, on=task.on, deck=draft)) - held
    allowed = compress(pool.cards, foresight.allowed.get(MAIN, b""))
    return [card for card in allowed if card in offered and pool.zone_for(card) == MAIN]
