"""The home page, and each game's front page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

import rules
from cardbase.catalogue import access
from cardbase.catalogue.games import showcase
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.snapshots.examples import Example
from cardbase.catalogue.wording.labels import zone_label
from rules import InputError
from rules.model.game import MAIN

FANNED_CARDS = 3


@require_safe
def home_page(request: HttpRequest) -> HttpResponse:
    tiles = [_tile(game) for game in access.visible_games(request.user)]
    return render(request, "catalogue/games/home.html", {"tiles": tiles})


@require_safe
def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    examples = snapshot.examples.values()
    context = {
        **_tile(game),
        "snapshot": snapshot,
        "examples": [_example_tile(snapshot.game, each) for each in examples],
        "example_queries": showcase.example_queries(snapshot.pool),
    }
    return render(request, "catalogue/games/page.html", context)


def _example_tile(game: rules.Game, example: Example) -> dict[str, Any]:
    """A leader is the cover and no part of the size. Other zones are counted apart."""
    deck = example.deck
    others = (zone for zone in game.zones.values() if not zone.leader and zone.id != MAIN)
    return {
        "example": example,
        "cover": showcase.cover_card(game, deck),
        "size": deck.size(MAIN),
        "others": [(zone_label(zone), size) for zone in others if (size := deck.size(zone.id))],
    }


def _tile(game: Game) -> dict[str, Any]:
    try:
        snapshot = snapshot_of(game)
    except InputError:  # A mistake in one game must not take the home page from the others.
        return {"game": game}
    return {
        "game": game,
        "snapshot": snapshot,
        "card_count": len(snapshot.pool.search()),
        "featured": showcase.featured_cards(snapshot.pool, FANNED_CARDS),
    }
