from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.decklist.lines import read_card_line
from rules.decklist.reader import TITLE_OR_CARD
from rules.folding import fold, tidy
from rules.model.decks import Deck, Entry, UnknownLine, merge_entries
from rules.pool import CardPool


def write_decklist(pool: CardPool, deck: Deck) -> str:
    """Write a deck as zone headings and `N Name` lines, which read back as the same deck."""
    entries = sort_entries(pool, merge_entries(map(_nameable, deck.entries)))
    title = [f"# Name: {tidy(deck.title)}"] if deck.title.strip() else []
    blocks = [title + [_kept(line) for line in deck.unknown if not line.zone]]
    used = [each.zone for each in entries] + [line.zone for line in deck.unknown if line.zone]
    for zone_id in dict.fromkeys([*pool.game.zones, *used]):
        lines = [write_line(pool, entry) for entry in entries if entry.zone == zone_id]
        lines += [_kept(line) for line in deck.unknown if line.zone == zone_id]
        if lines:
            blocks.append([_heading(pool, zone_id), *lines])
    return "\n".join("".join(f"{line}\n" for line in block) for block in blocks if block)


def sort_entries(pool: CardPool, entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: _place(pool, entry))


def write_line(pool: CardPool, entry: Entry) -> str:
    """The plainest line that reads back as this entry: `7 Sisters` may be another card."""
    lines = list(_spellings(pool, entry))
    wanted = ([entry.card], entry.count, entry.printing)
    for line in lines:
        read = read_card_line(pool, line)
        if (read.cards, read.count, read.printing) == wanted:
            return line
    return lines[0]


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


def _kept(line: UnknownLine) -> str:
    return TITLE_OR_CARD + line.text if line.reason == "maybe_title" else line.text


def _heading(pool: CardPool, zone_id: str) -> str:
    zone = pool.game.zones.get(zone_id)
    return zone.label if zone and pool.game.find_zone(zone.label) is zone else zone_id


def _place(pool: CardPool, entry: Entry) -> tuple[str, ...]:
    label, printing = pool.names.label(entry.card), entry.printing
    edition = (printing.edition, printing.number, printing.key) if printing else ()
    return (fold(label), label, *edition)
