"""A stored deck as the checker sees it. Every verdict shown is worked out afresh."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

import rules
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from decks.models import Deck, Entry, UnknownLine, is_considered
from rules.model.decks import merge_entries


@dataclass(frozen=True)
class CheckedDeck:
    snapshot: Snapshot
    contents: rules.Deck
    format: rules.Format
    verdict: rules.Verdict


def check_contents(
    snapshot: Snapshot, contents: rules.Deck, format_id: str, on: date | None = None
) -> CheckedDeck:
    """The game's default format stands in for one that it no longer has."""
    format = snapshot.game.formats.get(format_id, snapshot.game.default_format)
    verdict = rules.check_deck(snapshot.pool, contents, format.id, on or timezone.localdate())
    return CheckedDeck(snapshot, contents, format, verdict)


def check_stored(deck: Deck) -> CheckedDeck:
    snapshot = snapshot_of(deck.game)
    return check_contents(snapshot, contents_of(deck, snapshot.pool), deck.format, deck.as_of)


def check_all(decks: QuerySet[Deck]) -> list[tuple[Deck, CheckedDeck]]:
    """The same few queries, however many decks there are."""
    loaded = decks.prefetch_related("game", "entries", "unknown_lines")
    return [(deck, check_stored(deck)) for deck in loaded]


def contents_of(deck: Deck, pool: rules.CardPool) -> rules.Deck:
    return read_rows(deck.entries.all(), deck.unknown_lines.all(), deck.name, pool)


def read_rows(
    rows: Iterable[Entry], lines: Iterable[UnknownLine], title: str, pool: rules.CardPool
) -> rules.Deck:
    entries = merge_entries(filter(None, (read_entry(row, pool) for row in rows)))
    unknown = (
        rules.UnknownLine(r.line, r.text, r.reason, tuple(r.suggestions), r.zone, r.count)
        for r in lines
    )
    held = tuple(entry for entry in entries if not is_considered(pool.game, entry.zone))
    considered = tuple(entry for entry in entries if is_considered(pool.game, entry.zone))
    return rules.Deck(held, tuple(unknown), title, considering=considered)


def read_entry(row: Entry, pool: rules.CardPool) -> rules.Entry | None:
    """Read a stored entry, following a merge. None for a card that the pool does not have."""
    card = pool.find_by_id(row.card_id)
    if card is None:
        return None
    printing = next((each for each in card.printings if each.id == row.printing_id), None)
    return rules.Entry(row.zone, card, row.count, printing)
