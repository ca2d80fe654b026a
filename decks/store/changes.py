"""Making and changing stored decks. Every change goes through `apply_change`."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from django.conf import settings
from django.db import transaction
from django.utils import timezone

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import Keeper
from decks.models import Deck, Role
from decks.store.checking import CheckedDeck, check_contents, check_stored
from decks.store.drafts import DeckDraft
from decks.store.steps import Add, BackStep, KeepLine, Rename, SetFormat, Step
from decks.store.undoing import Effect, reversible
from decks.store.verdict_news import as_seen


def apply_change(deck: Deck, steps: Iterable[Step], key: str = "") -> Deck:
    """Take all of the steps or none, and give the deck as it then is.

    A change whose key is already in the deck's log is a retry, and is not applied again.
    """
    return apply_and_check(deck, steps, key)[0]


def apply_and_check(deck: Deck, steps: Iterable[Step], key: str) -> tuple[Deck, CheckedDeck]:
    snapshot, steps = snapshot_of(deck.game), list(steps)
    if len(steps) > 1 and any(isinstance(step, BackStep) for step in steps):
        raise rules.InputError(rules.Problem("deck_step_alone"))
    with transaction.atomic():
        current = Deck.objects.select_for_update().get(pk=deck.pk)
        current.game = deck.game
        if key and current.changes.filter(key=key).exists():
            return current, check_stored(current)
        draft = DeckDraft(current, snapshot.pool)
        for step in steps:
            draft.take(step)
        draft.check_limits()
        effects = draft.save_contents()
        checked = check_contents(snapshot, draft.contents(), current.format, current.as_of)
        current.seen_verdict = as_seen(checked)
        current.version += 1
        current.changed_at = timezone.now()
        current.save()
        key = key or secrets.token_urlsafe(12)
        role = _role(steps, effects) if current.version > 1 else Role.OTHER
        current.changes.create(key=key, version=current.version, effects=effects, role=role)
    return current, checked


def _role(steps: list[Step], effects: list[Effect]) -> Role:
    if not reversible(effects):
        return Role.OTHER
    return {"undo": Role.UNDO, "redo": Role.REDO}.get(steps[0].op, Role.EDIT)


def create_deck(
    keeper: Keeper, game: Game, name: str, format: str = "", contents: rules.Deck | None = None
) -> Deck:
    """A blank format is the game's default one."""
    steps = [Rename(name=name), SetFormat(format=format), *steps_to_add(contents or rules.Deck())]
    with transaction.atomic():
        if isinstance(keeper, str):
            _check_room(keeper)
            deck = Deck.objects.create(game=game, visitor_key=keeper)
        else:
            deck = Deck.objects.create(game=game, owner=keeper)
        return apply_change(deck, steps)


def steps_to_add(contents: rules.Deck) -> Iterator[Step]:
    for entry in contents.entries:
        printing = entry.printing.id if entry.printing else None
        yield Add(card=entry.card.id, zone=entry.zone, count=entry.count, printing=printing)
    for line in contents.unknown:
        # A line may be unknown just because its count is absurd. Its text still holds that count.
        count = line.count if 0 < line.count <= settings.LIMITS.decklist_cards else 1
        text = line.text.replace("\0", "\ufffd")
        yield KeepLine(**{**asdict(line), "count": count, "text": text})


def _check_room(visitor_key: str) -> None:
    """Decks in the bin count, as they take as much room."""
    limit = settings.LIMITS.visitor_decks
    if Deck.objects.filter(visitor_key=visitor_key).count() >= limit:
        raise rules.InputError(rules.Problem("too_many_decks", {"limit": limit}))
