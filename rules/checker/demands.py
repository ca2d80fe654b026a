"""Whether a deck meets one rule, and which cards are at fault if it does not."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date

from rules.checker.measures import Copies, DeckFacts, group_values
from rules.checker.placing import overfull
from rules.model.bounds import Exact
from rules.model.fields import Number, Value
from rules.model.game import Demand, Rule
from rules.model.verdicts import RuleState, Violation
from rules.query.nodes import FieldRef, Query, ZoneRef

_Outcome = tuple[RuleState, list[Violation]]


def judge(facts: DeckFacts, rule: Rule, on: date) -> _Outcome:
    if not rule.in_force(on):
        return RuleState(rule.id, "idle"), []
    if not rule.awaited_zones.issubset(facts.zones):
        return RuleState(rule.id, "waiting"), []
    if not all(map(facts.meets, rule.conditions)):
        return RuleState(rule.id, "idle"), []
    selected = facts.selected(rule)
    if rule.demand is Demand.PER:
        return _per(facts, rule, selected)
    if rule.demand is Demand.SHARE:
        return _share(rule, selected)
    if rule.demand is Demand.ALLOW:
        return _allow(facts, rule, selected)
    if rule.require:
        return _none_of(rule, facts.failing(rule.require, selected))
    return _within_bounds(facts, rule, selected)


def _within_bounds(facts: DeckFacts, rule: Rule, selected: Copies) -> _Outcome:
    actual = facts.measure(rule, selected)
    low, high = facts.evaluate(rule.min), facts.evaluate(rule.max)
    numbers = (_plain(actual), _plain(low), _plain(high))
    if not _outside(actual, low, high):
        return RuleState(rule.id, "met", *numbers), []
    violation = _violation(rule, facts.behind(rule, selected, high), actual, low, high)
    return RuleState(rule.id, "broken", *numbers), [violation]


def _per(facts: DeckFacts, rule: Rule, selected: Copies) -> _Outcome:
    own = any(isinstance(ref, FieldRef) for bound in rule.bounds for ref in bound.references)
    common = None if own else (facts.evaluate(rule.min), facts.evaluate(rule.max))
    counts = rule.in_group[0] is Demand.COUNT
    violations = []
    for value, group in _groups(facts, rule, selected).items():
        if counts or not any(group.values()):
            actual: Exact | None = sum(group.values())
        else:
            actual = facts.measure(rule, group)
        low, high = common or (facts.evaluate(rule.min, group), facts.evaluate(rule.max, group))
        if _outside(actual, low, high):
            named = () if rule.field == "card" else (value,)
            cards = facts.behind(rule, group) or group
            violations.append(_violation(rule, cards, actual, low, high, named))
    if violations:
        first = violations[0]
        return RuleState(rule.id, "broken", first.actual, first.min, first.max), violations
    return RuleState(rule.id, "met"), []


def _groups(facts: DeckFacts, rule: Rule, selected: Copies) -> dict[Value, Copies]:
    groups: defaultdict[Value, Copies] = defaultdict(dict)
    for card, count in selected.items():
        for value in group_values(card, rule.field):
            groups[value][card] = count
    if rule.every:
        for card in facts.pool.all_matching(rule.cards or Query(), facts.zones):
            groups.setdefault(card.id, {card: 0})
    return groups


def _allow(facts: DeckFacts, rule: Rule, selected: Copies) -> _Outcome:
    allowances = facts.pool.allowances(rule, facts.zones)
    for each in allowances:
        if each.limit is None:
            selected = facts.failing(each.cards, selected)
    limited = [each for each in allowances if each.limit]
    takers = [facts.matching(each.cards, selected) for each in limited]
    fits = {card: [n for n, taken in enumerate(takers) if card in taken] for card in selected}
    _, violations = _none_of(rule, {card: n for card, n in selected.items() if not fits[card]})
    limits = [each.limit or 0 for each in limited]
    full = overfull([(selected[card], fit) for card, fit in fits.items() if fit], limits)
    if full:
        rivals = {c: selected[c] for c, fit in fits.items() if fit and full.issuperset(fit)}
        names, room = sorted(str(limited[n]) for n in full), sum(limits[n] for n in full)
        violations.append(_violation(rule, rivals, sum(rivals.values()), None, room, (*names,)))
    state = RuleState(rule.id, "broken" if violations else "met")
    return state, [*violations, *_unreadable(facts, rule)]


def _unreadable(facts: DeckFacts, rule: Rule) -> Iterator[Violation]:
    """Warn of a line that is no allowance, since the deck is judged without it."""
    for ref in rule.allow:
        if isinstance(ref, ZoneRef):
            for card in dict.fromkeys(facts.zones.get(ref.zone, ())):
                for line, _ in facts.pool.allowances_on(card, ref.field).faults[:1]:
                    yield Violation(rule.id, "bad_allowance", "warning", (card,), values=(line,))


def _share(rule: Rule, selected: Copies) -> _Outcome:
    """Blame the cards that lack the commonest value, since they are the fewest to change."""
    copies: Counter[Value] = Counter()
    for card, count in selected.items():
        copies.update(dict.fromkeys(card.each(rule.field), count))
    if not copies:
        return _none_of(rule, {})
    commonest = min(copies, key=lambda value: (-copies[value], str(value)))
    outside = {
        card: count
        for card, count in selected.items()
        if card.each(rule.field) and commonest not in card.each(rule.field)
    }
    return _none_of(rule, outside, (commonest,))


def _none_of(rule: Rule, failing: Copies, values: tuple[Value, ...] = ()) -> _Outcome:
    if not failing:
        return RuleState(rule.id, "met"), []
    violation = _violation(rule, failing, sum(failing.values()), None, 0, values)
    return RuleState(rule.id, "broken"), [violation]


def _violation(
    rule: Rule,
    cards: Copies,
    actual: Exact | None,
    low: Exact | None,
    high: Exact | None,
    values: tuple[Value, ...] = (),
) -> Violation:
    by_name = tuple(sorted(cards, key=lambda card: (card.name, card.id)))
    numbers = (_plain(actual), _plain(low), _plain(high))
    return Violation(rule.id, rule.demand.value, rule.severity, by_name, *numbers, values)


def _outside(actual: Exact | None, low: Exact | None, high: Exact | None) -> bool:
    if actual is None:
        return False
    return (low is not None and actual < low) or (high is not None and actual > high)


def _plain(number: Exact | None) -> Number | None:
    if number is None:
        return None
    return int(number) if number.denominator == 1 else float(number)
