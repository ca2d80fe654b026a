"""Which printing of its card a row is."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from cardbase.spreadsheets.planning.rows import CardRow, Values
from rules import Printing

_EVERYTHING = ("edition", "number", "rarity", "artist", "flavor", "art", "image", "copies")


def printing_values(printing: Printing) -> Values:
    """A printing as a row would give it."""
    texts = {"id": printing.key, "art": printing.art, "image": printing.image}
    own: Values = {name: text or None for name, text in texts.items()}
    return {**printing.values, **own, "copies": printing.copies}


def group_rows(rows: Sequence[CardRow]) -> list[list[CardRow]]:
    """The rows of each printing: those with one id, or without one and alike in every way."""
    if len(rows) == 1:
        return [list(rows)]
    groups: dict[Hashable, list[CardRow]] = {}
    for row in rows:
        key = (row.edition or "", row.key) if row.key else frozenset(row.printing.items())
        groups.setdefault(key, []).append(row)
    return list(groups.values())


def pair_printings(
    wanted: Sequence[Values], known: Sequence[Printing], *, add_only: bool
) -> dict[int, Printing]:
    """By place in `wanted`, the printing that each one is. The closest likeness is tried first."""
    pairs: dict[int, Printing] = {}
    free = {printing: printing_values(printing) for printing in known}
    steps = [("edition", "id"), _EVERYTHING, ("edition", "number"), ("edition",), ()]
    for step in steps:
        if not free or len(pairs) == len(wanted):
            break
        alike = _Alike(free)
        for place, values in enumerate(wanted):
            if place in pairs or ("id" in step and not values.get("id")):
                continue
            for printing in alike.to(values, step):
                if _may_be(values, free[printing], add_only):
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
