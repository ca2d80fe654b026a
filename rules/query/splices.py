"""Cards taken out of an index and others put in, as an edit to lists that go by position."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from rules.model.cards import Card

_Item = TypeVar("_Item")
_MANY = 1_000  # From here on it pays to work out the new order once, for all columns.


class Splice:
    def __init__(self, size: int, gone: list[int], come: list[int], cards: list[Card]) -> None:
        self.size = size  # Before.
        self.gone = gone  # Positions before, in order.
        self.come = come  # Positions afterwards, in order.
        self.cards = cards  # Those that come.
        self.shifts = gone != come  # Whether a card that stays may get another position.

    def of_items(self, before: Sequence[_Item], coming: Sequence[_Item]) -> list[_Item]:
        """Edit a list that has an item for each card. `coming` has one for each of `cards`."""
        if len(self.gone) + len(self.come) < _MANY:
            return _edited(before, self.gone, self.come, coming)
        return list(map([*before, *coming].__getitem__, self._sources))

    def of_positions(self, before: list[int]) -> list[int]:
        """Where these cards are afterwards, without those that go."""
        return [after for after in map(self._moved.__getitem__, before) if after >= 0]

    @cached_property
    def _sources(self) -> list[int]:
        """By position afterwards, the position before. Those that come count on from the end."""
        coming = range(self.size, self.size + len(self.come))
        return _edited(range(self.size), self.gone, self.come, coming)

    @cached_property
    def _moved(self) -> list[int]:
        """By position before, the position afterwards, or -1."""
        after = range(self.size - len(self.gone) + len(self.come))
        return _edited(after, self.come, self.gone, [-1] * len(self.gone))


def _edited(
    before: Sequence[_Item], gone: list[int], come: list[int], coming: Sequence[_Item]
) -> list[_Item]:
    """Copy run by run. Each `insert` would move all that follows it."""
    staying: list[_Item] = []
    for last, following in pairwise([-1, *gone, len(before)]):
        staying += before[last + 1 : following]
    items: list[_Item] = []
    start = 0
    for earlier, (position, item) in enumerate(zip(come, coming, strict=True)):
        items += staying[start : (start := position - earlier)]
        items.append(item)
    return items + staying[start:]
