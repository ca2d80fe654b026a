"""The parts of a rule that are more than a query or a bound."""

from dataclasses import dataclass

from rules.query.nodes import Query, ZoneRef


@dataclass(frozen=True)
class Condition:
    """A rule's `when` or `unless`: that these zones hold `min` copies or more of these cards."""

    cards: Query | None = None  # None for any card.
    zones: tuple[str, ...] = ()  # Empty for all.
    min: int = 1
    wanted: bool = True  # The rule applies while this is true (`when`), or false (`unless`).

    @property
    def zone_refs(self) -> tuple[ZoneRef, ...]:
        return self.cards.zone_refs if self.cards else ()


@dataclass(frozen=True)
class Allowance:
    """Places in a deck for copies of the cards that match."""

    cards: Query
    limit: int | None = None  # None for any number.

    def __str__(self) -> str:
        return str(self.cards) if self.limit is None else f"{self.limit} of {self.cards}"
