"""Making an event, once however often it is asked for."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.db import transaction

from cardbase.catalogue.models import Game
from decks.access import Keeper, keeper_columns
from decks.events.models import Event
from rules import InputError, Problem


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime"} | {settings.TIME_ZONE})


@transaction.atomic
def create_event(keeper: Keeper, game: Game, key: str, **values: Any) -> tuple[Event, bool]:
    """Also says whether the event is new."""
    # A retry may overtake the first try, so they queue for the game's row.
    Game.objects.select_for_update(no_key=True).get(pk=game.pk)
    own = Event.objects.filter(**keeper_columns(keeper))
    if key and (made := own.filter(game=game, key=key).first()):
        return made, False
    if own.count() >= (limit := settings.LIMITS.kept_events):
        raise InputError(Problem("too_many_events", {"limit": limit}))
    return Event.objects.create(game=game, key=key, **keeper_columns(keeper), **values), True
