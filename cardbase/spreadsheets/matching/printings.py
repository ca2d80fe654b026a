"""Which printing of its card a row is."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from cardbase.spreadsheets.card_rows.cells import MOST_COPIES
from cardbase.spreadsheets.card_rows.rows import CardRow, Values
from rules import Printing


def printing_values(printing: Printing) -> Values:
    """A printing as a row would give it."""
    texts = {"id": printing.key, "art": printing.art, "image": printing.image}
    own: Values = {name: text or None for name, text in texts.items()}
    return {**printing.values, **own, "copies": printing.copies}


def group_rows(rows: Sequence[CardRow], *, alike_too: bool) -> list[list[CardRow]]:
    """Give the rows of each printing: those with one id, or without one and alike in every way."""
    groups: dict[Hashable, list[CardRow]] = {}
    for row in rows:
        alike = frozenset(row.printing.items()) if alike_too and rows[1:] else row
        groups.setdefault((row.edition or "", row.key) if row.key else alike, []).append(row)
    return list(groups.values())


def group_repeats(rows: Sequence[CardRow]) -> list[list[CardRow]]:
    """Each row is a printing. One that repeats the row above it, and has no count, is a copy."""
    groups = [[rows[0]]]
    for above, row in pairwise(rows):
        repeats = row.place == above.place + 1 and "copies" not in row.printing
        if repeats and _cells(row) == _cells(above) and len(groups[-1]) < MOST_COPIES:
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _cells(row: CardRow) -> object:
    return row.name, row.card, row.printing, row.written


def pair_printings(
    wanted: Sequence[Values], known: Sequence[Printing], *, add_only: bool, by_id: bool = True
) -> dict[int, Printing]:
    """Give the printing that each of `wanted` is, by place. The closest likeness is tried first."""
    pairs: dict[int, Printing] = {}
    if not known:
        return pairs
    free = {printing: printing_values(printing) for printing in known}
    everything = tuple(dict.fromkeys(n for values in wanted for n in values if n != "id"))
    steps = [("edition", "id"), everything, ("edition", "number"), ("edition",), ()]
    for step in steps if by_id else steps[1:]:
        if not free or len(pairs) == len(wanted):
            break
        alike = _Alike(free)
        for place, values in enumerate(wanted):
            if place in pairs or ("id" in step and not values.get("id")):
                continue
            for printing in alike.to(values, step):
                if _may_be(values if by_id else values | {"id": None}, free[printing], add_only):
                    pairs[place] = printing
                    del free[printing]
                    break
    return pairs


def _may_be(values: Values, known: Values, add_only: bool) -> bool:
    """A blank can be filled or erased, but another id or edition is another printing."""
    same_id = values.get("id") and values["id"] == known["id"]
    telling = ("id", "edition", "number") if add_only and not same_id else ("id", "edition")
    return not any(values.get(n) and known.get(n) and values[n] != known[n] for n in telling)


class _Alike:
    """Finds the free printings that agree with a row in some fields, without trying them all."""

    def __init__(self, free: dict[Printing, Values]) -> None:
        self._free = free
        self._indexes: dict[tuple[str, ...], dict[Hashable, list[Printing]]] = {}

    def to(self, values: Values, step: tuple[str, ...]) -> Iterator[Printing]:
        fields = tuple(name for name in step if name in values)
        if fields not in self._indexes:
            index = self._indexes[fields] = defaultdict(list)
            for printing, known in self._free.items():
                index[tuple(map(known.get, fields))].append(printing)
        found = self._indexes[fields][tuple(map(values.get, fields))]
        return (printing for printing in found if printing in self._free)
