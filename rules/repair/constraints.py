"""Each kind of rule as constraints. The checker defines them, and tests hold these to it."""

from rules.model.banlists import MatchedBanList
from rules.model.bounds import Arithmetic, Expression, RuleRef, exact
from rules.model.fields import is_number
from rules.model.game import Demand, Rule
from rules.query.nodes import ZoneRef
from rules.repair.facts import Copies, Facts, grouped
from rules.repair.linear import TRUE, Linear, total


class RuleConstraints:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.program = facts.program

    def rule(self, rule: Rule, enforced: Linear = TRUE) -> None:
        facts, program = self.facts, self.program
        conditions = [enforced, facts.filled(rule.awaited_zones)]
        if rule.when:
            matching = facts.selected(facts.copies_in(facts.task.pool.game.zones), rule.when)
            conditions.append(program.positive(total(matching.values())))
        applies = program.all_of(conditions)
        if applies.is_always(0):
            return
        selected = self._selected(rule)
        if rule.require:
            self._require(rule, selected, applies)
        elif rule.demand is Demand.SHARE:
            self._share(rule, selected, applies)
        elif rule.demand is Demand.PER:
            self._per(rule, selected, applies)
        elif rule.demand is Demand.SPAN:
            self._span(rule, selected, applies)
        else:
            self._bounded(rule, self._measure(rule, selected), selected, applies)

    def bans(self, bans: MatchedBanList) -> None:
        copies = self.facts.copies_in(self.facts.task.pool.game.zones)
        for limit in dict.fromkeys(r for card in copies for r in bans.restrictions.get(card, ())):
            held = total(copies[card] for card in limit.cards if card in copies)
            self.program.demand(Linear(limit.max) - held)

    def _selected(self, rule: Rule) -> Copies:
        return self.facts.selected(self.facts.copies_in(rule.zones), rule.cards)

    def _require(self, rule: Rule, selected: Copies, applies: Linear) -> None:
        assert rule.require
        by_truth: dict[object, tuple[Linear, list[Linear]]] = {}
        for card, count in selected.items():
            passes = self.facts.matches(rule.require.root, card)
            by_truth.setdefault(passes.key, (passes, []))[1].append(count)
        for passes, counts in by_truth.values():
            self.program.demand(total(counts) * -1, self.program.all_of([applies, ~passes]))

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
        # An empty group is no group, which matters only where 0 copies could be out of bounds.
        most = rule.max.expression if rule.max else None
        zero_fits = rule.min is None and isinstance(most, int) and most >= 0
        for group in grouped(selected, rule.field).values():
            held = total(group.values())
            when = (
                applies
                if zero_fits
                else self.program.all_of([applies, self.program.positive(held)])
            )
            self._bounded(rule, held, group, when)

    def _span(self, rule: Rule, selected: Copies, applies: Linear) -> None:
        present = self.facts.present(grouped(selected, rule.field))
        lowest, any_number = self.facts.lowest_value(present)
        negated, _ = self.facts.lowest_value({-n: t for n, t in present.items() if is_number(n)})
        when = self.program.all_of([applies, any_number])
        self._bounded(rule, (negated + lowest) * -1, selected, when)

    def _measure(self, rule: Rule, selected: Copies) -> Linear:
        if rule.demand is Demand.SUM:
            return total(n * exact(card.number(rule.field) or 0) for card, n in selected.items())
        if rule.demand is Demand.DISTINCT:
            return total(self.facts.present(grouped(selected, rule.field)).values())
        return total(selected.values())

    def _bounded(self, rule: Rule, actual: Linear, group: Copies, applies: Linear) -> None:
        for bound, sign in ((rule.min, 1), (rule.max, -1)):
            if bound:
                known = [applies]
                slack = (actual - self._value(bound.expression, group, known)) * sign
                self.program.demand(slack, self.program.all_of(known) if known[1:] else applies)

    def _value(self, expression: Expression, group: Copies, known: list[Linear]) -> Linear:
        """A bound's value. Adds to `known` what has to hold for it not to be blank."""
        if isinstance(expression, int):
            return Linear(expression)
        if isinstance(expression, Arithmetic):
            return self._arithmetic(expression, group, known)
        if isinstance(expression, RuleRef):
            other = self.facts.task.format.rules[expression.rule]
            refs = other.cards.zone_refs if other.cards else ()
            known.append(self.facts.filled({ref.zone for ref in refs}))
            return self._measure(other, self._selected(other))
        if isinstance(expression, ZoneRef):
            present = self.facts.zone_values(expression)
        else:
            present = self.facts.present(grouped(group, expression.field))
        value, any_number = self.facts.lowest_value(present)
        known.append(any_number)
        return value

    def _arithmetic(self, expression: Arithmetic, group: Copies, known: list[Linear]) -> Linear:
        left = self._value(expression.left, group, known)
        right = self._value(expression.right, group, known)
        match expression.op:
            case "+":
                return left + right
            case "-":
                return left - right
            case "*":
                return left * right.constant if left.terms else right * left.constant
            case _:
                return self.program.quotient(left, right.constant)
