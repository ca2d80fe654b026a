"""Writing a deck as a text list."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.decklist.kinds import TITLE_OR_CARD, Kind, read_line
from rules.decklist.lines import read_card_line
from rules.decklist.reader import LINE_BREAK
from rules.folding import fold, tidy
from rules.model.decks import CONSIDERING, Deck, Entry, UnknownLine, merge_entries
from rules.model.game import MAIN
from rules.pool import CardPool


def write_decklist(pool: CardPool, deck: Deck) -> str:
    """Write a deck as zone headings and `N Name` lines, which read back as the same deck."""
    considering = (replace(entry, zone=CONSIDERING) for entry in deck.considering)
    entries = sort_entries(pool, merge_entries(map(_nameable, [*deck.entries, *considering])))
    blocks = [[*_about(deck), *(_kept(pool, line) for line in deck.unknown if not line.zone)]]
    used = [each.zone for each in entries] + [line.zone for line in deck.unknown if line.zone]
    for zone_id in dict.fromkeys([*pool.game.zones, *used]):
        lines = list(_zone_lines(pool, [entry for entry in entries if entry.zone == zone_id]))
        lines += [_kept(pool, line) for line in deck.unknown if line.zone == zone_id]
        if lines:
            blocks.append([_heading(pool, zone_id), *lines])
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks if block)


def sort_entries(pool: CardPool, entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: _place(pool, entry))


def write_line(pool: CardPool, entry: Entry, *, tagged: bool = False) -> str:
    """The plainest line that reads back as this entry: `7 Sisters` may be another card."""
    tags = [f" [{entry.zone}]", f" #{entry.zone}"] if tagged else [""]
    lines = [line + tag for line in _spellings(pool, entry) for tag in tags]
    wanted = ([entry.card], entry.count, entry.printing, entry.zone if tagged else "")
    for line in lines:
        read = read_card_line(pool, line)
        if (read.cards, read.count, read.printing, read.zone) == wanted:
            return line
    return lines[0]


def _about(deck: Deck) -> Iterator[str]:
    if deck.title.strip():
        yield f"# Name: {tidy(deck.title)}"
    if deck.format:
        yield f"# Format: {deck.format}"
    for line in LINE_BREAK.split(deck.notes) if deck.notes.strip() else ():
        yield f"# Notes: {line}" if line else "# Notes:"


def _zone_lines(pool: CardPool, entries: list[Entry]) -> Iterator[str]:
    """A card that its zone does not take would end the zone, unless a tag keeps it there."""
    for place, entry in enumerate(entries):
        zone = pool.game.zones.get(entry.zone)
        takes = zone.takes if zone and place and zone.id != MAIN else None
        yield write_line(pool, entry, tagged=bool(takes and not pool.matching(takes, [entry.card])))


def _spellings(pool: CardPool, entry: Entry) -> Iterator[str]:
    tags = [""]
    if (printing := entry.printing) and printing.edition:
        term = pool.index.terms("edition").find(printing.edition)
        edition = term.code if term and term.code else printing.edition
        tags = [f" ({edition}) {printing.number}".rstrip(), f" [{edition}]"]
        tags += [f" [{edition}:{mark}]" for mark in (printing.number, printing.key) if mark]
    for tag in tags:
        for count in (f"{entry.count}", f"{entry.count}x", f"{entry.count}×"):
            yield f"{count} {pool.names.label(entry.card)}{tag}"


def _nameable(entry: Entry) -> Entry:
    """A line names a printing by its edition."""
    return replace(entry, printing=None) if entry.printing and not entry.printing.edition else entry


def _kept(pool: CardPool, line: UnknownLine) -> str:
    """An unknown line, marked where it could be taken for a card or passed over."""
    in_preamble = pool.game.lists.start and not line.zone
    if line.reason == "maybe_title" or in_preamble:
        return TITLE_OR_CARD + line.text
    return line.text if read_line(pool, line.text).kind is Kind.CARD else TITLE_OR_CARD + line.text


def _heading(pool: CardPool, zone_id: str) -> str:
    zone = pool.game.zones.get(zone_id)
    if zone is None and zone_id == CONSIDERING:
        return "// Considering" if pool.names.find(CONSIDERING) else "Considering"
    return zone.label if zone and pool.game.find_zone(zone.label) is zone else zone_id


def _place(pool: CardPool, entry: Entry) -> tuple[str, ...]:
    label, printing = pool.names.label(entry.card), entry.printing
    edition = (printing.edition, printing.number, printing.key) if printing else ()
    return (fold(label), label, *edition)
