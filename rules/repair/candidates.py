"""Which new cards the program needs to know of.

Cards that no rule can tell apart are interchangeable, and a repair of N changes adds at most N of
them. So the best-liked N of each kind stand for them all, and the answer is still the smallest.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from heapq import nlargest

from rules.model.bounds import Bound
from rules.model.cards import Card
from rules.model.game import Demand, Rule
from rules.query import bitsets
from rules.query.index import Context
from rules.query.nodes import Compare, FieldRef, Node, Query, leaves
from rules.repair.task import Slot, Task


class Candidates:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.index = task.pool.index
        self._flags: dict[Node, bytes] = {}

    def flags(self, node: Node) -> bytes:
        """By position, whether each card matches a query that reads only fixed zones."""
        if node not in self._flags:
            self._flags[node] = bitsets.to_flags(self._select(node), self.index.size)
        return self._flags[node]

    def slots(self, budget: int, liking: Callable[[Card], float] | None) -> list[Slot]:
        """Every slot that may gain copies."""
        held = {card for _, card in self.task.held}
        chosen = [
            card
            for kind in self._kinds
            for card in (nlargest(budget, kind, liking) if liking else kind[:budget])
        ]
        cards = [*sorted(held, key=self.index.positions.__getitem__), *chosen]
        return [
            (zone, card)
            for zone, allowed in self.allowed.items()
            for card in cards
            if allowed[self.index.positions[card]]
        ]

    def most_copies(self, zone: str, card: Card) -> int | None:
        """A limit on one slot that holds whatever else is in the deck."""
        position = self.index.positions[card]
        limits = [most for zones, most, flags in self._caps if zone in zones and flags[position]]
        banned = self.task.bans.limit(card)
        return min(limits if banned is None else [*limits, banned], default=None)

    @cached_property
    def allowed(self) -> dict[str, bytes]:
        """By zone, the cards that may be added and that no rule shuts out."""
        return {
            z: bitsets.to_flags(self._allowed_in(z), self.index.size) for z in self.task.open_zones
        }

    def _allowed_in(self, zone: str) -> int:
        bits = self.task.addable
        for rule in self.task.rules:
            if zone in rule.zones and self.task.always_applies(rule):
                selected = self._select((rule.cards or Query()).root)
                if rule.require:
                    bits &= ~selected | self._select(rule.require.root)
                elif rule.demand is Demand.COUNT and _fixed(rule.max) == 0:
                    bits &= ~selected
        return bits

    @cached_property
    def _caps(self) -> list[tuple[tuple[str, ...], int, bytes]]:
        return [
            (rule.zones, most, self.flags((rule.cards or Query()).root))
            for rule in self.task.rules
            if self.task.always_applies(rule) and (most := _fixed(rule.max)) is not None
            if rule.demand is Demand.COUNT or (rule.demand is Demand.PER and _names_a_card(rule))
        ]

    @cached_property
    def _kinds(self) -> list[list[Card]]:
        held = {card for _, card in self.task.held}
        kinds: defaultdict[Hashable, list[Card]] = defaultdict(list)
        zones = len(self.allowed)
        marks = zip(*self.allowed.values(), *self._distinctions(), strict=True)
        for card, mark in zip(self.index.cards, marks, strict=False):
            if any(mark[:zones]) and card not in held:
                kinds[mark].append(card)
        return list(kinds.values())

    def _distinctions(self) -> Iterator[Sequence[Hashable]]:
        """Columns, by position, of all that the rules can learn about a card."""
        task, fields = self.task, set[str]()
        for rule in (*task.rules, *task.measured):
            for query in filter(None, (rule.cards, rule.require, rule.when)):
                parts = [query.root] if task.is_settled(query) else leaves(query.root)
                for part in parts:
                    if isinstance(part, Compare) and not task.is_settled(Query(part)):
                        fields.add(part.field)
                        fields.update(v.field for v in part.values if isinstance(v, FieldRef))
                    else:
                        yield self.flags(part)
            fields.update(self._fields_read(rule))
            if _names_a_card(rule):
                yield self._shared_names
            elif rule.field:
                fields.add(rule.field)
        yield from ([card.each(name) for card in self.index.cards] for name in sorted(fields))
        limits = task.bans.restrictions
        yield [limits.get(card) for card in self.index.cards]

    def _fields_read(self, rule: Rule) -> Iterator[str]:
        yield from (ref.field for ref in rule.zone_refs if ref.zone not in self.task.fixed_zones)
        yield from (r.field for b in rule.bounds for r in b.references if isinstance(r, FieldRef))

    @cached_property
    def _shared_names(self) -> list[str]:
        uses = Counter(card.name for card in self.index.cards)
        return [card.name if uses[card.name] > 1 else "" for card in self.index.cards]

    def _select(self, node: Node) -> int:
        return self.index.select(node, self.index.everything, Context(self.task.fixed_zones))


def _fixed(bound: Bound | None) -> int | None:
    return bound.expression if bound and isinstance(bound.expression, int) else None


def _names_a_card(rule: Rule) -> bool:
    return rule.field in ("name", "card")
