"""Which columns tell apart the cards that share a name."""

from collections import Counter
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import combinations

from rules.folding import fold

_MOST_LABEL_VALUES = 20
_LONGEST_LABEL = 20
_MOST_COMBINED = 2
_MOST_TRIED = 12

Row = Mapping[str, Hashable]  # Comparable cells, by header.


def namesake_lines(names: Sequence[str]) -> list[int]:
    """Give the places of the rows whose name another row has too."""
    folded = list(map(fold, names))
    uses = Counter(folded)
    return [line for line, name in enumerate(folded) if name and uses[name] > 1]


def count_cards(rows: Sequence[Row], headers: Collection[str]) -> int:
    return len({tuple(row[header] for header in headers) for row in rows})


def telling_columns(
    rows: Sequence[Row], given: Sequence[str], candidates: Sequence[str], cards: int
) -> Sequence[str]:
    """Give the fewest candidates that, with the given columns, tell all the cards apart.

    Give none if no few do: then edition and number tell them apart.
    """
    told = count_cards(rows, given)
    helpful = [header for header in candidates if count_cards(rows, [*given, header]) > told]
    labels = [header for header in helpful if _make_good_labels({row[header] for row in rows})]
    for size in range(1, _MOST_COMBINED + 1) if told < cards else ():
        for chosen in combinations(labels[:_MOST_TRIED], size):
            if count_cards(rows, [*given, *chosen]) == cards:
                return chosen
    return ()


def _make_good_labels(values: set[Hashable]) -> bool:
    """These values will follow a card's name in every decklist."""
    labels = ("/".join(each) if isinstance(each, frozenset) else str(each) for each in values)
    return len(values) <= _MOST_LABEL_VALUES and max(map(len, labels)) <= _LONGEST_LABEL
