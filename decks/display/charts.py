"""How a deck's copies spread over costs, colours and types."""

from collections import Counter
from collections.abc import Sequence

from cardbase.catalogue.games.charts import Chart, number_chart, term_chart
from rules import Entry, Game
from rules.model.fields import Value, is_number


def charts_of(game: Game, entries: Sequence[Entry]) -> list[Chart]:
    """Only those that have something to show."""
    charts = [term_chart(game, name, _copies(entries, name)) for name in ("color", "type")]
    if cost := game.cost_field:
        copies = _copies(entries, cost.name)
        charts.insert(0, number_chart(cost, {v: n for v, n in copies.items() if is_number(v)}))
    return list(filter(None, charts))


def _copies(entries: Sequence[Entry], field: str) -> Counter[Value]:
    copies: Counter[Value] = Counter()
    for entry in entries:
        for value in entry.card.each(field):
            copies[value] += entry.count
    return copies
