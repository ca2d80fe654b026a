"""The one checker. Every verdict comes from `check_deck`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from functools import partial

from rules.model.banlists import MatchedBanList
from rules.model.bounds import Exact, Reference, RuleRef, exact
from rules.model.cards import Card
from rules.model.decks import Deck
from rules.model.fields import Number, Value
from rules.model.game import Demand, Format, Rule
from rules.model.verdicts import RuleState, Verdict, Violation
from rules.pool import CardPool, zones_of
from rules.query.nodes import FieldRef, ZoneRef

Copies = dict[Card, int]
_Outcome = tuple[RuleState, list[Violation]]


def check_deck(
    pool: CardPool, deck: Deck, format: str | None = None, on: date | None = None
) -> Verdict:
    """Check a deck in a format (the game's first by default) as of a day (today by default)."""
    chosen = pool.game.get_format(format)
    on = on or date.today()
    check = _Check(pool, deck, chosen)
    outcomes = [check.rule(rule) for rule in chosen.rules.values()]
    violations = (
        *(violation for _, found in outcomes for violation in found),
        *_ban_violations(pool.bans(chosen.id, on), check.copies_in(check.zones)),
        *check.leftovers(),
    )
    return Verdict(chosen.id, on, violations, tuple(state for state, _ in outcomes), deck.unknown)


def group_values(card: Card, field: str) -> tuple[Value, ...]:
    """The groups that a card joins under `per` and `distinct`."""
    if field == "name":  # The usual case, and `each` takes three calls to say so.
        return (card.name,)
    return (card.id,) if field == "card" else card.each(field)


class _Check:
    def __init__(self, pool: CardPool, deck: Deck, format: Format) -> None:
        self.pool = pool
        self.deck = deck
        self.format = format
        self.zones = zones_of(deck)
        self._copies: dict[tuple[str, ...], Copies] = {}

    def rule(self, rule: Rule) -> _Outcome:
        if not rule.awaited_zones.issubset(self.zones):
            return RuleState(rule.id, "waiting"), []
        if rule.when and not self.pool.matching(rule.when, self.copies_in(self.zones), self.zones):
            return RuleState(rule.id, "idle"), []
        selected = self._selected(rule)
        if rule.demand is Demand.PER:
            return self._per(rule, selected)
        if rule.demand is Demand.SHARE:
            return _share(rule, selected)
        if rule.require:
            passing = self.pool.matching(rule.require, selected, self.zones)
            return _none_of(rule, {c: n for c, n in selected.items() if c not in passing})
        return self._within_bounds(rule, selected, _measure(rule, selected))

    def copies_in(self, zones: Collection[str]) -> Copies:
        """Rules that read the same zones share the answer, so it must not be changed."""
        key = tuple(zones)
        if key not in self._copies:
            copies = self._copies[key] = {}
            for entry in self.deck.entries:
                if entry.zone in key:
                    copies[entry.card] = copies.get(entry.card, 0) + entry.count
        return self._copies[key]

    def leftovers(self) -> Iterator[Violation]:
        """What a stored deck still holds, although its game has moved on."""
        for zone in self.zones:
            if zone not in self.pool.game.zones:
                stale = self.copies_in([zone])
                cards, count = tuple(stale), sum(stale.values())
                yield Violation("stale-zone", "stale_zone", "error", cards, count, None, 0, (zone,))
        if retired := tuple(card for card in self.copies_in(self.zones) if card.retired):
            yield Violation("retired-card", "retired", "warning", retired)

    def _selected(self, rule: Rule) -> Copies:
        copies = self.copies_in(rule.zones)
        if rule.cards is None:
            return copies
        matching = self.pool.matching(rule.cards, copies, self.zones)
        return {card: count for card, count in copies.items() if card in matching}

    def _per(self, rule: Rule, selected: Copies) -> _Outcome:
        groups: defaultdict[Value, Copies] = defaultdict(dict)
        for card, count in selected.items():
            for value in group_values(card, rule.field):
                groups[value][card] = count
        own = any(isinstance(ref, FieldRef) for bound in rule.bounds for ref in bound.references)
        common = None if own else self._bounds(rule, {})
        violations = []
        for value, group in groups.items():
            actual, (low, high) = sum(group.values()), common or self._bounds(rule, group)
            if _outside(actual, low, high):
                named = () if rule.field == "card" else (value,)
                violations.append(_violation(rule, group, actual, low, high, named))
        if violations:
            first = violations[0]
            return RuleState(rule.id, "broken", first.actual, first.min, first.max), violations
        return RuleState(rule.id, "met"), []

    def _within_bounds(self, rule: Rule, selected: Copies, actual: Exact | None) -> _Outcome:
        low, high = self._bounds(rule, selected)
        broken = actual is not None and _outside(actual, low, high)
        status = "broken" if broken else "met"
        state = RuleState(rule.id, status, _plain(actual), _plain(low), _plain(high))
        return state, [_violation(rule, selected, actual, low, high)] if broken else []

    def _bounds(self, rule: Rule, group: Copies) -> tuple[Exact | None, Exact | None]:
        look_up = partial(self._look_up, group)
        return (
            rule.min.evaluate(look_up) if rule.min else None,
            rule.max.evaluate(look_up) if rule.max else None,
        )

    def _look_up(self, group: Copies, ref: Reference) -> Exact | None:
        if not isinstance(ref, RuleRef):
            cards = self.zones[ref.zone] if isinstance(ref, ZoneRef) else group
            return min(_numbers(cards, ref.field), default=None)
        other = self.format.rules[ref.rule]
        if other.cards and any(used.zone not in self.zones for used in other.cards.zone_refs):
            return None
        return _measure(other, self._selected(other))


def _measure(rule: Rule, selected: Copies) -> Exact | None:
    if rule.demand is Demand.SUM:
        return sum(exact(card.number(rule.field) or 0) * n for card, n in selected.items())
    if rule.demand is Demand.DISTINCT:
        return len({value for card in selected for value in group_values(card, rule.field)})
    if rule.demand is Demand.SPAN:
        numbers = _numbers(selected, rule.field)
        return max(numbers) - min(numbers) if numbers else None
    return sum(selected.values())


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


def _ban_violations(bans: MatchedBanList, copies: Copies) -> Iterator[Violation]:
    for limit in dict.fromkeys(r for card in copies for r in bans.restrictions.get(card, ())):
        cards = tuple(card for card in copies if card in limit.cards)
        actual = sum(copies[card] for card in cards)
        if actual > limit.max:
            kind = "limited" if limit.max else "banned"
            yield Violation("banlist", kind, "error", cards, actual, None, limit.max)
    if bans.unmatched:
        yield Violation("banlist", "unmatched_bans", "warning", values=bans.unmatched)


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


def _outside(actual: Exact, low: Exact | None, high: Exact | None) -> bool:
    return (low is not None and actual < low) or (high is not None and actual > high)


def _numbers(cards: Iterable[Card], field: str) -> list[Exact]:
    return [exact(number) for card in cards if (number := card.number(field)) is not None]


def _plain(number: Exact | None) -> Number | None:
    if number is None:
        return None
    return int(number) if number.denominator == 1 else float(number)
