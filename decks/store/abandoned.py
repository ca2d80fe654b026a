"""Removes the empty decks of visitors who have gone. A deck that holds anything is never one."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from decks.models import Change, Deck, Entry, Role, UnknownLine

_UNTOUCHED = timedelta(days=30)
_BATCH = 100  # Decks that are deleted under one write lock.


def remove_abandoned_decks() -> None:
    edits = Change.objects.filter(deck=OuterRef("pk")).exclude(role=Role.OTHER)
    # Undo could refill a deck that was edited, so that one stays as long as a browser's session.
    for decks in (
        _empty_decks(_UNTOUCHED).exclude(Exists(edits)),
        _empty_decks(timedelta(seconds=settings.SESSION_COOKIE_AGE)),
    ):
        ids = list(decks.values_list("pk", flat=True))
        for start in range(0, len(ids), _BATCH):
            with transaction.atomic():
                # Asked again under the lock, in case a visitor has come back just now.
                batch = decks.filter(pk__in=ids[start : start + _BATCH]).select_for_update()
                Deck.objects.filter(pk__in=list(batch.values_list("pk", flat=True))).delete()


def _empty_decks(absence: timedelta) -> QuerySet[Deck]:
    """Those of visitors who have changed none of their decks for so long."""
    since = timezone.now() - absence
    newer = Deck.objects.filter(visitor_key=OuterRef("visitor_key"), changed_at__gte=since)
    return Deck.objects.filter(
        ~Exists(Entry.objects.filter(deck=OuterRef("pk"))),
        ~Exists(UnknownLine.objects.filter(deck=OuterRef("pk"))),
        ~Exists(newer),
        owner=None,
        notes="",
        changed_at__lt=since,
    )
