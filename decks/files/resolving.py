"""From the rows of a file to a deck, by the rules of a text list."""

from collections.abc import Iterator
from dataclasses import replace

import rules
from decks.files.rows import Listing, ListRow, legible, legible_lines, printings_of, with_entries
from rules.decklist.kinds import is_total
from rules.decklist.lines import CardLine, read_card_line
from rules.decklist.reader import SUGGESTED_LINES, is_type_heading
from rules.decklist.zones import find_heading, find_zone_id

_Found = rules.Entry | rules.UnknownLine


def resolve(pool: rules.CardPool, listing: Listing, *, suggest: bool = True) -> rules.Deck:
    if len(listing.rows) > pool.limits.decklist_lines:
        raise listing.rows[pool.limits.decklist_lines].refuse(
            "decklist_too_long", limit=pool.limits.decklist_lines
        )
    resolver = _Resolver(pool, SUGGESTED_LINES if suggest else 0)
    for row in listing.rows:
        resolver.take(replace(row, name=row.name.encode(errors="replace").decode()))
    notices = [*listing.notices, *resolver.strange_zones.values(), *resolver.remarks]
    format = pool.game.find_format(name := legible(listing.format))
    if name and not format:
        notices.append(rules.Problem("passed_format", {"name": name}))
    deck = rules.Deck(
        unknown=tuple(resolver.unknown),
        title=legible(listing.title),
        format=format.id if format else "",
        notes=legible_lines(listing.notes),
        notices=tuple(notices),
    )
    return with_entries(deck, resolver.entries)


class _Resolver:
    def __init__(self, pool: rules.CardPool, suggested_lines: int) -> None:
        self.pool = pool
        self.suggested_lines = suggested_lines
        self.entries: list[rules.Entry] = []
        self.unknown: list[rules.UnknownLine] = []
        self.strange_zones: dict[str, rules.Problem] = {}
        self.remarks: list[rules.Problem] = []
        self.total = 0

    def take(self, row: ListRow) -> None:
        found = self._read(row)
        if isinstance(found, rules.UnknownLine) and self._sums_up(row):
            self.remarks += row.refuse("passed_total", text=found.text).problems
            return
        self.total += found.count
        if self.total > self.pool.limits.decklist_cards:
            text = row.name if row.unknown else f"{row.count} {row.name}"
            raise row.refuse("too_many_cards", limit=self.pool.limits.decklist_cards, text=text)
        if isinstance(found, rules.Entry):
            self.entries.append(found)
        else:
            self.unknown.append(found)

    def _sums_up(self, row: ListRow) -> bool:
        """A spreadsheet's row that adds up the counts above it."""
        return row.count == self.total and is_total(rules.fold(f"{row.name} {row.count}"))

    def _read(self, row: ListRow) -> _Found:
        zone = find_heading(self.pool.game, row.zone)
        # A line that was kept as unknown may name a card by now.
        line = read_card_line(self.pool, row.name) if row.unknown else self._find(row)
        zone_id = zone.id if zone else find_zone_id(self.pool.game, row.zone)
        count = row.count if line.count is None else line.count
        text = row.name if row.unknown else self._as_line(row)
        if row.zone and not zone_id and not is_type_heading(self.pool, row.zone):
            # Such cards must not quietly join the deck.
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
            if line.passed:
                text = legible(" ".join(line.passed))
                self.remarks += row.refuse("passed_remark", text=text, name=card.name).problems
            zone_id = line.zone or zone_id or self.pool.zone_for(card)
            return rules.Entry(zone_id, card, count, line.printing)
        suggestions = tuple(self._suggest(line, row))
        return rules.UnknownLine(
            row.line, legible(text), reason, suggestions, zone_id, max(count, 1)
        )

    def _find(self, row: ListRow) -> CardLine:
        names = self.pool.names
        cards = [] if row.name == row.id else names.find(row.name, loosely=False)
        if not cards and (found := names.find_id(row.name)):
            return _one_of(found, CardLine(list(dict(found)), row.name))
        # With the count in front, no part of the name can be taken for one.
        line = CardLine(cards, row.name) if cards else read_card_line(self.pool, f"1× {row.name}")
        # An id beside a name only chooses among the cards of that name.
        by_id = [each for each in names.find_id(row.id) if each[0] in line.cards] if row.id else []
        return _one_of(by_id or printings_of(self.pool, line.cards, row), replace(line, count=None))

    def _as_line(self, row: ListRow) -> str:
        """`7 Sisters` may be a card where `Sisters` is none."""
        plain = f"{row.count} {row.name}"
        return f"{row.count}x {row.name}" if self.pool.names.find(plain, loosely=False) else plain

    def _suggest(self, line: CardLine, row: ListRow) -> Iterator[str]:
        if len(self.unknown) < self.suggested_lines:
            names = self.pool.names
            by_id = [card for card, _ in names.find_id(row.id)] if row.id else []
            cards = line.cards or dict.fromkeys(by_id + names.suggest(line.name))
            yield from map(names.label, cards)


def _one_of(found: list[tuple[rules.Card, rules.Printing]], otherwise: CardLine) -> CardLine:
    """The first of these printings, if they are all of one card."""
    if len(dict(found)) != 1:
        return otherwise
    return replace(otherwise, cards=[found[0][0]], printing=found[0][1])
