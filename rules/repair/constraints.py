"""Each kind of rule as constraints. The checker defines them, and tests hold these to it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from rules.model.banlists import MatchedBanList
from rules.model.game import Demand, Rule
from rules.query.nodes import FieldRef, Query
from rules.repair.facts import Copies, Facts, Matcher, grouped
from rules.repair.linear import FALSE, TRUE, Linear, total
from rules.repair.measures import Amount, Measures


class _Limit(NamedTuple):
    bound: Amount
    sign: int  # 1 for a `min`, and -1 for a `max`.


class RuleConstraints:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.program = facts.program
        self.measures = Measures(facts)

    def rule(self, rule: Rule, enforced: Linear = TRUE) -> None:
        facts = self.facts
        conditions = [
            enforced,
            facts.filled(rule.awaited_zones),
            *map(facts.meets, rule.conditions),
        ]
        applies = self.program.all_of(conditions)
        if applies.is_always(0):
            return
        selected = facts.selected(rule.zones, rule.cards)
        if rule.require:
            self.require(rule.require, selected, applies)
        elif rule.demand is Demand.ALLOW:
            self._allow(rule, selected, applies)
        elif rule.demand is Demand.SHARE:
            self._share(rule, selected, applies)
        elif rule.demand is Demand.PER:
            self._per(rule, selected, applies)
        else:
            actual = self.measures.measure(rule, selected)
            for limit in self._limits(rule, {}):
                self._keep_within(actual, limit, applies)

    def bans(self, bans: MatchedBanList) -> None:
        copies = self.facts.copies_in(self.facts.task.pool.game.zones)
        for limit in dict.fromkeys(r for card in copies for r in bans.restrictions.get(card, ())):
            held = total(copies[card] for card in limit.cards if card in copies)
            self.program.demand(Linear(limit.max) - held)

    def require(self, query: Query, copies: Copies, applies: Linear = TRUE) -> None:
        for (passes,), held in _alike(copies, [self.facts.matcher(query.root)]):
            self.program.demand(held * -1, self.program.all_of([applies, ~passes]))

    def _allow(self, rule: Rule, selected: Copies, applies: Linear) -> None:
        """Give the copies that match alike a number of places in each limited allowance."""
        program = self.program
        unlimited, room = self._allowances(rule)
        queries = list({**unlimited, **room})
        for truths, held in _alike(selected, [self.facts.matcher(q.root) for q in queries]):
            fits = {q: t for q, t in zip(queries, truths, strict=True) if not t.is_always(0)}
            free = program.any_of(program.all_of([t, unlimited[q]]) for q, t in fits.items())
            needed = program.all_of([applies, ~free])
            if needed.is_always(0):
                continue
            places = []
            for query, truth in fits.items():
                most = min(program.highest(held), program.highest(room[query]))
                places.append(program.variable(0, int(most)))
                program.demand(places[-1] * -1, ~truth)
                room[query] -= places[-1]
            program.demand(total(places) - held, needed)
        for left in room.values():
            program.demand(left)

    def _allowances(self, rule: Rule) -> tuple[dict[Query, Linear], dict[Query, Linear]]:
        """By query, whether it is allowed without limit, and how many places it has otherwise."""
        unlimited: defaultdict[Query, Linear] = defaultdict(lambda: FALSE)
        room: defaultdict[Query, Linear] = defaultdict(lambda: FALSE)
        for slot, each in self.facts.task.allowances_of(rule):
            given = self.program.positive(self.facts.counts.get(slot, FALSE)) if slot else TRUE
            if each.limit is None:
                unlimited[each.cards] = self.program.any_of([unlimited[each.cards], given])
            else:
                room[each.cards] += given * each.limit
        return unlimited, room

    def _share(self, rule: Rule, selected: Copies, applies: Linear) -> None:
        shared = {value: self.program.variable(0, 1) for value in grouped(selected, rule.field)}
        self.program.demand(TRUE - total(shared.values()))
        alike: dict[object, list[Linear]] = {}
        for card, count in selected.items():
            if card.each(rule.field):
                alike.setdefault(card.each(rule.field), []).append(count)
        for values, counts in alike.items():
            assert isinstance(values, tuple)
            excused = total(shared[value] for value in values) + ~applies
            held = total(counts)
            self.program.demand(excused * self.program.highest(held) - held)

    def _per(self, rule: Rule, selected: Copies, applies: Linear) -> None:
        program = self.program
        own = any(isinstance(ref, FieldRef) for bound in rule.bounds for ref in bound.references)
        common = None if own else self._limits(rule, {})
        for group, wanted in self._groups(rule, selected):
            actual = self.measures.measure(rule, group)
            for limit in common or self._limits(rule, group):
                bound = limit.bound.number
                if limit.sign < 0 and program.highest(actual.number) <= program.lowest(bound):
                    continue
                # An empty group is no group, which matters only where 0 could be out of bounds.
                there = TRUE
                if program.highest(bound * limit.sign) > 0:
                    there = program.positive(total(group.values())) if wanted is None else wanted
                self._keep_within(actual, limit, program.all_of([applies, there]))

    def _groups(self, rule: Rule, selected: Copies) -> Iterator[tuple[Copies, Linear | None]]:
        """Each group. If it counts even with no copy, as under `every`, also when it does."""
        if not rule.every:
            yield from ((group, None) for group in grouped(selected, rule.field).values())
            return
        matches = self.facts.matcher((rule.cards or Query()).root)
        known = dict.fromkeys(card for _, card in self.facts.counts)
        for card in (*known, *self.facts.candidates.left_out(known)):
            if not (wanted := matches(card)).is_always(0):
                yield {card: selected.get(card, FALSE)}, None if card.retired else wanted

    def _limits(self, rule: Rule, group: Copies) -> list[_Limit]:
        sides = ((rule.min, 1), (rule.max, -1))
        return [_Limit(self.measures.evaluate(b.expression, group), s) for b, s in sides if b]

    def _keep_within(self, actual: Amount, limit: _Limit, applies: Linear) -> None:
        bound, sign = limit
        when = self.program.all_of([applies, actual.known, bound.known])
        self.program.demand((actual.number - bound.number) * sign, when)


def _alike(copies: Copies, matchers: list[Matcher]) -> list[tuple[list[Linear], Linear]]:
    """The cards that match alike, as their truths and their copies together."""
    found: dict[Hashable, tuple[list[Linear], list[Linear]]] = {}
    for card, count in copies.items():
        truths = [matches(card) for matches in matchers]
        found.setdefault(tuple(truth.key for truth in truths), (truths, []))[1].append(count)
    return [(truths, total(counts)) for truths, counts in found.values()]
