"""What a format's decks usually hold. Repair aims for it, and no verdict depends on it."""

from dataclasses import dataclass

from rules.query.nodes import Query


@dataclass(frozen=True)
class Aim:
    """How much of the main zone should match a query."""

    cards: Query
    amount: float  # Copies, or a percentage.
    is_share: bool = False

    def copies_of(self, size: int) -> int:
        return round(self.amount * size / 100 if self.is_share else self.amount)
