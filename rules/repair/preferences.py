"""Which cards a player would rather have, among repairs of one size."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from zlib import crc32

from rules.model.cards import Card
from rules.model.decks import Deck, Entry
from rules.model.fields import Value
from rules.model.game import MAIN, Demand, Game
from rules.pool import zones_of
from rules.repair.candidates import Candidates

_WEIGHTS = {"tribe": 0.4, "color": 0.3, "type": 0.1}
_COST_WEIGHT = 0.2
_TOP_COST = 7  # Dearer cards count as one step of the curve.
_USUAL_COPIES = 3


class CardPreferences:
    def __init__(self, game: Game, deck: Deck) -> None:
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

    def likeness(self, card: Card) -> float:
        """From 0 to 1: how much the card is like the deck's own in tribe, colour, type and cost."""
        values = card.values
        terms = sum(self._overlap(field, values.get(field, ())) for field in _WEIGHTS)
        return terms + self._closeness(card.number(self._cost))

    def wishes(
        self, candidates: Candidates, draft: Deck, models: Sequence[Deck]
    ) -> dict[Card, int]:
        """Cards that would fill the main zone out to the draft's size, along a sensible curve.

        The curve is that of the model decks, or else that of the cards that fit the draft.
        """
        kept = [entry for entry in candidates.task.deck.entries if entry.zone == MAIN]
        room = draft.size(MAIN) - sum(entry.count for entry in kept)
        if room * 2 <= draft.size(MAIN):
            return {}
        fitting = _fitting(candidates, draft)
        shelves: defaultdict[Hashable, list[Card]] = defaultdict(list)
        # The checksum keeps equally liked cards from all starting with A.
        for card in sorted(fitting, key=lambda c: (self.likeness(c), crc32(c.name.encode()))):
            shelves[self._step(card)].append(card)
        examples = [entry for model in models for entry in model.entries if entry.zone == MAIN]
        target = self._shape(examples) or Counter({step: len(s) for step, s in shelves.items()})
        shape, wished = self._shape(kept), {}
        while room > 0 and (stocked := [step for step, shelf in shelves.items() if shelf]):
            step = max(stocked, key=lambda each: target[each] / (shape[each] + 1))
            card = shelves[step].pop()
            most = candidates.most_copies(MAIN, card)
            wished[card] = min(room, _USUAL_COPIES, _USUAL_COPIES if most is None else most)
            shape[step] += wished[card]
            room -= wished[card]
        return wished

    def _step(self, card: Card) -> Hashable:
        cost = card.number(self._cost)
        return None if cost is None else min(int(cost), _TOP_COST), card.terms("type")[-1:]

    def _shape(self, entries: Iterable[Entry]) -> Counter[Hashable]:
        shape: Counter[Hashable] = Counter()
        for entry in entries:
            shape[self._step(entry.card)] += entry.count
        return shape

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


def _fitting(candidates: Candidates, draft: Deck) -> list[Card]:
    """The new cards that suit the draft's leaders, and that have the values that it shares."""
    task, zones = candidates.task, zones_of(draft)
    pool, held = task.pool, {card for _, card in task.held}
    allowed = zip(pool.cards, candidates.allowed.get(MAIN, b""), strict=False)
    cards = {card for card, is_allowed in allowed if is_allowed and card not in held}
    for rule in task.rules:
        if MAIN not in rule.zones or rule.when or not rule.awaited_zones.issubset(zones):
            continue
        selected = pool.matching(rule.cards, cards, zones) if rule.cards else set(cards)
        if rule.require:
            cards -= selected - pool.matching(rule.require, selected, zones)
        elif rule.demand is Demand.SHARE:
            drafted = [card for zone in rule.zones for card in zones.get(zone, ())]
            values = Counter(value for card in drafted for value in card.each(rule.field))
            for shared, _ in values.most_common(1):
                cards -= {c for c in selected if shared not in (c.each(rule.field) or (shared,))}
        elif rule.demand is Demand.COUNT and rule.max and rule.max.expression == 0:
            cards -= selected
    return [card for card in pool.cards if card in cards]
