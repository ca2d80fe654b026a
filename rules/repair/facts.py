"""What is true of the repaired deck, in the program's variables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

from rules.checker import group_values
from rules.model.bounds import exact
from rules.model.cards import Card
from rules.model.fields import Kind, Number, Value, is_number
from rules.model.rule_parts import Condition
from rules.query.nodes import AllOf, AnyOf, Compare, Node, Not, Operand, Query, ZoneRef
from rules.repair.candidates import Candidates
from rules.repair.linear import FALSE, TRUE, Linear, Program, total
from rules.repair.task import Slot

Copies = Mapping[Card, Linear]
Matcher = Callable[[Card], Linear]


class Facts:
    def __init__(self, program: Program, candidates: Candidates, counts: Mapping[Slot, Linear]):
        self.program = program
        self.candidates = candidates
        self.foresight = candidates.foresight
        self.task = candidates.task
        self.counts = counts
        self._copies: dict[frozenset[str], Copies] = {}
        self._selections: dict[tuple[tuple[str, ...], Query | None], Copies] = {}
        self._zone_values: dict[ZoneRef, dict[Value, Linear]] = {}

    def copies_in(self, zones: Iterable[str]) -> Copies:
        wanted = frozenset(zones)
        if wanted not in self._copies:
            found = defaultdict(list)
            for (zone, card), count in self.counts.items():
                if zone in wanted:
                    found[card].append(count)
            self._copies[wanted] = {c: total(e) if e[1:] else e[0] for c, e in found.items()}
        return self._copies[wanted]

    def filled(self, zones: Iterable[str]) -> Linear:
        """Whether each of these zones holds a card."""
        sizes = (total(self.copies_in([zone]).values()) for zone in sorted(zones))
        return self.program.all_of(map(self.program.positive, sizes))

    def meets(self, condition: Condition) -> Linear:
        matching = self.selected(condition.zones or (*self.task.pool.game.zones,), condition.cards)
        reached = self.program.reaches(total(matching.values()), condition.min)
        return reached if condition.wanted else ~reached

    def selected(self, zones: tuple[str, ...], query: Query | None) -> Copies:
        if (zones, query) not in self._selections:
            copies = self.copies_in(zones)
            self._selections[zones, query] = self._matching(copies, query) if query else copies
        return self._selections[zones, query]

    def _matching(self, copies: Copies, query: Query) -> Copies:
        if self.task.is_settled(query):
            flags, positions = self.foresight.flags(query.root), self.task.pool.index.positions
            return {card: count for card, count in copies.items() if flags[positions[card]]}
        truths = zip(copies, map(self.matcher(query.root), copies), strict=True)
        return {c: self.program.only_if(copies[c], t) for c, t in truths if not t.is_always(0)}

    def present(self, groups: Mapping[Value, Copies], least: int = 1) -> dict[Value, Linear]:
        """For each group, whether it has so many copies."""
        return {v: self.program.reaches(total(g.values()), least) for v, g in groups.items()}

    def lowest(self, present: Mapping[Value, Linear]) -> dict[Number, Linear]:
        """For each number, whether it is the lowest that is present."""
        lowest, earlier = {}, FALSE
        for number in sorted(filter(is_number, present)):
            so_far = self.program.any_of([earlier, present[number]])
            lowest[number], earlier = so_far - earlier, so_far
        return lowest

    def lowest_of(
        self, copies: Copies, read: Callable[[Card], Number | None], sign: int = 1
    ) -> tuple[Linear, Linear]:
        """The lowest number of the cards that are present, or 0, and whether there is any.

        With a `sign` of -1 it is the highest.
        """
        groups: defaultdict[Value, dict[Card, Linear]] = defaultdict(dict)
        for card, count in copies.items():
            if (number := read(card)) is not None:
                groups[number * sign][card] = count
        lowest = self.lowest(self.present(groups))
        return total(truth * exact(n * sign) for n, truth in lowest.items()), total(lowest.values())

    def matcher(self, node: Node) -> Matcher:
        """A function that says whether a card matches, in the repaired deck."""
        if self.task.is_settled(Query(node)):
            flags, positions = self.foresight.flags(node), self.task.pool.index.positions
            return lambda card: TRUE if flags[positions[card]] else FALSE
        if isinstance(node, Not):
            inner = self.matcher(node.part)
            return lambda card: ~inner(card)
        if isinstance(node, AllOf | AnyOf):
            join = self.program.all_of if isinstance(node, AllOf) else self.program.any_of
            parts = list(map(self.matcher, node.parts))
            return lambda card: join(part(card) for part in parts)
        assert isinstance(node, Compare)
        if self.task.pool.game.fields[node.field].kind is Kind.TERMS:
            compare = cache(partial(self._compare_terms, node))
            return lambda card: compare(card.terms(node.field))
        # Ask the index about each value that `@` might stand for.
        options = [(self.matcher(replace(node, values=(v,))), t) for v, t in self._operands(node)]
        return lambda card: self.program.any_of(t for fits, t in options if fits(card) is TRUE)

    def _operands(self, node: Compare) -> Iterator[tuple[Operand, Linear]]:
        for value in node.values:
            if not isinstance(value, ZoneRef):
                yield value, TRUE
            elif self.task.pool.game.fields[node.field].kind is Kind.NUMBER:
                yield from self.lowest(self._values_in(value)).items()
                if value.optional:
                    yield 0, ~self.filled([value.zone])
            else:
                yield from ((str(each), truth) for each, truth in self._values_in(value).items())

    def _values_in(self, ref: ZoneRef) -> dict[Value, Linear]:
        if ref not in self._zone_values:
            self._zone_values[ref] = self.present(grouped(self.copies_in([ref.zone]), ref.field))
        return self._zone_values[ref]

    def _compare_terms(self, node: Compare, own: tuple[str, ...]) -> Linear:
        program, terms = self.program, self.task.pool.index.terms(node.field)
        sources = defaultdict(list)
        for value, truth in self._operands(node):
            sources[term.name if (term := terms.find(str(value))) else value].append(truth)
        wanted = [program.any_of(sources.pop(name, [])) for name in sorted(set(own))]
        if node.op == ":":
            return program.any_of(wanted)
        within = program.all_of(wanted)
        if node.op == "<=":
            return within
        covers = ~program.any_of(truth for truths in sources.values() for truth in truths)
        both = {"=": [within, covers], "<": [within, ~covers], ">": [~within, covers]}
        return program.all_of(both.get(node.op, [covers]))


def grouped(copies: Copies, field: str) -> dict[Value, dict[Card, Linear]]:
    groups: defaultdict[Value, dict[Card, Linear]] = defaultdict(dict)
    for card, count in copies.items():
        for value in group_values(card, field):
            groups[value][card] = count
    return groups
