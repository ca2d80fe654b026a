"""A deck as plain rows. Every form but text is a way of writing these down."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import rules
from rules.decklist.lines import find_printings
from rules.decklist.writer import sort_entries
from rules.folding import tidy
from rules.model.decks import CONSIDERING, merge_entries

_ILLEGIBLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class ListRow:
    name: str
    count: int = 1
    zone: str = ""
    edition: str = ""
    number: str = ""
    printing: str = ""  # The printing's key, where edition and number leave a choice.
    id: str = ""  # An id of the card, which may be another program's.
    unknown: str = ""  # Why a line is unknown. `name` is then the whole line as it was written.
    line: int = 0
    key: str = ""  # The place in a JSON file, where lines mean nothing.

    def refuse(self, code: str, **values: object) -> rules.InputError:
        line = None if self.key else self.line
        return rules.InputError(rules.Problem(code, values, line=line, key=self.key))


@dataclass
class Listing:
    rows: list[ListRow]
    title: str = ""
    format: str = ""  # As the file wrote it.
    notes: str = ""
    notices: list[rules.Problem] = field(default_factory=list)


def legible(text: str) -> str:
    """One line, without the characters that some form cannot hold."""
    return _ILLEGIBLE.sub("\ufffd", tidy(text))


def legible_lines(text: str) -> str:
    """The same for text of many lines, which keeps its spacing."""
    return _ILLEGIBLE.sub("\ufffd", "\n".join(text.splitlines())).strip()


def list_deck(pool: rules.CardPool, deck: rules.Deck) -> Listing:
    """The same deck always gives the same rows, in whatever order it was built."""
    zones = list(pool.game.zones)

    def zone_order(row: ListRow) -> tuple[int, str]:
        return zones.index(row.zone) if row.zone in zones else len(zones), row.zone

    considered = (replace(entry, zone=CONSIDERING) for entry in deck.considering)
    entries = merge_entries(_as_it_reads_back(pool, e) for e in (*deck.entries, *considered))
    cards = [_row(pool, entry) for entry in sort_entries(pool, entries)]
    unknown = [
        ListRow(each.text, each.count, each.zone, unknown=each.reason) for each in deck.unknown
    ]
    return Listing(sorted(cards + unknown, key=zone_order), deck.title, deck.format, deck.notes)


def with_entries(deck: rules.Deck, entries: Iterable[rules.Entry]) -> rules.Deck:
    """The deck with these cards added, each in its zone or under Considering."""
    added = list(entries)
    held = (entry for entry in added if entry.zone != CONSIDERING)
    considered = (entry for entry in added if entry.zone == CONSIDERING)
    return replace(
        deck,
        entries=merge_entries([*deck.entries, *held]),
        considering=merge_entries([*deck.considering, *considered]),
    )


def printings_of(
    pool: rules.CardPool, cards: list[rules.Card], row: ListRow
) -> list[tuple[rules.Card, rules.Printing]]:
    """Those that a row may mean, best first. Lists from elsewhere name editions that we lack."""
    term = pool.index.terms("edition").find(row.edition) if row.edition else None
    if not term and (row.edition or not (row.number or row.printing)):
        return []
    found = find_printings(cards, term.name if term else "", row.number)
    return [each for each in found if each[1].key == row.printing != ""] or found


def _as_it_reads_back(pool: rules.CardPool, entry: rules.Entry) -> rules.Entry:
    """A printing with no edition, number or key cannot be named."""
    return replace(entry, printing=_printing(pool, entry.card, _row(pool, entry)))


def _row(pool: rules.CardPool, entry: rules.Entry) -> ListRow:
    rows = list(_spellings(pool, entry))
    return next((r for r in rows if _printing(pool, entry.card, r) is entry.printing), rows[0])


def _spellings(pool: rules.CardPool, entry: rules.Entry) -> Iterator[ListRow]:
    row = ListRow(pool.names.label(entry.card), entry.count, entry.zone)
    if printing := entry.printing:
        term = pool.index.terms("edition").find(printing.edition)
        edition = term.code if term and term.code else printing.edition
        yield replace(row, edition=edition, number=printing.number)
        yield replace(row, edition=printing.edition, number=printing.number, printing=printing.key)
    else:
        yield row


def _printing(pool: rules.CardPool, card: rules.Card, row: ListRow) -> rules.Printing | None:
    return next((printing for _, printing in printings_of(pool, [card], row)), None)
