"""Handing a list in, and reading the frozen copy back with today's verdict."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Sum
from django.utils import timezone

import rules
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import Keeper, keeper_columns
from decks.events.models import PLAYER_LENGTH, Event, EventEntry
from decks.files.rows import legible
from decks.models import NAME_LENGTH
from decks.organising.table import STATUSES
from decks.store.checking import CheckedDeck, check_contents, read_line, read_rows
from decks.store.hashing import deck_hash
from rules import InputError, Problem, fold
from rules.folding import tidy


class ClosedError(InputError):
    """The event takes no more lists from this player."""


@dataclass(frozen=True)
class CheckedEntry:
    entry: EventEntry
    deck: CheckedDeck

    @property
    def status(self) -> str:
        verdict = self.deck.verdict
        return "legal" if verdict.legal else "unknown" if verdict.unknown else "illegal"

    @property
    def label(self) -> str:
        return str(STATUSES[self.status])

    @property
    def turned_illegal(self) -> bool:
        return self.entry.was_legal and not self.deck.verdict.legal


def check_for(event: Event, contents: rules.Deck) -> CheckedDeck:
    return check_contents(snapshot_of(event.game), contents, event.format, event.ban_day)


def check_entries(event: Event, entries: Iterable[EventEntry]) -> list[CheckedEntry]:
    snapshot, day = snapshot_of(event.game), event.ban_day
    return [
        CheckedEntry(
            each, check_contents(snapshot, contents_of(each, snapshot.pool), event.format, day)
        )
        for each in entries
    ]


def contents_of(entry: EventEntry, pool: rules.CardPool) -> rules.Deck:
    """A card that the game has lost since becomes an unknown line."""
    lines = [read_line(*columns) for columns in entry.unknown]
    lines += (
        rules.UnknownLine(0, f"{count} {name}", zone=zone, count=count)
        for zone, card, _printing, count, name in entry.cards
        if not pool.find_by_id(card)
    )
    return read_rows((row[:4] for row in entry.cards), lines, entry.title, pool)


def hand_in(
    event: Event, keeper: Keeper, player: str, contents: rules.Deck, key: str = "", secret: str = ""
) -> tuple[EventEntry, bool]:
    """Replace the entry of this secret, or the keeper's own. Also says whether it is new."""
    frozen = _frozen(event, player, contents)
    with transaction.atomic():
        event = Event.objects.select_for_update().get(pk=event.pk)
        own = {"secret": secret} if secret else keeper_columns(keeper)
        earlier = event.entries.filter(**own).order_by("handed_in_at").last()
        if earlier and key and earlier.key == key:
            return earlier, False
        if event.is_closed and not (earlier and earlier.reopened):
            raise ClosedError(Problem("event_closed"))
        entry = earlier or EventEntry(event=event, **keeper_columns(keeper))
        return _store(event, entry, frozen | {"key": key}), earlier is None


def hand_in_for(
    event: Event, player: str, contents: rules.Deck, secret: str = ""
) -> tuple[EventEntry, bool]:
    """As the organiser, at any time. It replaces the entry of this secret, or of this name."""
    frozen = _frozen(event, player, contents)
    with transaction.atomic():
        Event.objects.select_for_update().get(pk=event.pk)
        known = event.entries.values_list("pk", "secret", "player")
        alike = [
            pk
            for pk, own, name in known
            if (own == secret if secret else fold(name) == fold(player))
        ]
        if len(alike) > 1:
            raise InputError(Problem("players_share_name", {"name": player}, key="player"))
        entry = event.entries.get(pk=alike[0]) if alike else EventEntry(event=event)
        return _store(event, entry, frozen), not alike


def most_played(
    pool: rules.CardPool, decks: Iterable[rules.Deck], *, leaders: bool
) -> list[tuple[rules.Card, int, int]]:
    """Each card with the number of lists that hold it and its copies, the commonest first."""
    zones = {zone.id for zone in pool.game.zones.values() if zone.leader}
    lists, copies = Counter[rules.Card](), Counter[rules.Card]()
    for deck in decks:
        entries = [entry for entry in deck.entries if (entry.zone in zones) == leaders]
        lists.update({entry.card for entry in entries})
        for entry in entries:
            copies[entry.card] += entry.count
    order = sorted(lists, key=lambda card: (-lists[card], -copies[card], card.name))
    return [(card, lists[card], copies[card]) for card in order]


def _frozen(event: Event, player: str, contents: rules.Deck) -> dict[str, object]:
    player, unknown, limits = tidy(player), contents.unknown_in_zones, settings.LIMITS
    if not 0 < len(player) <= PLAYER_LENGTH or not fold(player) or "\0" in player:
        raise InputError(Problem("player_unusable", {"limit": PLAYER_LENGTH}, key="player"))
    if not (lines := len(contents.entries) + len(unknown)):
        raise InputError(Problem("list_empty"))
    size = sum(len(repr(line).encode(errors="replace")) for line in unknown)
    if lines > limits.entry_lines or size > limits.entry_bytes:
        raise InputError(Problem("entry_too_long", {"limit": limits.entry_lines}))
    checked = check_for(event, rules.Deck(contents.entries, unknown))
    pool = checked.snapshot.pool
    return {
        "player": player,
        "title": legible(contents.title)[:NAME_LENGTH],
        "cards": [
            [e.zone, e.card.id, e.printing and e.printing.id, e.count, pool.names.label(e.card)]
            for e in contents.entries
        ],
        "unknown": [astuple(replace(line, text=legible(line.text))) for line in unknown],
        "lines": lines,
        "hash": deck_hash(pool, checked.contents),
        "was_legal": checked.verdict.legal,
    }


def _store(event: Event, entry: EventEntry, values: dict[str, object]) -> EventEntry:
    if values["hash"] != entry.hash:
        entry.handed_in_at, entry.reopened = timezone.now(), False
    for name, value in values.items():
        setattr(entry, name, value)
    others = event.entries.exclude(pk=entry.pk).aggregate(
        n=Count("pk"), lines=Sum("lines", default=0)
    )
    limits = settings.LIMITS
    if others["n"] >= limits.event_entries or others["lines"] + entry.lines > limits.event_lines:
        values = {"limit": limits.event_entries, "lines": limits.event_lines}
        raise InputError(Problem("event_full", values))
    entry.save()
    return entry
