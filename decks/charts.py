"""How a deck's copies spread over costs, colours and types."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from cardbase.catalogue.wording import labels
from decks.grouping import cost_field
from rules import Entry, Field, Game

MOST_COLUMNS = 10


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    percent: int  # Of the chart's longest bar.
    hex: str = ""


@dataclass(frozen=True)
class Chart:
    id: str
    title: str
    bars: list[Bar]
    average: float | None = None


def charts_of(game: Game, entries: Sequence[Entry]) -> list[Chart]:
    """Only those that have something to show."""
    cost = cost_field(game)
    curve = _curve(cost, entries) if cost else None
    return list(
        filter(None, [curve, _tally(game, "color", entries), _tally(game, "type", entries)])
    )


def _curve(field: Field, entries: Sequence[Entry]) -> Chart | None:
    copies: Counter[float] = Counter()
    for entry in entries:
        if (cost := entry.card.number(field.name)) is not None:
            copies[cost] += entry.count
    if not copies:
        return None
    steps = _steps(copies)
    counts = [0] * len(steps)
    for cost, count in copies.items():
        counts[bisect_right(steps, cost) - 1] += count
    names = list(map(str, steps))
    if max(copies) > steps[-1]:
        names[-1] += "+"
    bars = [Bar(name, n, 100 * n // max(counts)) for name, n in zip(names, counts, strict=True)]
    average = sum(cost * count for cost, count in copies.items()) / copies.total()
    return Chart("curve", labels.field_label(field), bars, average)


def _steps(copies: Counter[float]) -> Sequence[float]:
    """Small whole costs get a column each, so that gaps show. Others get one where they occur."""
    costs, usual = sorted(copies), median(copies.elements())
    if costs[0] >= 0 and usual < MOST_COLUMNS and all(cost % 1 == 0 for cost in costs):
        return range(min(int(costs[0]), 1), int(costs[-1]) + 1)[:MOST_COLUMNS]
    return costs[:MOST_COLUMNS]


def _tally(game: Game, name: str, entries: Sequence[Entry]) -> Chart | None:
    copies: Counter[str] = Counter()
    for entry in entries:
        for value in entry.card.terms(name):
            copies[value] += entry.count
    most, bars = max(copies.values(), default=0), []
    for value, count in copies.most_common():
        term = game.terms[name].find(value)
        label = labels.term_label(game, name, value)
        bars.append(Bar(label, count, 100 * count // most, term.hex if term else ""))
    return Chart(name, labels.field_label(game.fields[name]), bars) if bars else None
