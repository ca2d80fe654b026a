"""How many copies of each card somebody owns, as queries ask about it."""

import operator
from collections.abc import Mapping
from weakref import WeakKeyDictionary

from rules.query import bitsets
from rules.query.index import CardIndex
from rules.query.nodes import Owned

_TESTS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MOST_REMEMBERED = 16


class Holdings:
    """Never changes once made, so that it can keep what it works out for an index."""

    def __init__(self, counts: Mapping[int, int]) -> None:
        self.counts = counts  # By a card's id.
        self._found: WeakKeyDictionary[CardIndex, dict[Owned, int]] = WeakKeyDictionary()

    def select(self, index: CardIndex, node: Owned) -> int:
        found = self._found.setdefault(index, {})
        if (bits := found.get(node)) is None:
            test, owned = _TESTS[node.op], self.counts.get
            bits = bitsets.from_flags(
                bytes([test(owned(c.id, 0), node.count) for c in index.cards])
            )
            if len(found) < _MOST_REMEMBERED:
                found[node] = bits
        return bits


NO_HOLDINGS = Holdings({})
