"""What a designer may want to know about a set of cards. Retired cards are left out."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from rules.model.cards import Card
from rules.model.fields import Number
from rules.model.notes import Check, Curve
from rules.pool import CardPool
from rules.query.nodes import AllOf, Compare, Node, Not, Query


@dataclass(frozen=True)
class CheckResult:
    check: Check
    checked: int
    failing: Sequence[Card]
    query: Query  # Finds the failing cards.


@dataclass(frozen=True)
class Step:
    """The cards at one value of the curve's `by`."""

    at: int
    expected: float
    count: int
    average: float | None
    query: Query


@dataclass(frozen=True)
class Outlier:
    card: Card
    at: int
    value: Number
    expected: float

    @property
    def distance(self) -> float:
        # Rounded, or 1.1 would be more than 0.1 from 1.
        return round(abs(self.value - self.expected), 9)


@dataclass(frozen=True)
class Stray:
    """A card with none of the colours that its tribe belongs to."""

    card: Card
    tribe: str
    homes: tuple[str, ...]


@dataclass(frozen=True)
class Findings:
    checks: list[CheckResult]
    steps: list[Step]
    outliers: list[Outlier]  # The furthest first.
    strays: list[Stray]
    unused_keywords: list[str]
    twins: list[list[Card]]  # Groups of cards that differ only in name.

    @property
    def failed_checks(self) -> list[CheckResult]:
        return [result for result in self.checks if result.failing]


def lint(pool: CardPool) -> Findings:
    game, cards = pool.game, pool.search()
    steps, outliers = _measure(pool, game.curve) if game.curve else ([], [])
    used = cards.counts("keyword")
    return Findings(
        checks=[run_check(pool, check) for check in game.checks],
        steps=steps,
        outliers=sorted(outliers, key=lambda outlier: -outlier.distance),
        strays=list(_strays(pool)),
        unused_keywords=[term.name for term in game.terms["keyword"] if term.name not in used],
        twins=_twins(list(cards)),
    )


def _narrowed(query: Query, *conditions: Node) -> Query:
    given = query.root.parts if isinstance(query.root, AllOf) else (query.root,)
    return Query(AllOf((*given, *conditions)))


def _current(pool: CardPool, query: Query) -> list[Card]:
    # A search lets retired cards in when its query mentions them.
    return [card for card in pool.search(query) if not card.retired]


def run_check(pool: CardPool, check: Check) -> CheckResult:
    wanted = check.require.root
    query = _narrowed(check.cards, wanted.part if isinstance(wanted, Not) else Not(wanted))
    return CheckResult(check, len(_current(pool, check.cards)), _current(pool, query), query)


def _measure(pool: CardPool, curve: Curve) -> tuple[list[Step], list[Outlier]]:
    steps, outliers = [], []
    for at, expected in curve.expected.items():
        query = _narrowed(curve.cards, Compare(curve.by, "=", (at,)))
        cards = _current(pool, query)
        values = {card: value for card in cards if (value := card.number(curve.of)) is not None}
        if len(values) < len(cards):  # The search has to leave out blanks and symbols too.
            query = _narrowed(query, Compare(curve.of, ">=", (min(values.values(), default=0),)))
        average = fmean(values.values()) if values else None
        steps.append(Step(at, expected, len(values), average, query))
        candidates = (Outlier(card, at, value, expected) for card, value in values.items())
        outliers += [each for each in candidates if each.distance > curve.tolerance]
    return steps, outliers


def _strays(pool: CardPool) -> Iterator[Stray]:
    homes: defaultdict[str, list[str]] = defaultdict(list)
    for color in pool.game.terms["color"]:
        for tribe in color.tribes:
            homes[tribe].append(color.name)
    for card in pool.search() if homes else ():
        colors = set(card.terms("color"))
        for tribe in card.terms("tribe"):
            if colors and tribe in homes and colors.isdisjoint(homes[tribe]):
                yield Stray(card, tribe, tuple(homes[tribe]))


def _twins(cards: list[Card]) -> list[list[Card]]:
    by_stats: defaultdict[Hashable, list[Card]] = defaultdict(list)
    for card in cards:
        if card.values:
            by_stats[_all_but_text(card)].append(card)
    groups = (group for alike in by_stats.values() if alike[1:] for group in _by_text(alike))
    return sorted((group for group in groups if group[1:]), key=len, reverse=True)


def _all_but_text(card: Card) -> Hashable:
    return frozenset(
        (name, frozenset(value) if isinstance(value, tuple) else value)
        for name, value in card.values.items()
        if name != "text"
    )


def _by_text(cards: list[Card]) -> list[list[Card]]:
    """Texts match as they are written, or else once each card's own name is taken out."""
    texts = [str(card.values.get("text", "")) for card in cards]
    uses = Counter(texts)
    groups: defaultdict[Hashable, list[Card]] = defaultdict(list)
    for card, text in zip(cards, texts, strict=True):
        groups[text if uses[text] > 1 else tuple(text.split(card.name))].append(card)
    return list(groups.values())
