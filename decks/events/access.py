"""Who may see and change what of an event. Every look-up of one comes through here."""

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from cardbase.catalogue.access import visible_games
from decks.access import kept_by
from decks.events.models import Event, EventEntry


def get_event(request: HttpRequest, event_id: str) -> Event:
    events = Event.objects.filter(game__in=visible_games(request.user)).select_related("game")
    return get_object_or_404(events, public_id=event_id)


def get_organised_event(request: HttpRequest, event_id: str) -> Event:
    if not is_organiser(request, event := get_event(request, event_id)):
        raise Http404
    return event


def is_organiser(request: HttpRequest, event: Event) -> bool:
    return kept_by(request, Event).filter(pk=event.pk).exists()


def own_events(request: HttpRequest) -> QuerySet[Event]:
    """Those that somebody organises or has entered."""
    entered = kept_by(request, EventEntry).values("event")
    own = Q(pk__in=kept_by(request, Event).values("pk")) | Q(pk__in=entered)
    return Event.objects.filter(own, game__in=visible_games(request.user)).select_related("game")


def own_entry(request: HttpRequest, event: Event, secret: str = "") -> EventEntry | None:
    """The entry of this secret, or else the last that the sender handed in."""
    if secret:
        return get_object_or_404(event.entries, secret=secret if secret.isprintable() else "")
    return kept_by(request, EventEntry).filter(event=event).order_by("handed_in_at").last()


def readable_entries(request: HttpRequest, event: Event) -> QuerySet[EventEntry]:
    if event.published or is_organiser(request, event):
        return event.entries.all()
    return kept_by(request, EventEntry).filter(event=event)
