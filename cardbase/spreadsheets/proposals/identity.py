"""The fewest columns that tell apart the rows that share a name."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from rules.folding import fold

_MOST_LABEL_VALUES = 20
_LONGEST_LABEL = 20
_MOST_COMBINED = 3
_MOST_TRIED = 12

_Rows = set[tuple[str, ...]]  # A name, then a cell for each column.


def telling_columns(
    names: Sequence[str], columns: Mapping[str, Sequence[str]], numbers: Collection[str]
) -> list[str]:
    """Rows that agree in all of `columns` are one card. `numbers` says which hold numbers."""
    headers = list(columns)
    rows = _namesakes(names, list(columns.values()))
    plain = _count(rows, ())
    places = [place for place in range(len(headers)) if _count(rows, (place,)) > plain]
    values = {place: set(columns[headers[place]]) for place in places}
    # Words before numbers, which a designer changes daily; then the shorter list of values.
    places.sort(key=lambda place: (headers[place] in numbers, len(values[place])))
    labels = [place for place in places if _make_good_labels(values[place])]
    chosen = _fewest(rows, labels) or _fewest(rows, places) or _without_spares(rows, places)
    return [headers[place] for place in sorted(chosen)]


def _namesakes(names: Sequence[str], columns: list[Sequence[str]]) -> _Rows:
    lines: defaultdict[str, list[int]] = defaultdict(list)
    for line, name in enumerate(names):
        lines[fold(name)].append(line)
    return {
        (name, *(column[line] for column in columns))
        for name, group in lines.items()
        if name and len(group) > 1
        for line in group
    }


def _make_good_labels(values: set[str]) -> bool:
    """These values will follow a card's name in every decklist."""
    return len(values) <= _MOST_LABEL_VALUES and max(map(len, values)) <= _LONGEST_LABEL


def _count(rows: _Rows, places: Sequence[int]) -> int:
    return len({(row[0], *(row[place + 1] for place in places)) for row in rows})


def _fewest(rows: _Rows, places: list[int]) -> Sequence[int]:
    for size in range(1, _MOST_COMBINED + 1):
        for chosen in combinations(places if size == 1 else places[:_MOST_TRIED], size):
            if _count(rows, chosen) == len(rows):
                return chosen
    return ()


def _without_spares(rows: _Rows, places: list[int]) -> Sequence[int]:
    for spare in places[::-1]:
        others = [place for place in places if place != spare]
        if _count(rows, others) == len(rows):
            places = others
    return places
