"""What an editor's draft would do to a game's stored decks."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet
from django.utils import timezone

import rules
from cardbase.catalogue.access import Reader
from cardbase.catalogue.models import BanList, Game
from cardbase.catalogue.snapshots import editor_snapshot_of, snapshot_of
from cardbase.catalogue.snapshots.privacy import public_pool
from cardbase.catalogue.wording.verdicts import describe_violation
from cardbase.workshop.banlists import drafts as banlist_drafts
from cardbase.workshop.definition import drafts as definition_drafts
from cardbase.workshop.folders.bundled import folder_of
from cardbase.workshop.imports.drafts import ImportDraft
from cardbase.workshop.imports.outlook import pool_after
from cardbase.workshop.models import pending_update
from cardbase.workshop.upgrades.offers import try_update
from decks.models import Deck, Entry, Visibility, played
from rules.analysis.impact import Holding, Listed, Turn, first_day_of_change, turns

MOST_NAMED = 100


@dataclass(frozen=True)
class NamedDeck:
    deck: Deck
    turn: Turn

    @property
    def reasons(self) -> list[str]:
        pool, verdict = self.turn.pool, self.turn.verdict
        return [describe_violation(pool, verdict, each) for each in verdict.errors]


@dataclass(frozen=True)
class Turned:
    """The decks that turn one way."""

    count: int
    named: list[NamedDeck]
    hidden: int  # Other people's private and unlisted decks.

    @property
    def more(self) -> int:
        return self.count - self.hidden - len(self.named)


@dataclass(frozen=True)
class Impact:
    on: date
    decks: int
    illegal: Turned
    legal: Turned


def of_banlist(game: Game, editor: Reader, draft: rules.BanList, row: BanList | None) -> Impact:
    """The draft takes the place of `row`, and of any list of its own format and date."""
    pool = snapshot_of(game).pool
    return _impact(game, editor, pool, banlist_drafts.draft_pool(pool, draft, row), draft.since)


def of_deleting(game: Game, editor: Reader, row: BanList) -> Impact:
    pool = snapshot_of(game).pool
    return _impact(game, editor, pool, banlist_drafts.draft_pool(pool, None, row), row.since)


def of_definition(game: Game, editor: Reader, toml: str) -> Impact:
    old, new = snapshot_of(game).pool, definition_drafts.draft_pool(game, toml)
    since = first_day_of_change(old.game, new.game, timezone.localdate())
    return _impact(game, editor, old, new, since)


def of_import(game: Game, editor: Reader, draft: ImportDraft) -> Impact | None:
    """None if there is nothing to apply, or no deck for it to reach."""
    if not stored_decks(game).exists():
        return None
    snapshot = editor_snapshot_of(game)
    preview = draft.preview(snapshot)
    if preview.plan.errors or not preview.plan.changes_anything:
        return None
    after = public_pool(pool_after(snapshot.pool, preview))
    return _impact(game, editor, snapshot.public.pool, after)


def of_update(game: Game, editor: Reader) -> Impact | None:
    """None unless it is a bundled game with an update to take."""
    if not (record := pending_update(game)):
        return None
    return _impact(game, editor, snapshot_of(game).pool, try_update(record, folder_of(game)).pool)


def stored_decks(game: Game) -> QuerySet[Deck]:
    return Deck.objects.filter(game=game, binned_at=None)


def holdings_by_deck(game: Game) -> dict[int, list[Holding]]:
    """Plain rows, since there may be a million. A merged card reads as the one it became."""
    pool = snapshot_of(game).pool
    merged = pool.merged
    entries = Entry.objects.filter(played(pool.game), deck__in=stored_decks(game)).order_by()
    holdings: defaultdict[int, list[Holding]] = defaultdict(list)
    for deck, zone, card, count in entries.values_list("deck_id", "zone", "card_id", "count"):
        holdings[deck].append((zone, merged.get(card, card), count))
    return holdings


def _impact(
    game: Game, editor: Reader, old: rules.CardPool, new: rules.CardPool, since: date = date.min
) -> Impact:
    on, decks, holdings = (
        max(since, timezone.localdate()),
        stored_decks(game),
        holdings_by_deck(game),
    )
    # An unknown line keeps a deck illegal whatever the game does.
    rows = decks.filter(unknown_lines=None).values_list("pk", "format", "as_of")
    listed = (Listed(pk, format, as_of or on, holdings.get(pk, ())) for pk, format, as_of in rows)
    turned = list(turns(old, new, listed))
    open_to_editor = Q(visibility=Visibility.PUBLIC) | Q(owner__in=[editor.pk])
    nameable = set(decks.filter(open_to_editor).values_list("pk", flat=True))
    return Impact(
        on,
        decks.count(),
        illegal=_name([turn for turn in turned if not turn.legal], nameable),
        legal=_name([turn for turn in turned if turn.legal], nameable),
    )


def _name(turned: list[Turn], nameable: set[int]) -> Turned:
    shown = [turn for turn in turned if turn.key in nameable]
    decks = Deck.objects.select_related("owner").in_bulk([t.key for t in shown[:MOST_NAMED]])
    named = [NamedDeck(decks[turn.key], turn) for turn in shown if turn.key in decks]
    return Turned(len(turned), named, hidden=len(turned) - len(shown))
