"""Making and changing stored decks. Every change goes through `apply_change`."""

import hashlib
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import cast

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import Keeper
from decks.models import Deck, Role
from decks.store.bounds import check_steps
from decks.store.checking import CheckedDeck, check_contents, check_stored
from decks.store.drafts import DeckDraft
from decks.store.forgetting import forget_oldest, size_of
from decks.store.steps import Add, KeepLine, Reason, Rename, SetFormat, SetNotes, Step
from decks.store.undoing import Effect, reversible
from decks.store.verdict_news import as_seen


@dataclass(frozen=True)
class Outcome:
    deck: Deck
    checked: CheckedDeck
    effects: list[Effect]  # What really happened. For a retry, what happened the first time.
    notices: list[rules.Problem] = field(default_factory=list)


def apply_change(deck: Deck, steps: Iterable[Step], key: str = "") -> Deck:
    """Take all of the steps or none, and give the deck as it then is.

    A change whose key is already in the deck's log is a retry, and is not applied again.
    One that changes nothing makes no version.
    """
    return make_change(deck, steps, key).deck


def make_change(deck: Deck, steps: Iterable[Step], key: str = "") -> Outcome:
    """As `apply_change`, with the verdict and all that happened."""
    snapshot, steps = snapshot_of(deck.game), list(steps)
    check_steps(steps)
    with transaction.atomic():
        current = Deck.objects.select_for_update().get(pk=deck.pk)
        current.game = deck.game
        if key and (earlier := current.changes.filter(key=key).first()):
            return Outcome(current, check_stored(current), earlier.effects)
        draft = DeckDraft(current, snapshot.pool)
        for step in steps:
            draft.take(step)
        draft.check_limits()
        effects = draft.save_contents()
        checked = check_contents(snapshot, draft.contents(), current.format, current.as_of)
        if effects:
            current.seen_verdict = as_seen(checked)
            _log(current, effects, _role(steps, effects) if current.version else Role.OTHER, key)
    return Outcome(current, checked, effects, draft.notices)


def _log(deck: Deck, effects: list[Effect], role: Role, key: str) -> None:
    """Save the deck as its next version."""
    deck.version += 1
    deck.changed_at = timezone.now()
    deck.save()
    change = deck.changes.create(
        key=key or secrets.token_urlsafe(12),
        version=deck.version,
        effects=effects,
        role=role,
        size=size_of(effects),
    )
    forget_oldest(deck, change)


def _role(steps: list[Step], effects: list[Effect]) -> Role:
    if not reversible(effects):
        return Role.OTHER
    return {"undo": Role.UNDO, "redo": Role.REDO}.get(steps[0].op, Role.EDIT)


def create_deck(
    keeper: Keeper,
    game: Game,
    name: str,
    format: str = "",
    contents: rules.Deck | None = None,
    *,
    more: Iterable[Step] = (),
    key: str = "",
) -> Deck:
    """Make a deck in one change, which cannot be undone. `more` are further steps of it.

    A blank format is that of the contents, or else the game's default one.
    A key that has made a deck already, as on a double click, gives that deck.
    """
    contents = contents or rules.Deck()
    steps = [
        Rename(name=name),
        SetFormat(format=format or contents.format),
        SetNotes(notes=_storable(contents.notes)),
        *steps_to_add(contents),
        *more,
    ]
    check_steps(steps)
    with transaction.atomic():
        if made := deck_made_with(keeper, game, key):
            return made
        if isinstance(keeper, str):
            _check_room(keeper)
            deck = Deck.objects.create(game=game, visitor_key=keeper)
        else:
            deck = Deck.objects.create(game=game, owner=keeper)
        return apply_change(deck, steps, key)


def deck_made_with(keeper: Keeper, game: Game, key: str) -> Deck | None:
    """Call it in the transaction that would make the deck."""
    if not key:
        return None
    # A retry may overtake the first try, so they queue for the game's row.
    Game.objects.select_for_update(no_key=True).get(pk=game.pk)
    kept = Q(visitor_key=keeper) if isinstance(keeper, str) else Q(owner=keeper)
    return Deck.objects.filter(kept, game=game, changes__key=key).first()


def creation_key(text: str) -> str:
    """Set a key apart from the keys of edits, for which a client may use the same texts."""
    return text and "create:" + hashlib.sha256(text.encode()).hexdigest()[:40]


def steps_to_add(contents: rules.Deck) -> Iterator[Step]:
    for entry in (*contents.entries, *contents.considering):
        printing = entry.printing.id if entry.printing else None
        yield Add(card=entry.card.id, zone=entry.zone, count=entry.count, printing=printing)
    for line in contents.unknown:
        # A line may be unknown just because its count is absurd. Its text still holds that count.
        count = line.count if 0 < line.count <= settings.LIMITS.decklist_cards else 1
        yield KeepLine(
            line=line.line,
            text=_storable(line.text),
            reason=cast("Reason", line.reason),
            suggestions=line.suggestions[: settings.LIMITS.kept_line_suggestions],
            zone=line.zone,
            count=count,
        )


def _storable(text: str) -> str:
    return text.replace("\0", "\ufffd")


def _check_room(visitor_key: str) -> None:
    """Decks in the bin count, as they take as much room."""
    limit = settings.LIMITS.visitor_decks
    if Deck.objects.filter(visitor_key=visitor_key).count() >= limit:
        raise rules.InputError(rules.Problem("too_many_decks", {"limit": limit}))
