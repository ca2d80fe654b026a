"""From the rows of a file to a deck, by the rules of a text list."""

from collections.abc import Iterator
from dataclasses import replace

import rules
from decks.files.rows import Listing, ListRow, legible, printings_of
from rules.decklist.lines import CardLine, read_card_line
from rules.decklist.reader import SUGGESTED_LINES, find_heading, is_type_heading
from rules.model.decks import merge_entries

_Found = rules.Entry | rules.UnknownLine


def resolve(
    pool: rules.CardPool, listing: Listing, *, suggest: bool = True
) -> tuple[rules.Deck, list[rules.Problem]]:
    if len(listing.rows) > pool.limits.decklist_lines:
        raise listing.rows[pool.limits.decklist_lines].refuse(
            "decklist_too_long", limit=pool.limits.decklist_lines
        )
    resolver = _Resolver(pool, SUGGESTED_LINES if suggest else 0)
    for row in listing.rows:
        resolver.take(replace(row, name=row.name.encode(errors="replace").decode()))
    deck = rules.Deck(
        merge_entries(resolver.entries), tuple(resolver.unknown), legible(listing.title)
    )
    return deck, [*listing.notices, *resolver.strange_zones.values()]


class _Resolver:
    def __init__(self, pool: rules.CardPool, suggested_lines: int) -> None:
        self.pool = pool
        self.suggested_lines = suggested_lines
        self.entries: list[rules.Entry] = []
        self.unknown: list[rules.UnknownLine] = []
        self.strange_zones: dict[str, rules.Problem] = {}
        self.total = 0

    def take(self, row: ListRow) -> None:
        found = self._read(row)
        self.total += found.count
        if self.total > self.pool.limits.decklist_cards:
            text = row.name if row.unknown else f"{row.count} {row.name}"
            raise row.refuse("too_many_cards", limit=self.pool.limits.decklist_cards, text=text)
        if isinstance(found, rules.Entry):
            self.entries.append(found)
        else:
            self.unknown.append(found)

    def _read(self, row: ListRow) -> _Found:
        zone = find_heading(self.pool.game, row.zone)
        zone_id = zone.id if zone else ""
        # A line that was kept as unknown may name a card by now.
        line = read_card_line(self.pool, row.name) if row.unknown else self._find(row)
        count = row.count if line.count is None else line.count
        text = row.name if row.unknown else self._as_line(row)
        if row.zone and not zone and not is_type_heading(self.pool, row.zone):
            # Such cards, a maybeboard's for one, must not quietly join the deck.
            name = legible(row.zone)
            self.strange_zones[name] = rules.Problem("list_strange_zone", {"name": name})
            reason, text = "no_such_card", f"{text} / {name}"
        elif count < 1:
            reason = "bad_count"
        elif len(line.cards) != 1:
            reason = "ambiguous" if line.cards else "no_such_card"
        elif row.unknown == "maybe_title":
            reason = row.unknown
        else:
            card = line.cards[0]
            return rules.Entry(zone_id or self.pool.zone_for(card), card, count, line.printing)
        suggestions = tuple(self._suggest(line))
        return rules.UnknownLine(
            row.line, legible(text), reason, suggestions, zone_id, max(count, 1)
        )

    def _find(self, row: ListRow) -> CardLine:
        line = CardLine(self.pool.names.find(row.name, loosely=False), row.name)
        if not line.cards:
            # With the count in front, no part of the name can be taken for one.
            line = read_card_line(self.pool, f"1× {row.name}")
        found = printings_of(self.pool, line.cards, row)
        if len({card for card, _ in found}) == 1:
            return CardLine([found[0][0]], line.name, None, found[0][1])
        return replace(line, count=None)

    def _as_line(self, row: ListRow) -> str:
        """`7 Sisters` may be a card where `Sisters` is none."""
        plain = f"{row.count} {row.name}"
        return f"{row.count}x {row.name}" if self.pool.names.find(plain, loosely=False) else plain

    def _suggest(self, line: CardLine) -> Iterator[str]:
        if len(self.unknown) < self.suggested_lines:
            names = self.pool.names
            yield from map(names.label, line.cards or names.suggest(line.name))
