"""One field's values over all cards, arranged for the questions that queries ask of it."""

import operator
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, reduce
from heapq import heappushpop
from itertools import chain, compress, islice, repeat
from typing import Self

from rules.folding import fold
from rules.model.cards import Card
from rules.model.fields import Number, Value, is_number
from rules.query import bitsets
from rules.query.splices import Splice

# A bitset costs a bit for every card in the game, so only this many values get one.
# Rarer values keep a list of positions.
_BITSETS_PER_FIELD = 1024
_SCANS_KEPT = 256
# Tallying one card takes about as long as counting this many cards in one value's bitset.
_CARDS_PER_STEP = 10_000
_COMPARISONS: dict[str, Callable[[Number, Number], bool]] = {
    ":": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

_Row = tuple[Value, ...]


class ValueColumn:
    """Terms, numbers and flags, looked up by value."""

    def __init__(
        self, rows: list[_Row], postings: Mapping[Value, list[int]], known: Mapping[Value, int]
    ) -> None:
        """`known` has those of the values' bitsets that need not be worked out."""
        self.size = len(rows)
        self.rows = rows
        # The commonest first, then as the cards bring them. 1 and 1.0 go by the first spelling.
        places = sorted(
            (-len(found), found[0], rows[found[0]].index(value), found)
            for value, found in postings.items()
            if found
        )
        self.postings = {rows[first][place]: found for _, first, place, found in places}
        self._bitsets = {
            value: known.get(value) or bitsets.from_positions(found, self.size)
            for value, found in islice(self.postings.items(), _BITSETS_PER_FIELD)
        }
        self._longer_than: dict[int, int] = {}

    @classmethod
    def of(cls, cards: Sequence[Card], field: str) -> Self:
        rows = [card.each(field) for card in cards]
        postings: defaultdict[Value, list[int]] = defaultdict(list)
        for position, values in enumerate(rows):
            for value in values:
                postings[value].append(position)
        return cls(rows, postings, {})

    def spliced(self, splice: Splice, field: str) -> "ValueColumn":
        going, coming = [self.rows[p] for p in splice.gone], [c.each(field) for c in splice.cards]
        moved = {*chain(*going, *coming), *(self.postings if splice.shifts else ())}
        postings = self.postings | {v: splice.of_positions(self.postings.get(v, [])) for v in moved}
        for position, values in zip(splice.come, coming, strict=True):
            for value in values:
                postings[value].append(position)
        for value in moved:
            postings[value].sort()
        known = {value: bits for value, bits in self._bitsets.items() if value not in moved}
        return ValueColumn(splice.of_items(self.rows, coming), postings, known)

    def any_of(self, values: Iterable[Value]) -> int:
        bits = 0
        rare = []
        for value in values:
            if value in self._bitsets:
                bits |= self._bitsets[value]
            elif value in self.postings:
                rare.append(self.postings[value])
        return bits | bitsets.from_positions(chain.from_iterable(rare), self.size) if rare else bits

    def all_of(self, values: Iterable[Value], within: int) -> int:
        return reduce(operator.and_, (self.any_of([value]) for value in values), within)

    def none_but(self, values: Collection[Value], within: int) -> int:
        if len(self.postings) <= _BITSETS_PER_FIELD:
            return within & ~self.any_of(value for value in self.postings if value not in values)
        allowed = set(values)
        candidates = bitsets.to_positions(within & self.any_of(values), self.size)
        passing = (position for position in candidates if allowed.issuperset(self.rows[position]))
        return bitsets.from_positions(passing, self.size) | within & ~self.more_than(0)

    def more_than(self, count: int) -> int:
        """The cards that have more than `count` values."""
        if count not in self._longer_than:
            flags = bytes(len(values) > count for values in self.rows)
            self._longer_than[count] = bitsets.from_flags(flags)
        return self._longer_than[count]

    @cached_property
    def numbers(self) -> list[Number]:
        return sorted(value for value in self.postings if is_number(value))

    def compare(self, op: str, number: Number) -> int:
        first, last = bisect_left(self.numbers, number), bisect_right(self.numbers, number)
        start = {"<": 0, "<=": 0, ">": last}.get(op, first)
        stop = {">": None, ">=": None, "<": first}.get(op, last)
        return self.any_of(self.numbers[start:stop])

    def compare_with(self, op: str, other: "ValueColumn", within: int) -> int:
        if len(other.postings) * len(self.postings) <= _BITSETS_PER_FIELD:
            each = (other.any_of([number]) & self.compare(op, number) for number in other.numbers)
            return within & reduce(operator.or_, each, 0)
        holds = _COMPARISONS[op]
        passing = (
            position
            for position in bitsets.to_positions(within, self.size)
            for left in self.rows[position]
            for right in other.rows[position]
            if is_number(left) and is_number(right) and holds(left, right)
        )
        return bitsets.from_positions(passing, self.size)

    def counts(
        self, within: int, positions: Callable[[], list[int]], limit: int | None = None
    ) -> dict[Value, int]:
        """How many of these cards have each value, the commonest first. `positions` lists them."""
        few = within.bit_count() * _CARDS_PER_STEP < len(self.postings) * self.size
        counts = None if few else self._count_by_value(within, limit)
        if counts is None:
            rows = map(self.rows.__getitem__, positions())
            counts = Counter(chain.from_iterable(rows))
        return {value: count for value, count in counts.most_common(limit) if count}

    def _count_by_value(self, within: int, limit: int | None) -> Counter[Value] | None:
        """None if the answer depends on values that have no bitset."""
        counts: dict[Value, int] = {}
        highest = [0] * (limit or 0)
        for value, positions in self.postings.items():
            if highest and highest[0] >= len(positions):
                break  # The values come commonest first, so none of the rest can rank.
            if (bits := self._bitsets.get(value)) is None:
                return None
            counts[value] = count = (bits & within).bit_count()
            heappushpop(highest, count)
        return Counter(counts)


class TextColumn:
    """Folded text, scanned over the cards that other conditions have left."""

    def __init__(self, texts: list[str]) -> None:
        self.size = len(texts)
        self.texts = texts

    @classmethod
    def of(cls, cards: Sequence[Card], field: str, plain: Callable[[str], str]) -> Self:
        # Folded text holds no line break, so one can part the values of several printings.
        return cls(["\n".join(fold(plain(str(v))) for v in card.each(field)) for card in cards])

    def containing(self, text: str, within: int) -> int:
        needle = fold(text)
        if (known := self._scans.get(needle)) is not None:
            return within & known
        if within.bit_count() * 2 > self.size:
            return within & self._scan(needle)
        positions = bitsets.to_positions(within, self.size)
        texts = map(self.texts.__getitem__, positions)
        hits = compress(positions, map(operator.contains, texts, repeat(needle)))
        return bitsets.from_positions(hits, self.size)

    def equal_to(self, text: str, within: int) -> int:
        needle = fold(text)
        candidates = bitsets.to_positions(self.containing(text, within), self.size)
        hits = (p for p in candidates if needle in self.texts[p].split("\n"))
        return bitsets.from_positions(hits, self.size)

    def _scan(self, needle: str) -> int:
        """Read all the cards, and remember: the next page of a search asks the same."""
        found = bitsets.from_flags(bytes(map(operator.contains, self.texts, repeat(needle))))
        if len(self._scans) >= _SCANS_KEPT:
            self._scans.clear()
        self._scans[needle] = found
        return found

    @cached_property
    def _scans(self) -> dict[str, int]:
        return {}

    @cached_property
    def filled(self) -> int:
        return bitsets.from_flags(bytes(map(bool, self.texts)))
