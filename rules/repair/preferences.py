"""Which cards a player would rather have, among repairs of one size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from math import ceil

from rules.model.cards import Card
from rules.model.decks import Deck
from rules.model.fields import Value
from rules.model.game import MAIN
from rules.repair.counts import Counts
from rules.repair.foresight import Foresight
from rules.repair.linear import Linear, total
from rules.repair.wishes import wishes

_WEIGHTS = {"tribe": 0.4, "color": 0.3, "type": 0.1}
_COST_WEIGHT = 0.2
# What one copy costs. Being unlike the deck costs up to 100.
_UNWISHED, _OFF_SHAPE, _MISPLACED = 150, 400, 1000


class CardPreferences:
    def __init__(self, foresight: Foresight, draft: Deck, models: Sequence[Deck]) -> None:
        game, deck = foresight.task.pool.game, foresight.task.deck
        self._main_size = draft.size(MAIN)
        self._cost = game.cost_field.name if game.cost_field else ""
        self._size = deck.size() or 1
        self._terms = {field: Counter[Value]() for field in _WEIGHTS}
        self._costs: Counter[float | None] = Counter()
        for entry in deck.entries:
            self._costs[entry.card.number(self._cost)] += entry.count
            for field, counts in self._terms.items():
                counts.update(dict.fromkeys(entry.card.terms(field), entry.count))
        self._closeness = cache(self._cost_closeness)
        self._overlap = cache(self._term_overlap)
        self._wishes = wishes(foresight, draft, models, self._likeness)

    def liking(self, card: Card) -> float:
        return self._likeness(card) + (card in self._wishes)

    def cost(self, counts: Counts) -> Linear:
        """What a repair costs in taste."""
        program, pool = counts.program, counts.task.pool
        costs = [n * round(100 * self._likeness(card)) for (_, card), n in counts.removed.items()]
        for (zone, card), added in counts.added.items():
            costs.append(added * (_UNWISHED + round(100 * (1 - self._likeness(card)))))
            if zone == MAIN and pool.zone_for(card) != MAIN:
                costs.append(added * _MISPLACED)
            if card in self._wishes:
                granted = program.variable(0, self._wishes[card])
                program.demand(added - granted)
                costs.append(granted * -_UNWISHED)
        return total([*costs, *(off * _OFF_SHAPE for off in self._off_shape(counts))])

    def _off_shape(self, counts: Counts) -> Iterator[Linear]:
        """For each aim of the format, by how many copies the main zone misses it."""
        program, facts = counts.program, counts.facts
        for aim in counts.task.format.shape:
            held = total(facts.selected((MAIN,), aim.cards).values())
            excess = held - Linear(aim.copies_of(self._main_size))
            off = program.variable(0, ceil(max(program.highest(excess), -program.lowest(excess))))
            program.demand(off - excess)
            program.demand(off + excess)
            yield off

    def _likeness(self, card: Card) -> float:
        """From 0 to 1: how much the card is like the deck's own in tribe, colour, type and cost."""
        values = card.values
        terms = sum(self._overlap(field, values.get(field, ())) for field in _WEIGHTS)
        return terms + self._closeness(card.number(self._cost))

    def _term_overlap(self, field: str, names: tuple[str, ...]) -> float:
        counts = self._terms[field]
        if not names or not counts:
            return 0
        return _WEIGHTS[field] * sum(counts[n] for n in names) / len(names) / max(counts.values())

    def _cost_closeness(self, cost: float | None) -> float:
        if cost is None:
            return _COST_WEIGHT * self._costs[None] / self._size
        near = (
            n / (1 + abs(cost - other)) for other, n in self._costs.items() if other is not None
        )
        return _COST_WEIGHT * sum(near) / self._size
