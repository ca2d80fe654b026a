"""The search beside a deck."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardbase.catalogue.wording.labels import zone_label
from cardbase.catalogue.wording.queries import describe_query
from cardbase.core.problems import describe_problem
from decks.access import get_own_deck
from decks.builder import picking
from decks.builder.quick_add import read_typed
from decks.store.checking import CheckedDeck, check_stored
from rules import Card, InputError, Query, Zone

PAGE_SIZE = 24


@dataclass(frozen=True)
class Offer:
    card: Card
    name: str
    zone: Zone
    replaces: bool


@require_safe
@never_cache
def results(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = check_stored(get_own_deck(request, public_id))
    return render(request, "decks/builder/results.html", search_context(deck, request.GET))


@require_safe
@never_cache
def quick_add(request: HttpRequest, public_id: str) -> HttpResponse:
    """The steps that the line in `q` may stand for. It changes nothing."""
    reading = read_typed(check_stored(get_own_deck(request, public_id)), request.GET.get("q", ""))
    options = [vars(option) | {"step": option.step.model_dump()} for option in reading.options]
    return JsonResponse({"options": options, "doubt": reading.doubt})


def search_context(deck: CheckedDeck, asked: QueryDict) -> dict[str, Any]:
    """`q` is the query, `all` shows what does not fit too, and `pick` names a leader's zone."""
    text, show_all = asked.get("q", ""), bool(asked.get("all"))
    game = deck.snapshot.game
    chosen = game.zones.get(asked.get("pick", ""))
    pick = chosen or (None if show_all else picking.missing_leader(deck))
    context = {
        "snapshot": deck.snapshot,
        "q": text,
        "show_all": show_all,
        "pick": pick and zone_label(pick),
        "chosen": chosen,
    }
    try:
        query = deck.snapshot.pool.read_search(text, "deck", deck.contents)
    except InputError as error:
        return context | {"errors": list(map(describe_problem, error.problems))}
    zones = [pick] if pick else picking.usual_zones(deck, with_leaders=query != Query())
    pool, on = deck.snapshot.pool, deck.verdict.on
    found = everything = pool.search(query, on=on, deck=deck.contents, typed=text)
    if not show_all:
        found = pool.search(
            picking.fitting(deck, query, zones), on=on, deck=deck.contents, typed=text
        )
    page = Paginator(found, PAGE_SIZE).get_page(asked.get("page"))
    return context | {
        "page": page,
        "offers": [_offer(deck, card, pick) for card in page],
        "left_out": len(everything) - len(found),
        "meaning": describe_query(game, query) if query != Query() else "",
        "notices": list(map(describe_problem, everything.notices)),
    }


def _offer(deck: CheckedDeck, card: Card, pick: Zone | None) -> Offer:
    pool = deck.snapshot.pool
    zone = pick or pool.game.zones[pool.zone_for(card)]
    return Offer(card, pool.names.label(card), zone, picking.replaces(deck, zone))
