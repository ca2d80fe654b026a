"""The cards that a search found: counted, sorted, paged and tallied without being copied."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, islice
from typing import Any, overload

from rules.folding import fold
from rules.model.cards import Card
from rules.model.fields import Kind, Value, is_number
from rules.problems import Problem
from rules.query import bitsets
from rules.query.index import CardIndex
from rules.query.nodes import Compare, Order, Query, leaves

_DIGIT_RUNS = re.compile(r"([0-9]{1,18})")


class Results(Sequence[Card]):
    def __init__(self, index: CardIndex, query: Query, bits: int, ranking: Sequence[int]) -> None:
        self.query = query
        self._index = index
        self._bits = bits
        self._ranking = ranking

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __iter__(self) -> Iterator[Card]:
        return map(self._index.cards.__getitem__, self._positions())

    def __contains__(self, card: object) -> bool:
        position = self._index.positions.get(card) if isinstance(card, Card) else None
        return position is not None and bool(self._bits >> position & 1)

    @overload
    def __getitem__(self, place: int) -> Card: ...
    @overload
    def __getitem__(self, place: slice) -> list[Card]: ...
    def __getitem__(self, place: int | slice) -> Card | list[Card]:
        wanted = range(len(self))[place]
        if isinstance(wanted, int):
            return next(islice(self, wanted, None))
        if wanted.step != 1:
            return list(self)[place]
        return [self._index.cards[p] for p in islice(self._positions(), wanted.start, wanted.stop)]

    def counts(self, field: str, limit: int | None = None) -> dict[Value, int]:
        """How many results have each value of a terms, number or flag field, commonest first."""
        return self._index.values(field).counts(self._bits, lambda: self._found, limit)

    @property
    def notices(self) -> list[Problem]:
        """The values in the query that an open list does not hold, and so match nothing."""
        index = self._index
        return [
            Problem("no_such_term", {"field": leaf.field, "name": value}, terms.suggest(value))
            for leaf in leaves(self.query.root)
            if isinstance(leaf, Compare) and index.game.fields[leaf.field].kind is Kind.TERMS
            for terms in [index.terms(leaf.field)]
            for value in leaf.values
            if isinstance(value, str) and not terms.find(value)
        ]

    @cached_property
    def _found(self) -> list[int]:
        return bitsets.to_positions(self._bits, self._index.size)

    def _positions(self) -> Iterator[int]:
        in_order = isinstance(self._ranking, range)
        if in_order and bitsets.is_sparse(self._bits, self._index.size):
            return iter(self._found)
        flags = bitsets.to_flags(self._bits, self._index.size)
        if in_order:
            return compress(self._ranking, flags)
        return compress(self._ranking, map(flags.__getitem__, self._ranking))


def rank(index: CardIndex, orders: tuple[Order, ...]) -> Sequence[int]:
    """The position of every card, in this order. Ties go by name, and blanks come last."""
    ranking: Sequence[int] = range(index.size)
    deciding = {order.field: order for order in reversed(orders)}  # A field's first mention.
    for order in sorted(deciding.values(), key=orders.index, reverse=True):
        keys = _sort_keys(index, order.field)
        sortable = [p for p in ranking if keys[p] is not None]
        sortable.sort(key=keys.__getitem__, reverse=order.descending)
        rest = [p for p in ranking if keys[p] is None]
        rest.sort(key=lambda p: not index.cards[p].each(order.field))  # Symbols before blanks.
        ranking = sortable + rest
    return ranking


def _sort_keys(index: CardIndex, name: str) -> list[Any]:
    kind = index.game.fields[name].kind
    if name == "number":  # Collector numbers are text, but 2 comes before 10.
        return [natural_key(text) if text else None for text in index.texts(name).texts]
    if kind is Kind.TEXT:
        return [text or None for text in index.texts(name).texts]
    rows = index.values(name).rows
    if kind is Kind.TERMS:
        places = {t: place for place, t in enumerate(_terms_in_order(index, name))}
        return [sorted(places[str(value)] for value in row) or None for row in rows]
    return [row[0] if row and (is_number(row[0]) or row[0] is True) else None for row in rows]


def _terms_in_order(index: CardIndex, name: str) -> list[str]:
    """Rarities go up as the game declares them; all other terms go by the alphabet."""
    terms = index.terms(name)
    names = [term.name for term in terms]
    return names if name == "rarity" and terms.closed else sorted(names, key=fold)


def natural_key(text: str) -> list[str | int]:
    """A sort key under which runs of digits count as numbers."""
    return [int(part) if odd % 2 else part for odd, part in enumerate(_DIGIT_RUNS.split(text))]
