"""Events and their entries."""

from contextlib import suppress
from datetime import date, datetime
from typing import Annotated, Any, Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiExample, OpenApiResponse
from pydantic import Field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.verdict_json import VerdictJson
from cardbase.core.api.answers import Answer, From
from cardbase.core.api.base import operation
from cardbase.core.api.errors import Refusal
from cardbase.core.api.paging import PageJson
from cardbase.core.api.parameters import Paging, StrictParameters, Text, blaming
from cardbase.core.rates import costly
from decks.access import get_readable_deck, keeper_of_new_deck
from decks.api import decklists
from decks.api.base import DeckView, require_keeper
from decks.api.parameters import read_day, read_format
from decks.events import access, entries
from decks.events.forms import YEARS
from decks.events.making import create_event, time_zones
from decks.events.models import PLAYER_LENGTH, Event, EventEntry
from decks.files.reading import read_deck_file
from decks.models import KEY_LENGTH, NAME_LENGTH
from decks.store.changes import creation_key
from decks.store.checking import contents_of
from rules.folding import suggest

_BLANK: dict[str, Any] = {"required": False, "allow_blank": True, "allow_null": True}
_KEY: dict[str, Any] = {"required": False, "max_length": KEY_LENGTH}


class EventSettings(StrictParameters):
    name = Text(required=False, max_length=NAME_LENGTH)
    format = Text(required=False, allow_blank=True, help_text="Blank for the game's first.")
    on = Text(**_BLANK, help_text="The day whose ban list applies. By default, the deadline's.")
    deadline = Text(**_BLANK, help_text="ISO 8601. Without an offset, it is in `time_zone`.")
    time_zone = Text(required=False, help_text="Such as `Europe/Madrid`. The site's by default.")
    published = serializers.BooleanField(
        required=False, help_text="Shows the lists, and closes it."
    )


class NewEvent(EventSettings):
    key = Text(**_KEY, help_text="A retry with it makes one event.")
    game = Text(help_text="A game's slug.")
    name = Text(max_length=NAME_LENGTH)


class NewEventEntry(StrictParameters):
    key = Text(**_KEY, help_text="A retry with it applies once.")
    player = Text(max_length=PLAYER_LENGTH)
    decklist = decklists.DecklistField(required=False, help_text="In any form.")
    deck = Text(required=False, help_text="A stored deck's id.")
    late = serializers.BooleanField(
        default=False, help_text="Lets the organiser pass the deadline."
    )


class EventEntrySettings(StrictParameters):
    reopened = serializers.BooleanField(help_text="The player may replace it once more.")


class EventJson(Answer):
    id: Annotated[str, From("public_id")]
    game: Annotated[str, From("game.slug")]
    name: str
    format: str
    on: Annotated[date, From("ban_day")]
    deadline: datetime | None
    time_zone: str
    published: bool
    closed: Annotated[bool, From("is_closed")]
    page_url: str

    @classmethod
    def of(cls, request: Request, event: Event) -> Self:
        deadline = event.deadline and event.deadline.astimezone(ZoneInfo(event.time_zone))
        address = request.build_absolute_uri(event.get_absolute_url())
        return cls.read(event, page_url=address, deadline=deadline)


class EventPageJson(PageJson):
    results: list[EventJson]


class EventEntryJson(Answer):
    id: int
    player: str
    hash: str
    handed_in_at: datetime
    reopened: bool
    decklist: str
    verdict: VerdictJson = Field(description="Computed for this answer.")
    turned_illegal: bool = Field(description="It was legal when it was handed in, and is not now.")

    @classmethod
    def of(cls, event: Event, entry: EventEntry) -> Self:
        (checked,) = entries.check_entries(event, [entry])
        pool = checked.deck.snapshot.pool
        return cls.read(
            entry,
            decklist=rules.write_decklist(pool, checked.deck.contents),
            verdict=VerdictJson.of(pool, checked.deck.verdict),
            turned_illegal=checked.turned_illegal,
        )


class EventEntryPageJson(PageJson):
    results: list[EventEntryJson]


class Events(DeckView):
    @operation("list_events", "Events", "List the events that you organise or entered", Paging)
    def get(self, request: Request) -> EventPageJson:
        require_keeper(request)
        return EventPageJson.of(
            request, access.own_events(request), lambda e: EventJson.of(request, e)
        )

    @operation(
        "create_event",
        "Events",
        "Make an event",
        request=NewEvent,
        responses={
            200: OpenApiResponse(EventJson, "The event that this `key` made before."),
            201: OpenApiResponse(EventJson, "The new event."),
        },
        examples=[OpenApiExample("An event", {"game": "slug", "name": "Cup"}, request_only=True)],
    )
    def post(self, request: Request) -> Response:
        asked = NewEvent.read(request.data)
        game, key = open_game(request, asked.pop("game"))[0], creation_key(asked.pop("key", ""))
        values = _read_settings(game, {"format": "", "time_zone": settings.TIME_ZONE} | asked)
        event, is_new = create_event(keeper_of_new_deck(request), game, key, **values)
        return Response(EventJson.of(request, event).as_json(), 201 if is_new else 200)


class EventDetail(DeckView):
    @operation("get_event", "Events", "Get an event")
    def get(self, request: Request, event_id: str) -> EventJson:
        return EventJson.of(request, access.get_event(request, event_id))

    @operation("update_event", "Events", "Change or publish an event", request=EventSettings)
    def patch(self, request: Request, event_id: str) -> EventJson:
        event = access.get_organised_event(request, event_id)
        asked = {"time_zone": event.time_zone} | EventSettings.read(request.data)
        Event.objects.filter(pk=event.pk).update(**_read_settings(event.game, asked))
        return EventJson.of(request, access.get_event(request, event_id))

    @operation(
        "delete_event",
        "Events",
        "Delete an event and its entries",
        responses={204: OpenApiResponse(description="It is deleted.")},
    )
    def delete(self, request: Request, event_id: str) -> Response:
        access.get_organised_event(request, event_id).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)


@costly
class Entries(DeckView):
    parser_classes = decklists.PARSERS

    def check_visitor(self, request: Request) -> None:
        """A player needs no account. No other site can make a browser send JSON with cookies."""
        if not request.content_type.startswith("application/json"):
            super().check_visitor(request)

    @operation("list_entries", "Events", "List an event's entries", Paging)
    def get(self, request: Request, event_id: str) -> EventEntryPageJson:
        """All for the organiser. A player gets their own, until the lists are published."""
        event = access.get_event(request, event_id)
        readable = access.readable_entries(request, event)
        return EventEntryPageJson.of(request, readable, lambda e: EventEntryJson.of(event, e))

    @operation(
        "hand_in",
        "Events",
        "Hand a deck in",
        request=decklists.bodies(NewEventEntry),
        responses={
            200: OpenApiResponse(EventEntryJson, "It replaced the earlier one."),
            201: OpenApiResponse(EventEntryJson, "The new entry."),
        },
    )
    def post(self, request: Request, event_id: str) -> Response:
        """Replaces the sender's entry, or for the organiser that of this name. 409 once closed."""
        event = access.get_event(request, event_id)
        asked = NewEventEntry.read(decklists.sent_values(request))
        contents, player = _read_list(request, event, asked), asked["player"]
        try:
            if not access.is_organiser(request, event):
                keeper = keeper_of_new_deck(request)
                entry, is_new = entries.hand_in(
                    event, keeper, player, contents, asked.get("key", "")
                )
            elif event.is_closed and not asked["late"]:
                raise entries.ClosedError(rules.Problem("event_closed"))
            else:
                entry, is_new = entries.hand_in_for(event, player, contents)
        except entries.ClosedError as error:
            raise Refusal(status.HTTP_409_CONFLICT, error.problems[0]) from None
        return Response(EventEntryJson.of(event, entry).as_json(), 201 if is_new else 200)


class EntryDetail(DeckView):
    @operation("reopen_entry", "Events", "Reopen one player", request=EventEntrySettings)
    def patch(self, request: Request, event_id: str, entry_id: int) -> EventEntryJson:
        event = access.get_organised_event(request, event_id)
        event.entries.filter(pk=entry_id).update(**EventEntrySettings.read(request.data))
        return EventEntryJson.of(event, get_object_or_404(event.entries, pk=entry_id))

    @operation(
        "remove_entry",
        "Events",
        "Remove an entry",
        responses={204: OpenApiResponse(description="It is removed.")},
    )
    def delete(self, request: Request, event_id: str, entry_id: int) -> Response:
        access.get_organised_event(request, event_id).entries.filter(pk=entry_id).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)


def _read_settings(game: Game, asked: dict[str, Any]) -> dict[str, Any]:
    if (zone := asked["time_zone"]) not in time_zones():
        near = suggest(zone, time_zones())
        raise rules.InputError(
            rules.Problem("bad_time_zone", {"name": zone}, near, key="time_zone")
        )
    if "format" in asked:
        asked["format"] = read_format(snapshot_of(game).game, asked["format"])
    if "on" in asked:
        asked["on"] = read_day("on", asked["on"])
    if "deadline" in asked:
        asked["deadline"] = _read_time(asked["deadline"], zone) if asked["deadline"] else None
    return asked


def _read_time(text: str, zone: str) -> datetime:
    with suppress(ValueError):
        time = datetime.fromisoformat(text.strip())
        if time.year in YEARS:
            return time if time.tzinfo else time.replace(tzinfo=ZoneInfo(zone))
    raise rules.InputError(rules.Problem("bad_deadline", {"name": text}, key="deadline"))


def _read_list(request: Request, event: Event, asked: dict[str, Any]) -> rules.Deck:
    pool = snapshot_of(event.game).pool
    if ("deck" in asked) == ("decklist" in asked):
        raise rules.InputError(rules.Problem("one_source", {"names": ("decklist", "deck")}))
    if "decklist" in asked:
        with blaming("decklist"):
            return read_deck_file(pool, asked["decklist"], format=event.format, on=event.ban_day)[0]
    if (deck := get_readable_deck(request, asked["deck"])).game_id != event.game_id:
        raise rules.InputError(rules.Problem("deck_of_other_game", key="deck"))
    return contents_of(deck, pool)
