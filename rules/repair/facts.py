"""What is true of the repaired deck, in the program's variables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.checker import group_values
from rules.model.bounds import exact
from rules.model.cards import Card
from rules.model.fields import Kind, Number, Value, is_number
from rules.query.nodes import AllOf, AnyOf, Compare, Node, Not, Operand, Query, ZoneRef
from rules.repair.candidates import Candidates
from rules.repair.linear import FALSE, TRUE, Linear, Program, total
from rules.repair.task import Slot

Copies = Mapping[Card, Linear]


class Facts:
    def __init__(self, program: Program, candidates: Candidates, counts: Mapping[Slot, Linear]):
        self.program = program
        self.candidates = candidates
        self.task = candidates.task
        self.counts = counts
        self._zone_values: dict[ZoneRef, dict[Value, Linear]] = {}
        self._compared: dict[tuple[Compare, object], Linear] = {}
        self._settled: dict[Node, bool] = {}

    def copies_in(self, zones: Iterable[str]) -> Copies:
        wanted, found = set(zones), defaultdict(list)
        for (zone, card), count in self.counts.items():
            if zone in wanted:
                found[card].append(count)
        return {card: each[0] if len(each) == 1 else total(each) for card, each in found.items()}

    def filled(self, zones: Iterable[str]) -> Linear:
        """Whether each of these zones holds a card."""
        sizes = (total(self.copies_in([zone]).values()) for zone in sorted(zones))
        return self.program.all_of(map(self.program.positive, sizes))

    def selected(self, copies: Copies, query: Query | None) -> Copies:
        if query is None:
            return copies
        truths = ((card, self.matches(query.root, card)) for card in copies)
        return {c: self.program.only_if(copies[c], t) for c, t in truths if not t.is_always(0)}

    def present(self, groups: Mapping[Value, Copies]) -> dict[Value, Linear]:
        return {v: self.program.positive(total(group.values())) for v, group in groups.items()}

    def lowest(self, present: Mapping[Value, Linear]) -> dict[Number, Linear]:
        """For each number, whether it is the lowest that is present."""
        lowest, earlier = {}, FALSE
        for number in sorted(filter(is_number, present)):
            so_far = self.program.any_of([earlier, present[number]])
            lowest[number], earlier = so_far - earlier, so_far
        return lowest

    def lowest_value(self, present: Mapping[Value, Linear]) -> tuple[Linear, Linear]:
        """The lowest number, and whether there is any."""
        lowest = self.lowest(present)
        return total(truth * exact(n) for n, truth in lowest.items()), total(lowest.values())

    def zone_values(self, ref: ZoneRef) -> dict[Value, Linear]:
        if ref not in self._zone_values:
            self._zone_values[ref] = self.present(grouped(self.copies_in([ref.zone]), ref.field))
        return self._zone_values[ref]

    def matches(self, node: Node, card: Card) -> Linear:
        if node not in self._settled:
            self._settled[node] = self.task.is_settled(Query(node))
        if self._settled[node]:
            return TRUE if self.candidates.flags(node)[self._position(card)] else FALSE
        if isinstance(node, Not):
            return ~self.matches(node.part, card)
        if isinstance(node, AllOf | AnyOf):
            join = self.program.all_of if isinstance(node, AllOf) else self.program.any_of
            return join(self.matches(part, card) for part in node.parts)
        assert isinstance(node, Compare)
        if self.task.pool.game.fields[node.field].kind is not Kind.TERMS:
            return self.program.any_of(self._matches_one_value(node, card))
        key = (node, card.get(node.field))
        if key not in self._compared:
            self._compared[key] = self._compare_terms(node, set(card.terms(node.field)))
        return self._compared[key]

    def _matches_one_value(self, node: Compare, card: Card) -> Iterator[Linear]:
        """Ask the index about each value that `@` might stand for."""
        for value, truth in self._operands(node):
            if self.candidates.flags(replace(node, values=(value,)))[self._position(card)]:
                yield truth

    def _operands(self, node: Compare) -> Iterator[tuple[Operand, Linear]]:
        for value in node.values:
            if not isinstance(value, ZoneRef):
                yield value, TRUE
            elif self.task.pool.game.fields[node.field].kind is Kind.NUMBER:
                yield from self.lowest(self.zone_values(value)).items()
            else:
                yield from ((str(each), truth) for each, truth in self.zone_values(value).items())

    def _compare_terms(self, node: Compare, own: set[str]) -> Linear:
        program, terms = self.program, self.task.pool.index.terms(node.field)
        sources = defaultdict(list)
        for value, truth in self._operands(node):
            sources[term.name if (term := terms.find(str(value))) else value].append(truth)
        wanted = [program.any_of(sources.pop(name, [])) for name in sorted(own)]
        if node.op == ":":
            return program.any_of(wanted)
        within = program.all_of(wanted)
        if node.op == "<=":
            return within
        covers = ~program.any_of(truth for truths in sources.values() for truth in truths)
        both = {"=": [within, covers], "<": [within, ~covers], ">": [~within, covers]}
        return program.all_of(both.get(node.op, [covers]))

    def _position(self, card: Card) -> int:
        return self.task.pool.index.positions[card]


def grouped(copies: Copies, field: str) -> dict[Value, dict[Card, Linear]]:
    groups: defaultdict[Value, dict[Card, Linear]] = defaultdict(dict)
    for card, count in copies.items():
        for value in group_values(card, field):
            groups[value][card] = count
    return groups
