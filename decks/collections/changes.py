"""Changing a collection: all of a change or none, and once however often it is sent."""

import secrets
from collections import Counter
from collections.abc import Mapping
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import Keeper, keeper_columns
from decks.collections.models import Collection, CollectionChange
from decks.collections.reading import current_counts
from rules import CardPool, InputError, Problem

Mode = Literal["add", "set", "replace"]

_KEYS_KEPT = 200  # Of small changes, which only a retry needs.
_SOURCE_LENGTH = 200


def counts_after(
    pool: CardPool, before: Mapping[int, int], given: Mapping[int, int], mode: Mode
) -> Counter[int]:
    """Raises InputError. To `add` a negative count removes as many copies as there are."""
    after = Counter({} if mode == "replace" else before)
    for card_id, count in given.items():
        if not (card := pool.find_by_id(card_id)):
            raise InputError(Problem("deck_card_gone", {"id": card_id}))
        after[card.id] = count + (after[card.id] if mode != "set" else 0)
        if after[card.id] > max(limit := settings.LIMITS.owned_copies, before.get(card.id, 0)):
            raise InputError(Problem("too_many_owned", {"name": card.name, "limit": limit}))
    return +after


def difference(before: Mapping[int, int], after: Mapping[int, int]) -> dict[int, int]:
    deltas = ((each, after.get(each, 0) - before.get(each, 0)) for each in {**before, **after})
    return {card_id: delta for card_id, delta in deltas if delta}


def change_collection(
    keeper: Keeper,
    game: Game,
    given: Mapping[int, int],
    mode: Mode,
    key: str = "",
    source: str = "",
) -> CollectionChange:
    """A change with a `source` is a bulk one, which can be taken back."""
    pool = snapshot_of(game).pool
    with transaction.atomic():
        collection = _locked(keeper, game)
        if key and (earlier := collection.changes.filter(key=key).first()):
            return earlier
        before = current_counts(pool, collection.counts)
        after = counts_after(pool, before, given, mode)
        deltas = difference(before, after)
        _store(collection, after)
        change = collection.changes.create(
            key=key or secrets.token_urlsafe(12),
            source=source[:_SOURCE_LENGTH] if deltas else "",
            deltas=deltas if source else {},
            added=sum(delta for delta in deltas.values() if delta > 0),
            removed=-sum(delta for delta in deltas.values() if delta < 0),
        )
        small, bulk = collection.changes.filter(source=""), collection.changes.exclude(source="")
        for changes, most in ((small, _KEYS_KEPT), (bulk, settings.LIMITS.bulk_changes)):
            changes.filter(pk__in=list(changes.values_list("pk", flat=True)[most:])).delete()
    return change


@transaction.atomic
def take_back(keeper: Keeper, game: Game, change_id: int) -> bool:
    """What was changed since stays. False if there is no such change, as at a second click."""
    collection, pool = _locked(keeper, game), snapshot_of(game).pool
    if not (change := collection.changes.exclude(source="").filter(pk=change_id).first()):
        return False
    _store(
        collection, current_counts(pool, collection.counts) - current_counts(pool, change.deltas)
    )
    change.delete()
    return True


def adopt_collections(visitor_key: str, user: User) -> None:
    """Where the account has one already, the visitor's is added to it as a bulk change."""
    for theirs in Collection.objects.filter(visitor_key=visitor_key).select_related("game"):
        with transaction.atomic():
            if own := Collection.objects.filter(owner=user, game=theirs.game).first():
                pool, most = snapshot_of(theirs.game).pool, settings.LIMITS.owned_copies
                had, given = (current_counts(pool, each.counts) for each in (own, theirs))
                room = {card: min(count, max(most - had[card], 0)) for card, count in given.items()}
                source = _("Counted before signing in")
                change_collection(user, theirs.game, room, "add", f"adopt:{theirs.pk}", source)
                theirs.delete()
            else:
                Collection.objects.filter(pk=theirs.pk).update(owner=user, visitor_key="")


def _locked(keeper: Keeper, game: Game) -> Collection:
    return Collection.objects.select_for_update().get_or_create(
        game=game, **keeper_columns(keeper)
    )[0]


def _store(collection: Collection, counts: Mapping[int, int]) -> None:
    collection.counts, collection.revision = dict(counts), secrets.token_hex(8)
    collection.save(update_fields=["counts", "revision"])
