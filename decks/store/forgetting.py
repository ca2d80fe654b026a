"""Keeping the history of all of one keeper's decks within its limit."""

import json

from django.conf import settings
from django.db.models import Sum

from decks.models import Change, Deck
from decks.store.undoing import Effect

_BYTES_OF_A_ROW = 100
# Forgetting a little more than it must saves doing so again at every edit.
_SHARE_KEPT = 0.9


def size_of(effects: list[Effect]) -> int:
    return len(json.dumps(effects)) + _BYTES_OF_A_ROW


def forget_oldest(deck: Deck, latest: Change) -> None:
    """Delete the keeper's oldest changes if there are too many. The latest always stays."""
    changes = Change.objects.filter(deck__owner=deck.owner_id, deck__visitor_key=deck.visitor_key)
    limit = settings.LIMITS.history_bytes
    size = changes.aggregate(size=Sum("size"))["size"]
    if size <= limit:
        return
    older = changes.filter(pk__lt=latest.pk)
    last = 0
    for pk, each in older.order_by("pk").values_list("pk", "size"):
        last, size = pk, size - each
        if size <= limit * _SHARE_KEPT:
            break
    older.filter(pk__lte=last).delete()
