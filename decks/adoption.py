"""A visitor's decks, prints, collections, events and tables follow them into their account."""

from django.http import HttpRequest

from cardbase.accounts.models import User
from cardbase.accounts.visitors import take_visitor_key
from decks.collections.changes import adopt_collections
from decks.events.models import Event, EventEntry
from decks.models import Deck, DuplexOffset, PrintRecord
from decks.table.models import Table


def adopt_decks(request: HttpRequest, user: User, **_signal: object) -> None:
    if key := take_visitor_key(request):
        for kind in (Deck, PrintRecord, DuplexOffset, Event, EventEntry, Table):
            kind.objects.filter(visitor_key=key).update(owner=user, visitor_key="")
        adopt_collections(key, user)
