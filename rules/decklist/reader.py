"""A whole text list: its headings, comments and card lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.decklist.lines import CardLine, read_card_line
from rules.decklist.zones import find_heading
from rules.folding import singulars, squash, tidy
from rules.model.cards import Card
from rules.model.decks import Deck, Entry, UnknownLine, merge_entries
from rules.model.game import MAIN
from rules.pool import CardPool
from rules.problems import InputError, Problem

__all__ = ["find_heading", "is_type_heading", "read_decklist"]

_LINE_BREAK = re.compile(r"\r\n|[\r\n\u2028\u2029]")
_BULLET = re.compile(r"^(?:[-–—*+>] |[•·◦▪●‣] ?)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,2}|_)(?![A-Z]\*)([^\s*_](?:[^*]*[^\s*_])?)\1(?![\w*])")
_HEADING_END = re.compile(r" ?:? ?(?:\([0-9]+\))? ?:?$")
_TITLE_COMMENT = re.compile(r"(?:#|//) ?name ?: ?(.+)", re.IGNORECASE)
# A line that may be a title is written so. Bare, it could come back as a card.
TITLE_OR_CARD = "# Title or card: "
SUGGESTED_LINES = 50  # A near-miss search reads every name, so a list of junk gets few.
_LINES_UNDER_A_TITLE = 2


def read_decklist(pool: CardPool, text: str, *, suggest: bool = True) -> Deck:
    """Read a text list. A line that names no card is kept as an unknown line."""
    limits = pool.limits
    if len(text.encode(errors="replace")) > limits.decklist_bytes:
        raise InputError(Problem("decklist_too_large", {"limit": limits.decklist_bytes}))
    lines = _LINE_BREAK.split(text.removeprefix("\ufeff").rstrip())
    if len(lines) > limits.decklist_lines:
        raise InputError(Problem("decklist_too_long", {"limit": limits.decklist_lines}))
    reader = _Reader(pool)
    for number, line in enumerate(lines, start=1):
        reader.read(number, tidy(line))
    return reader.deck(SUGGESTED_LINES if suggest else 0)


def is_type_heading(pool: CardPool, text: str) -> bool:
    if pool.names.find(text, loosely=False):
        return False
    words = set(singulars(_HEADING_END.sub("", text, count=1))) - {""}
    types = pool.index.terms("type")
    return any(squash(spelling) in words for term in types for spelling in term.spellings)


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    zone: str
    card: CardLine
    queried: bool = False


class _Reader:
    def __init__(self, pool: CardPool) -> None:
        self.pool = pool
        self.game = pool.game
        self.zone = ""
        self.title = ""
        self.in_about = False
        self.headed = False  # Whether a heading came before the first card.
        self.lines: list[_Line] = []

    def read(self, number: int, text: str) -> None:
        if not text:
            if self.lines and self.lines[-1].zone == self.zone:
                self._end_leader_zone()
        elif text.startswith(TITLE_OR_CARD):
            text = text.removeprefix(TITLE_OR_CARD)
            card = read_card_line(self.pool, text)
            self.lines.append(_Line(number, text, self.zone, card, queried=True))
        elif not self._read_remark(text):
            self._read_content(number, text)

    def deck(self, suggested_lines: int) -> Deck:
        entries: list[Entry] = []
        unknown: list[UnknownLine] = []
        total, usual_zones = 0, self._usual_zones()
        for line in self.lines:
            count = 1 if line.card.count is None else line.card.count
            total += max(count, 0)
            if total > self.pool.limits.decklist_cards:
                values = {"limit": self.pool.limits.decklist_cards, "text": line.text}
                raise InputError(Problem("too_many_cards", values, line=line.number))
            if reason := self._fault(line, count):
                suggestions = self._suggest(line) if len(unknown) < suggested_lines else ()
                kept = UnknownLine(line.number, line.text, reason, suggestions, line.zone)
                unknown.append(replace(kept, count=max(count, 1)))
            else:
                card = line.card.cards[0]
                zone = line.zone or usual_zones.get(card, MAIN)
                entries.append(Entry(zone, card, count, line.card.printing))
        return Deck(merge_entries(entries), tuple(unknown), self.title)

    def _usual_zones(self) -> dict[Card, str]:
        """What `zone_for` gives outside the main zone, asked for all cards at once."""
        cards = [card for line in self.lines if not line.zone for card in line.card.cards]
        return {
            card: zone.id
            for zone in list(self.game.zones.values())[::-1]
            if zone.takes
            for card in self.pool.matching(zone.takes, cards)
        }

    def _read_remark(self, text: str) -> bool:
        """Take a comment, or the `About` block in which Arena gives the title."""
        was_in_about, self.in_about = self.in_about, False
        if was_in_about and text[:5].lower() == "name ":
            self.title = text[5:]
            return True
        about = text.lower() in ("about", "about:")
        if not (about or text.startswith(("#", "//"))) or self.pool.names.find(text, loosely=False):
            return False
        if title := _TITLE_COMMENT.fullmatch(text):
            self.title = self.title or title[1]
        self.in_about = about
        return True

    def _read_content(self, number: int, written: str) -> None:
        plain = _EMPHASIS.sub(r"\2", _BULLET.sub("", written[:1000])).strip() or written
        if zone := find_heading(self.game, plain):
            self.zone = zone.id
            self.headed = self.headed or not self.lines
        elif cards := self.pool.names.find(written, loosely=False):
            self.lines.append(_Line(number, written, self.zone, CardLine(cards, written)))
        elif not plain[0].isdigit() and is_type_heading(self.pool, plain):
            self._end_leader_zone()
            self.headed = self.headed or not self.lines
        else:
            readings = list(self._readings(written, plain))
            zone_id, card = next((each for each in readings if each[1].cards), readings[-1])
            self.lines.append(_Line(number, written, zone_id, card))

    def _readings(self, written: str, plain: str) -> Iterator[tuple[str, CardLine]]:
        """Readings of a card line, up to the first that finds a card."""
        for text in dict.fromkeys((written, plain)):
            prefix, colon, rest = text.partition(":")
            zone = find_heading(self.game, prefix) if colon and rest.strip() else None
            whole = read_card_line(self.pool, text)
            if zone and not (whole.cards and self.pool.names.find(whole.name, loosely=False)):
                whole = read_card_line(self.pool, rest.strip())
            else:
                zone = None
            # Marks that were only dropped by a loose match may hide a count: `*2 Imp*`.
            if text == plain or self.pool.names.find(whole.name, loosely=False):
                yield zone.id if zone else self.zone, whole
                if whole.cards:
                    return

    def _end_leader_zone(self) -> None:
        if self.zone and self.game.zones[self.zone].leader:
            self.zone = ""

    def _fault(self, line: _Line, count: int) -> str:
        if count < 1:
            return "bad_count"
        if len(line.card.cards) != 1:
            return "ambiguous" if line.card.cards else "no_such_card"
        queried = line.queried or (line is self.lines[0] and self._starts_with_title())
        return "maybe_title" if queried else ""

    def _starts_with_title(self) -> bool:
        """A first line without a count, above lines that all have one, may be a title."""
        first, *rest = self.lines
        if first.card.count is not None or first.zone or self.headed:
            return False
        if len(rest) < _LINES_UNDER_A_TITLE or any(line.card.count is None for line in rest):
            return False
        # A leader needs no count, unless the list has another.
        zone = self.pool.zone_for(first.card.cards[0])
        others = (each.zone or self.pool.zone_for(c) for each in rest for c in each.card.cards[:1])
        return not self.game.zones[zone].leader or zone in others

    def _suggest(self, line: _Line) -> tuple[str, ...]:
        names = self.pool.names
        return tuple(map(names.label, line.card.cards or names.suggest(line.card.name)))
