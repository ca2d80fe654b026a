"""Somebody's collection as counts. Each process keeps the last few that it has read."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from django.db.models import QuerySet
from django.http import HttpRequest

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import keeper_of, kept_by
from decks.collections.models import Collection
from rules import CardPool
from rules.query.holdings import NO_HOLDINGS, Holdings


def own_collection(request: HttpRequest, game: Game) -> QuerySet[Collection]:
    return kept_by(request, Collection).filter(game=game)


def holdings_of(request: HttpRequest, game: Game) -> Holdings:
    if not keeper_of(request):
        return NO_HOLDINGS  # Most readers. Even a query for no rows takes time to build.
    found = own_collection(request, game).values_list("pk", "revision").first()
    return _holdings(*found, game, game.revision) if found else NO_HOLDINGS


@lru_cache(maxsize=32)
def _holdings(pk: int, _revision: str, game: Game, _game_revision: str) -> Holdings:
    stored = Collection.objects.filter(pk=pk).values_list("counts", flat=True).first()
    return Holdings(current_counts(snapshot_of(game).pool, stored or {}))


def current_counts(pool: CardPool, stored: Mapping[str, int]) -> Counter[int]:
    """Copies of merged cards add up, and those of a deleted card are left out."""
    counts: Counter[int] = Counter()
    for card_id, count in stored.items():
        if card := pool.find_by_id(int(card_id)):
            counts[card.id] += count
    return counts
