"""A few cards taken out of an index and a few put in, as an edit to lists that go by position."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from rules.model.cards import Card

_Item = TypeVar("_Item")


class Splice:
    def __init__(self, size: int, gone: list[int], come: list[int], cards: list[Card]) -> None:
        self.size = size  # Before.
        self.gone = gone  # Positions before, in order.
        self.come = come  # Positions afterwards, in order.
        self.cards = cards  # Those that come.
        self.shifts = gone != come  # Whether a card that stays may get another position.

    def of_items(self, before: Sequence[_Item], coming: Sequence[_Item]) -> list[_Item]:
        """Edit a list that has an item for each card. `coming` has one for each of `cards`."""
        items = list(before)
        for position in reversed(self.gone):
            del items[position]
        for position, item in zip(self.come, coming, strict=True):
            items.insert(position, item)
        return items

    def of_positions(self, before: list[int]) -> list[int]:
        """Where these cards are afterwards, without those that go."""
        return [after for after in map(self._moved.__getitem__, before) if after >= 0]

    @cached_property
    def _moved(self) -> list[int]:
        """By position before, the position afterwards, or -1."""
        moved = list(range(self.size - len(self.gone) + len(self.come)))
        for position in reversed(self.come):
            del moved[position]
        for position in self.gone:
            moved.insert(position, -1)
        return moved
