"""The reader's own cards, for a search that asks about them. A layer above keeps the counts."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.module_loading import import_string

from cardbase.catalogue.models import Game
from rules import Query
from rules.query.holdings import NO_HOLDINGS, Holdings


def holdings_for(request: HttpRequest, game: Game, query: Query) -> Holdings:
    return import_string(settings.HOLDINGS)(request, game) if query.asks_owned else NO_HOLDINGS
