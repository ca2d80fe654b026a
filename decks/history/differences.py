"""How two decks of one game differ, by zone and card. Printings and line order do not count."""

from collections import Counter
from dataclasses import dataclass

import rules


@dataclass(frozen=True)
class CardCounts:
    zone: str
    card: rules.Card
    before: int
    after: int

    @property
    def change(self) -> int:
        return self.after - self.before


@dataclass(frozen=True)
class Difference:
    changed: tuple[CardCounts, ...]
    same: tuple[CardCounts, ...]
    unknown_removed: tuple[str, ...]  # The texts of lines that name no card.
    unknown_added: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.changed or self.unknown_removed or self.unknown_added)

    @property
    def added(self) -> int:
        return sum(each.change for each in self.changed if each.change > 0)

    @property
    def removed(self) -> int:
        return sum(-each.change for each in self.changed if each.change < 0)

    @property
    def shared(self) -> int:
        return sum(min(each.before, each.after) for each in (*self.changed, *self.same))


def difference(before: rules.Deck, after: rules.Deck) -> Difference:
    """Cards come in order of zone id, then of name."""
    old, new = _copies(before), _copies(after)
    cards = {entry.card.id: entry.card for entry in (*before.entries, *after.entries)}
    counts = sorted(
        (CardCounts(zone, cards[id], old[zone, id], new[zone, id]) for zone, id in {*old, *new}),
        key=lambda each: (each.zone, rules.fold(each.card.name), each.card.id),
    )
    old_lines, new_lines = (Counter(line.text for line in deck.unknown) for deck in (before, after))
    return Difference(
        changed=tuple(each for each in counts if each.change),
        same=tuple(each for each in counts if not each.change),
        unknown_removed=tuple((old_lines - new_lines).elements()),
        unknown_added=tuple((new_lines - old_lines).elements()),
    )


def _copies(deck: rules.Deck) -> Counter[tuple[str, int]]:
    copies: Counter[tuple[str, int]] = Counter()
    for entry in deck.entries:
        copies[entry.zone, entry.card.id] += entry.count
    return copies
