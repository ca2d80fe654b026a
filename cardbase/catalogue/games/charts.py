"""Counts of cards as bar charts, for the template `catalogue/chart.html`."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from cardbase.catalogue.wording import labels
from rules import Field, Game
from rules.model.fields import Value, is_number
from rules.query.nodes import Compare

MOST_COLUMNS = 10


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    percent: int  # Of the chart's longest bar.
    query: str  # Finds the cards that the bar counts.
    hex: str = ""


@dataclass(frozen=True)
class Chart:
    id: str
    title: str
    bars: list[Bar]
    average: float | None = None
    left_out: int = 0  # How many rarer terms have no bar.


def number_chart(field: Field, counts: Mapping[Value, int]) -> Chart | None:
    """Numbers in order, then symbols. None when there are no numbers."""
    numbers: Counter[float] = Counter({v: n for v, n in counts.items() if is_number(v)})
    if not numbers:
        return None
    steps = _steps(numbers)
    heights = [0] * len(steps)
    for number, count in numbers.items():
        heights[bisect_right(steps, number) - 1] += count
    columns = [(str(step), Compare(field.name, "=", (step,))) for step in steps]
    if max(numbers) > steps[-1]:
        columns[-1] = (f"{steps[-1]}+", Compare(field.name, ">=", (steps[-1],)))
    for symbol in filter(counts.get, field.symbols):
        columns.append((symbol, Compare(field.name, "=", (symbol,))))
        heights.append(counts[symbol])
    bars = [
        Bar(label, count, 100 * count // max(heights), str(query))
        for (label, query), count in zip(columns, heights, strict=True)
    ]
    average = sum(number * count for number, count in numbers.items()) / numbers.total()
    return Chart("curve", labels.field_label(field), bars, average)


def term_chart(
    game: Game, name: str, counts: Mapping[Value, int], limit: int | None = None
) -> Chart | None:
    """The commonest terms first. None when there are no terms."""
    most, bars = max(counts.values(), default=0), []
    for value, count in Counter(counts).most_common(limit):
        term = game.terms[name].find(str(value))
        label = labels.term_label(game, name, str(value))
        query = str(Compare(name, ":", (str(value),)))
        bars.append(Bar(label, count, 100 * count // most, query, term.hex if term else ""))
    title = labels.field_label(game.fields[name])
    return Chart(name, title, bars, left_out=len(counts) - len(bars)) if bars else None


def _steps(counts: Counter[float]) -> Sequence[float]:
    """Small whole costs get a column each, so that gaps show. Others get one where they occur."""
    costs, usual = sorted(counts), median(counts.elements())
    if costs[0] >= 0 and usual < MOST_COLUMNS and all(cost % 1 == 0 for cost in costs):
        return range(min(int(costs[0]), 1), int(costs[-1]) + 1)[:MOST_COLUMNS]
    return costs[:MOST_COLUMNS]
