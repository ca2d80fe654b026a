from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules.model.cards import Card, Printing
from rules.problems import Problem

CONSIDERING = "considering"  # In place of a zone's id, for cards that are not in the deck yet.


@dataclass(frozen=True, slots=True)
class Entry:
    zone: str
    card: Card
    count: int
    printing: Printing | None = None


@dataclass(frozen=True, slots=True)
class UnknownLine:
    """A line of a list that names no card. It stays with the deck until it is mended."""

    line: int
    text: str
    reason: str = "no_such_card"  # Or "ambiguous", "bad_count" or "maybe_title".
    suggestions: tuple[str, ...] = ()
    zone: str = ""  # Blank where the list gave none.
    count: int = 1


@dataclass(frozen=True)
class Deck:
    entries: tuple[Entry, ...] = ()
    unknown: tuple[UnknownLine, ...] = ()
    title: str = ""
    format: str = ""  # The id of the format that its list names, if it names one of the game's.
    notes: str = ""
    notices: tuple[Problem, ...] = field(default=(), compare=False)  # What its reader passed over.
    # Apart from `entries`, so that no rule, ban, hash, odds or print sees them.
    considering: tuple[Entry, ...] = ()

    @property
    def unknown_in_zones(self) -> tuple[UnknownLine, ...]:
        """The unknown lines, less those under Considering."""
        return tuple(line for line in self.unknown if line.zone != CONSIDERING)

    def size(self, zone: str | None = None) -> int:
        return sum(entry.count for entry in self.entries if zone in (None, entry.zone))


def merge_entries(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """One entry for each zone, card and printing, in order of first appearance."""
    merged: dict[tuple[str, Card, Printing | None], Entry] = {}
    for entry in entries:
        key = (entry.zone, entry.card, entry.printing)
        earlier = merged.get(key)
        merged[key] = replace(entry, count=earlier.count + entry.count) if earlier else entry
    return tuple(merged.values())
