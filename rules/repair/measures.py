"""The numbers that rules take from the repaired deck, in the program's variables."""

from functools import partial
from typing import NamedTuple

from rules.model.bounds import Arithmetic, Expression, RuleRef, exact
from rules.model.cards import Card
from rules.model.game import Demand, Rule
from rules.query.nodes import ZoneRef
from rules.repair.facts import Copies, Facts, grouped
from rules.repair.linear import FALSE, TRUE, Linear, total


class Amount(NamedTuple):
    number: Linear
    known: Linear = TRUE  # Whether it is not blank.


class Measures:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.program = facts.program
        self.fields = facts.task.pool.game.fields
        self._totals: dict[str, Amount] = {}

    def measure(self, rule: Rule, copies: Copies) -> Amount:
        """What a rule holds against its bounds, for its selection or one of its groups."""
        facts, (demand, field) = self.facts, rule.measure
        if rule.value:
            return self.evaluate(rule.value.expression, {})
        if demand is Demand.COUNT:
            return Amount(total(copies.values()))
        if demand is Demand.SUM:
            of = self.fields[field]
            return Amount(total(n * exact(card.amount(of) or 0) for card, n in copies.items()))
        if demand is Demand.DISTINCT:
            return Amount(total(facts.present(grouped(copies, field), rule.having).values()))
        number = partial(Card.number, name=field)
        highest, any_number = facts.lowest_of(copies, number, sign=-1)
        if demand is Demand.HIGHEST:
            return Amount(highest)
        return Amount(highest - facts.lowest_of(copies, number)[0], any_number)

    def evaluate(self, expression: Expression, group: Copies) -> Amount:
        """A bound's value. A `group` is one that is taken to be there."""
        if isinstance(expression, int):
            return Amount(Linear(expression))
        if isinstance(expression, Arithmetic):
            return self._arithmetic(expression, group)
        if isinstance(expression, RuleRef):
            return self._total(self.facts.task.format.rules[expression.rule])
        amount = partial(Card.amount, of=self.fields[expression.field])
        if isinstance(expression, ZoneRef):
            lowest, known = self.facts.lowest_of(self.facts.copies_in([expression.zone]), amount)
            empty = ~self.facts.filled([expression.zone]) if expression.optional else FALSE
            return Amount(lowest, self.program.any_of([known, empty]))
        alone = dict.fromkeys(group, TRUE) if len(group) == 1 else None
        return Amount(*self.facts.lowest_of(alone or group, amount))

    def _total(self, rule: Rule) -> Amount:
        if rule.id not in self._totals:
            refs = rule.cards.zone_refs if rule.cards else ()
            known = self.facts.filled({ref.zone for ref in refs if not ref.optional})
            selected = self.facts.selected(rule.zones, rule.cards)
            self._totals[rule.id] = Amount(self.measure(rule, selected).number, known)
        return self._totals[rule.id]

    def _arithmetic(self, expression: Arithmetic, group: Copies) -> Amount:
        left, left_known = self.evaluate(expression.left, group)
        right, right_known = self.evaluate(expression.right, group)
        match expression.op:
            case "+":
                number = left + right
            case "-":
                number = left - right
            case "*":
                number = left * right.constant if left.terms else right * left.constant
            case _:
                number = self.program.quotient(left, right.constant)
        return Amount(number, self.program.all_of([left_known, right_known]))
