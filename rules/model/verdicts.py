"""What the checker says about a deck, as data."""

from dataclasses import dataclass
from datetime import date

from rules.model.cards import Card
from rules.model.decks import CONSIDERING, UnknownLine
from rules.model.fields import Number, Value

WRONG_ZONE = "wrong-zone"  # The id under which a zone with `only` refuses a card.


@dataclass(frozen=True)
class Violation:
    rule: str
    # The rule's demand, or "banned", "limited", "unmatched_bans", "stale_zone", "wrong_zone",
    # "retired" or "bad_allowance".
    code: str
    severity: str = "error"
    cards: tuple[Card, ...] = ()
    actual: Number | None = None
    min: Number | None = None
    max: Number | None = None
    # A `per` group's value, the values that most cards `share`, unmatched names, a zone, the
    # allowances that are overfull, or the line of one that cannot be read.
    values: tuple[Value, ...] = ()


@dataclass(frozen=True)
class RuleState:
    """Where a deck stands with one rule, as in "38 of 40"."""

    rule: str
    status: str  # "met", "broken", "waiting" for a zone, or "idle" by a condition or the day.
    actual: Number | None = None
    min: Number | None = None
    max: Number | None = None


@dataclass(frozen=True)
class Verdict:
    format: str
    on: date
    violations: tuple[Violation, ...]
    states: tuple[RuleState, ...]
    unknown: tuple[UnknownLine, ...]

    @property
    def errors(self) -> tuple[Violation, ...]:
        return tuple(each for each in self.violations if each.severity == "error")

    @property
    def warnings(self) -> tuple[Violation, ...]:
        return tuple(each for each in self.violations if each.severity == "warning")

    @property
    def legal(self) -> bool:
        return not self.errors and all(line.zone == CONSIDERING for line in self.unknown)
