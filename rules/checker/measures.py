"""What a deck holds, and the numbers that rules take from it."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import partial

from rules.model.bounds import Bound, Exact, Reference, RuleRef, exact
from rules.model.cards import Card
from rules.model.decks import Deck
from rules.model.fields import Value
from rules.model.game import Demand, Format, Rule
from rules.model.rule_parts import Condition
from rules.pool import CardPool, zones_of
from rules.query.nodes import Query, ZoneRef

Copies = dict[Card, int]


def group_values(card: Card, field: str) -> tuple[Value, ...]:
    """The groups that a card joins under `per` and `distinct`."""
    if field == "name":  # The usual case, and `each` takes three calls to say so.
        return (card.name,)
    return (card.id,) if field == "card" else card.each(field)


class DeckFacts:
    def __init__(self, pool: CardPool, deck: Deck, format: Format) -> None:
        self.pool = pool
        self.deck = deck
        self.format = format
        self.zones = zones_of(deck)
        self._copies: dict[tuple[str, ...], Copies] = {}

    def copies_in(self, zones: Collection[str]) -> Copies:
        """Rules that read the same zones share the answer, so it must not be changed."""
        key = tuple(zones)
        if key not in self._copies:
            copies = self._copies[key] = {}
            for entry in self.deck.entries:
                if entry.zone in key:
                    copies[entry.card] = copies.get(entry.card, 0) + entry.count
        return self._copies[key]

    def matching(self, query: Query | None, copies: Copies) -> Copies:
        if query is None:
            return copies
        found = self.pool.matching(query, copies, self.zones)
        return {card: count for card, count in copies.items() if card in found}

    def failing(self, query: Query, copies: Copies) -> Copies:
        found = self.pool.matching(query, copies, self.zones)
        return {card: count for card, count in copies.items() if card not in found}

    def selected(self, rule: Rule) -> Copies:
        return self.matching(rule.cards, self.copies_in(rule.zones))

    def meets(self, condition: Condition) -> bool:
        held = self.matching(condition.cards, self.copies_in(condition.zones or self.zones))
        return (sum(held.values()) >= condition.min) == condition.wanted

    def measure(self, rule: Rule, copies: Copies) -> Exact | None:
        """What a rule holds against its bounds, for its selection or one of its groups."""
        demand, field = rule.measure
        if demand is Demand.COUNT:
            return sum(copies.values())
        if demand is Demand.SUM:
            of = self.pool.game.fields[field]
            return sum(exact(card.amount(of) or 0) * count for card, count in copies.items())
        if demand is Demand.DISTINCT:
            return len(_counted_values(copies, field, rule.having))
        if demand is Demand.VALUE:
            return self.evaluate(rule.value)
        numbers = [exact(n) for card in copies if (n := card.number(field)) is not None]
        if demand is Demand.HIGHEST:
            return max(numbers, default=0)
        return max(numbers) - min(numbers) if numbers else None

    def behind(self, rule: Rule, copies: Copies, above: Exact | None = None) -> Copies:
        """The cards that make a measure what it is. For `highest`, all that are `above` that."""
        demand, field = rule.measure
        if demand is Demand.VALUE:
            added = (self.format.rules[name] for name in rule.read_rules if _adds(rule, name))
            narrow = (r for r in added if r.cards or r.demand is Demand.HIGHEST or r.having > 1)
            return {c: n for r in narrow for c, n in self.behind(r, self.selected(r)).items()}
        if demand is Demand.HIGHEST:
            top = self.measure(rule, copies)
            numbers = {c: exact(n) for c in copies if (n := c.number(field)) is not None}
            return {
                card: copies[card]
                for card, number in numbers.items()
                if number == top != 0 or (above is not None and number > above)
            }
        if rule.having > 1:
            values = _counted_values(copies, field, rule.having)
            return {c: n for c, n in copies.items() if values.intersection(group_values(c, field))}
        return copies

    def evaluate(self, bound: Bound | None, group: Iterable[Card] = ()) -> Exact | None:
        return bound.evaluate(partial(self._look_up, group)) if bound else None

    def _look_up(self, group: Iterable[Card], ref: Reference) -> Exact | None:
        if isinstance(ref, RuleRef):
            other = self.format.rules[ref.rule]
            used = other.cards.zone_refs if other.cards else ()
            if any(each.zone not in self.zones and not each.optional for each in used):
                return None
            return self.measure(other, self.selected(other))
        if isinstance(ref, ZoneRef):
            if ref.zone not in self.zones:
                return 0  # It is optional, or the rule would be waiting.
            group = self.zones[ref.zone]
        of = self.pool.game.fields[ref.field]
        return min((exact(n) for card in group if (n := card.amount(of)) is not None), default=None)


def _adds(rule: Rule, name: str) -> bool:
    """Whether a rule's value grows with what the other one measures."""
    assert rule.value
    grown = rule.value.evaluate(lambda ref: 10**15 if ref == RuleRef(name) else 0)
    return (grown or 0) > (rule.value.evaluate(lambda _: 0) or 0)


def _counted_values(copies: Copies, field: str, having: int) -> set[Value]:
    if having == 1:
        return {value for card in copies for value in group_values(card, field)}
    held: Counter[Value] = Counter()
    for card, count in copies.items():
        held.update(dict.fromkeys(group_values(card, field), count))
    return {value for value, count in held.items() if count >= having}
