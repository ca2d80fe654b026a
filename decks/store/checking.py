"""A stored deck as the checker sees it. Every verdict shown is worked out afresh."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.conf import settings
from django.db.models import prefetch_related_objects
from django.utils import timezone

import rules
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from decks.models import Deck, Entry, UnknownLine, is_considered
from rules.model.decks import merge_entries

Row = tuple[str, int, int | None, int]
_ENTRY_COLUMNS = ("zone", "card_id", "printing_id", "count")
LINE_COLUMNS = ("line", "text", "reason", "suggestions", "zone", "count")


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


def check_all(decks: Iterable[Deck]) -> list[tuple[Deck, CheckedDeck]]:
    """The same few queries, however many decks there are."""
    decks = list(decks)
    prefetch_related_objects(decks, "game")
    rows, lines = _load(decks)
    checked = []
    for deck in decks:
        snapshot = snapshot_of(deck.game)
        contents = read_rows(rows[deck.pk], lines[deck.pk], deck.name, snapshot.pool)
        checked.append((deck, check_contents(snapshot, contents, deck.format, deck.as_of)))
    return checked


def contents_of(deck: Deck, pool: rules.CardPool) -> rules.Deck:
    rows, lines = _load([deck])
    return read_rows(rows[deck.pk], lines[deck.pk], deck.name, pool)


def read_rows(
    rows: Iterable[Row], lines: Iterable[rules.UnknownLine], title: str, pool: rules.CardPool
) -> rules.Deck:
    entries = merge_entries(filter(None, (read_entry(pool, *row) for row in rows)))
    held = tuple(entry for entry in entries if not is_considered(pool.game, entry.zone))
    considered = tuple(entry for entry in entries if is_considered(pool.game, entry.zone))
    return rules.Deck(held, tuple(lines), title, considering=considered)


def read_entry(
    pool: rules.CardPool, zone: str, card_id: int, printing_id: int | None, count: int
) -> rules.Entry | None:
    """Read a stored entry, following a merge. None for a card that the pool does not have."""
    card = pool.find_by_id(card_id)
    if card is None:
        return None
    printing = next((each for each in card.printings if each.id == printing_id), None)
    return rules.Entry(zone, card, count, printing)


def read_line(
    line: int, text: str, reason: str, suggestions: list[str], zone: str, count: int
) -> rules.UnknownLine:
    """Read the `LINE_COLUMNS` of a stored line, which may be older than the limits."""
    offered = tuple(suggestions[: settings.LIMITS.kept_line_suggestions])
    return rules.UnknownLine(line, text, reason, offered, zone, count)


def _load(decks: list[Deck]) -> tuple[dict[int, list[Row]], dict[int, list[rules.UnknownLine]]]:
    """Entries and unknown lines by deck. Plain rows, since a model for each costs far more."""
    rows: defaultdict[int, list[Row]] = defaultdict(list)
    entries = Entry.objects.filter(deck__in=decks)
    for deck, zone, card, printing, count in entries.values_list("deck", *_ENTRY_COLUMNS):
        rows[deck].append((zone, card, printing, count))
    lines: defaultdict[int, list[rules.UnknownLine]] = defaultdict(list)
    unknown = UnknownLine.objects.filter(deck__in=decks)
    for deck, *columns in unknown.values_list("deck", *LINE_COLUMNS):
        lines[deck].append(read_line(*columns))
    return rows, lines
