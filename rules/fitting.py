"""Which cards may join a deck, as a condition for a search.

It is false only of cards that some rule refuses, however many copies are added. A limit on copies
that is merely used up refuses nothing, since a player swaps one card for another.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from datetime import date

from rules.checker.measures import Copies, DeckFacts, group_values
from rules.model.bounds import Arithmetic, Bound, Exact, Expression, RuleRef, exact
from rules.model.decks import Deck
from rules.model.fields import Kind, Value, is_number
from rules.model.game import Demand, Format, Rule
from rules.pool import CardPool
from rules.query.nodes import AllOf, AnyOf, Compare, FieldRef, Has, Node, Not, Query, Status

_ANY, _NONE = AllOf(), AnyOf(())
_UP, _DOWN = 1, -1


def fit_condition(pool: CardPool, deck: Deck, format: Format, on: date, zone: str) -> Node:
    """What a card has to match for the deck's rules and ban list to let it into a zone."""
    fit, place = _Fit(DeckFacts(pool, deck, format), zone), pool.game.zones[zone]
    parts: list[Node] = [Not(Status("banned", format.id))]
    if place.only and place.takes:
        parts.append(place.takes.root)
    parts += (fit.under(rule) for rule in format.rules.values() if rule.in_force(on))
    return AllOf(tuple(part for part in parts if part != _ANY))


class _Fit:
    def __init__(self, facts: DeckFacts, zone: str) -> None:
        self.facts = facts
        self.zone = zone
        self.fields = facts.pool.game.fields

    def under(self, rule: Rule) -> Node:
        # A card that joins a zone which the rule reads with `@` may change what the rule asks.
        if rule.severity != "error" or self.zone not in rule.zones or self.zone in rule.read_zones:
            return _ANY
        facts = self.facts
        if not rule.awaited_zones.issubset(facts.zones):
            return _ANY
        if not all(map(facts.meets, rule.conditions)):
            return _ANY
        ways = [self._admitted(rule), _unselected(rule)]
        if rule.unless and self.zone in (rule.unless.zones or [self.zone]):
            ways.append((rule.unless.cards or Query()).root)
        return _either(*ways)

    def _admitted(self, rule: Rule) -> Node:
        """What the rule asks of a card that it selects."""
        if rule.require:
            return rule.require.root
        if rule.demand is Demand.ALLOW:
            return self._allowed(rule)
        if rule.demand is Demand.SHARE:
            return self._sharing(rule)
        if rule.max is None or _UP in self._trends(rule.max.expression):
            return _ANY
        if isinstance(rule.max.expression, FieldRef):
            return self._with_room(rule, rule.max.expression.field)
        most = self.facts.evaluate(rule.max)
        return _ANY if most is None else self._within(rule, most)

    def _allowed(self, rule: Rule) -> Node:
        allowances = self.facts.pool.allowances(rule, self.facts.zones)
        if any(ref.zone == self.zone for each in allowances for ref in each.cards.zone_refs):
            return _ANY
        return _either(*(each.cards.root for each in allowances if each.limit != 0))

    def _sharing(self, rule: Rule) -> Node:
        """The cards with a value that the whole deck has, or failing that, most of it."""
        copies: Counter[Value] = Counter()
        for card, count in self.facts.selected(rule).items():
            copies.update(dict.fromkeys(card.each(rule.field), count))
        if not copies:
            return _ANY
        top = max(copies.values())
        commonest = [value for value, count in copies.items() if count == top]
        return _either(Not(Has(rule.field)), self._one_of(rule.field, commonest))

    def _with_room(self, rule: Rule, limit: str) -> Node:
        """The cards whose own limit on copies is not 0."""
        if rule.measure[0] is not Demand.COUNT:
            return _ANY
        default = self.fields[limit].default
        blank_fits = _ANY if default is None or default >= 1 else Has(limit)
        return _either(_ungrouped(rule), AllOf((blank_fits, self._not(limit, "<", 1))))

    def _within(self, rule: Rule, most: Exact) -> Node:
        demand, field = rule.measure
        if demand is Demand.COUNT:
            # A zone that is closed to all cards is not offered in the first place.
            return _ungrouped(rule) if most < 1 and (rule.cards or rule.field) else _ANY
        if demand is Demand.SUM and not self._has_negatives(field):
            return _either(_ungrouped(rule), self._not(field, ">", most))
        if demand is Demand.HIGHEST:
            return self._not(field, ">", most)
        if demand is Demand.SPAN:
            return self._within_span(rule, most)
        if demand is Demand.DISTINCT and rule.having == 1:
            return AllOf(tuple(self._without_new_values(rule, most)))
        if rule.value and _DOWN not in self._trends(rule.value.expression):
            refs = (ref for ref in rule.value.references if isinstance(ref, RuleRef))
            read = (self.facts.format.rules[ref.rule] for ref in refs)
            return AllOf(tuple(self._within_value(rule.value, most, other) for other in read))
        return _ANY

    def _within_span(self, rule: Rule, most: Exact) -> Node:
        held = (card.number(rule.field) for card in self.facts.selected(rule))
        numbers = [exact(number) for number in held if number is not None]
        if not numbers:
            return _ANY
        slack = max(most - (max(numbers) - min(numbers)), 0)
        low, high = min(numbers) - slack, max(numbers) + slack
        return AllOf((self._not(rule.field, "<", low), self._not(rule.field, ">", high)))

    def _without_new_values(self, rule: Rule, most: Exact) -> Iterator[Node]:
        """Where `distinct` has reached its limit, a card has to keep to the values held."""
        field = rule.measure[1]
        for outside, group in self._groups(rule):
            values = {value for card in group for value in group_values(card, field)}
            if len(values) + 1 > most:
                names = {card.name for card in group}
                yield _either(outside, self._only(field, names if field == "card" else values))

    def _groups(self, rule: Rule) -> Iterator[tuple[Node, Copies]]:
        """What a rule measures together, each with the condition for staying out of it."""
        if rule.demand is not Demand.PER:
            yield _NONE, self.facts.selected(rule)
        # Text is searched folded, which would take cards for members that are none.
        elif rule.field != "card" and self.fields[rule.field].kind is not Kind.TEXT:
            groups: defaultdict[Value, Copies] = defaultdict(dict)
            for card, count in self.facts.selected(rule).items():
                for value in card.each(rule.field):
                    groups[value][card] = count
            yield from ((Not(self._one_of(rule.field, [v])), each) for v, each in groups.items())

    def _within_value(self, value: Bound, most: Exact, other: Rule) -> Node:
        """The cards that do not raise one `highest` so far that a `value` passes its limit."""
        if other.demand is not Demand.HIGHEST or self.zone not in other.zones:
            return _ANY
        known = {ref: self.facts.evaluate(Bound(value.text, ref)) for ref in value.references}
        for level in map(exact, self.facts.pool.index.values(other.field).numbers):
            raised = value.evaluate((known | {RuleRef(other.id): level}).__getitem__)
            current = known[RuleRef(other.id)]
            if current is not None and raised is not None and level > current and raised > most:
                return _either(_unselected(other), self._not(other.field, ">=", level))
        return _ANY

    def _trends(self, expression: Expression) -> set[int]:
        """The ways in which a new card in the zone might move a number."""
        if isinstance(expression, RuleRef):
            return self._rule_trends(self.facts.format.rules[expression.rule])
        if not isinstance(expression, Arithmetic):
            return set()
        left, right = self._trends(expression.left), self._trends(expression.right)
        if expression.op in ("+", "-"):
            return left | {trend if expression.op == "+" else -trend for trend in right}
        factor = expression.right if left else expression.left
        if isinstance(factor, int):
            return {trend if factor > 0 else -trend for trend in left | right}
        return {_UP, _DOWN} if left | right else set()

    def _rule_trends(self, rule: Rule) -> set[int]:
        if self.zone in rule.read_zones:
            return {_UP, _DOWN}
        if self.zone not in rule.zones:
            return set()
        signed = rule.demand in (Demand.SUM, Demand.HIGHEST) and self._has_negatives(rule.field)
        return {_UP, _DOWN} if signed else {_UP}

    def _has_negatives(self, field: str) -> bool:
        lowest = self.facts.pool.index.values(field).numbers[:1]
        return min([*lowest, self.fields[field].default or 0]) < 0

    def _not(self, field: str, op: str, number: Exact) -> Node:
        if self.fields[field].on_printing:  # A search reads every printing, and a rule the first.
            return _ANY
        return Not(Compare(field, op, (number if isinstance(number, int) else float(number),)))

    def _one_of(self, field: str, values: Collection[Value]) -> Node:
        kind = self.fields[field].kind
        if kind is Kind.FLAG:
            return Has(field) if values else _NONE
        operands = (v if is_number(v) else str(v) for v in sorted(values, key=str))
        return Compare(field, "=" if kind is Kind.TEXT else ":", tuple(operands))

    def _only(self, field: str, values: Collection[Value]) -> Node:
        """The cards that have no other values than these."""
        if field == "card":
            return self._one_of("name", values)
        if self.fields[field].kind is Kind.TERMS:
            return Compare(field, "<=", tuple(sorted(map(str, values))))
        return _either(Not(Has(field)), self._one_of(field, values))


def _either(*ways: Node) -> Node:
    return _ANY if _ANY in ways else AnyOf(tuple(way for way in ways if way != _NONE))


def _unselected(rule: Rule) -> Node:
    return Not(rule.cards.root) if rule.cards else _NONE


def _ungrouped(rule: Rule) -> Node:
    """The cards that `per` puts in no group."""
    return Not(Has(rule.field)) if rule.demand is Demand.PER and rule.field != "card" else _NONE
