"""Which new cards the program needs to know of.

Cards that no rule can tell apart are interchangeable, and a repair of N changes adds at most N of
them. So the best-liked N of each kind stand for them all, and the answer is still the smallest.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import cached_property
from heapq import nlargest
from itertools import compress

from rules.model.cards import Card
from rules.model.game import Rule
from rules.query.nodes import Compare, FieldRef, Node, Query, leaves
from rules.repair.foresight import Foresight
from rules.repair.task import Slot, Task


class Candidates:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.index = task.pool.index
        self.foresight = Foresight(task)

    def slots(self, budget: int, liking: Callable[[Card], float] | None) -> list[Slot]:
        """Every slot that may gain copies."""
        chosen = [
            card
            for kind in self._kinds
            if self._may_join(kind[0])
            for card in (nlargest(budget, kind, liking) if liking else kind[:budget])
        ]
        cards = [*sorted(self._held, key=self.index.positions.__getitem__), *chosen]
        return [
            (zone, card)
            for zone, allowed in self.foresight.allowed.items()
            for card in cards
            if allowed[self.index.positions[card]]
        ]

    def left_out(self, known: Collection[Card]) -> Iterator[Card]:
        """One card of each kind to stand for those that a program leaves without a copy."""
        for kind in self._kinds:
            yield from [card for card in kind[: len(known) + 1] if card not in known][:1]

    def _may_join(self, card: Card) -> bool:
        if self.task.owned is not None and not self.task.owned.get(card.id):
            return False
        return any(flags[self.index.positions[card]] for flags in self.foresight.allowed.values())

    @cached_property
    def _held(self) -> set[Card]:
        return {card for _, card in self.task.held}

    @cached_property
    def _kinds(self) -> list[list[Card]]:
        allowed = self.foresight.allowed.values()
        # `every` asks for copies of cards that cannot be added too.
        asks_all = any(rule.every for rule in self.foresight.rules)
        wanted = map(any, zip(*allowed, bytes([asks_all]) * self.index.size, strict=False))
        marks = zip(*allowed, *self._distinctions(), strict=False)
        kinds: defaultdict[Hashable, list[Card]] = defaultdict(list)
        for card, mark in compress(zip(self.index.cards, marks, strict=False), wanted):
            self.task.deadline.check()
            if card not in self._held and not card.retired:
                kinds[mark].append(card)
        return list(kinds.values())

    def _distinctions(self) -> Iterator[Sequence[Hashable]]:
        """Columns, by position, of all that the rules and the format's shape ask about a card."""
        task, rules = self.task, self.foresight.rules
        queries = [zone.takes for zone in task.pool.game.zones.values() if zone.takes]
        queries += (aim.cards for aim in task.format.shape)
        fields = set[str]()
        for rule in (*rules, *task.measured_by(rules)):
            queries += task.queries_of(rule)
            fields.update(self._fields_read(rule))
            if {rule.field, rule.measure[1]} & {"name", "card"}:
                yield self._shared_names
        for part in dict.fromkeys(part for query in queries for part in self._parts(query)):
            if isinstance(part, Compare) and not task.is_settled(Query(part)):
                fields.add(part.field)
                fields.update(v.field for v in part.values if isinstance(v, FieldRef))
            else:
                yield self.foresight.flags(part)
        for name in sorted(fields):
            yield self.index.values(name).rows
            if task.pool.game.fields[name].on_printing:
                yield [card.number(name) for card in self.index.cards]
        if task.owned is not None:
            yield [task.owned.get(card.id, 0) for card in self.index.cards]
        yield [task.bans.restrictions.get(card) for card in self.index.cards]

    def _parts(self, query: Query) -> list[Node]:
        return [query.root] if self.task.is_settled(query) else [*leaves(query.root)]

    def _fields_read(self, rule: Rule) -> Iterator[str]:
        task = self.task
        yield from {rule.field, rule.measure[1]} - {"", "name", "card"}
        yield from (ref.field for ref in task.zone_refs_of(rule) if ref.zone in task.open_zones)
        yield from (r.field for b in rule.bounds for r in b.references if isinstance(r, FieldRef))

    @cached_property
    def _shared_names(self) -> list[str]:
        uses = Counter(card.name for card in self.index.cards)
        return [card.name if uses[card.name] > 1 else "" for card in self.index.cards]
