"""The search beside a deck."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardbase.catalogue.search.address import SearchAddress
from cardbase.catalogue.search.facet_links import FacetLinker, FacetLinks
from cardbase.catalogue.search.facets import facets_of
from cardbase.catalogue.search.query_editing import QueryEditor
from cardbase.catalogue.wording.labels import zone_label
from cardbase.catalogue.wording.queries import describe_query
from cardbase.core.problems import describe_problem
from decks.access import get_own_deck
from decks.builder import picking
from decks.builder.quick_add import read_typed
from decks.collections.reading import holdings_of
from decks.store.checking import CheckedDeck, check_stored
from rules import Card, CardPool, InputError, Query, Zone
from rules.query.holdings import Holdings
from rules.query.nodes import AllOf, Owned
from rules.query.results import Results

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
    deck = get_own_deck(request, public_id)
    context = search_context(check_stored(deck), request.GET, holdings_of(request, deck.game))
    return render(request, "decks/builder/results.html", context)


@require_safe
@never_cache
def quick_add(request: HttpRequest, public_id: str) -> HttpResponse:
    """The steps that the line in `q` may stand for. It changes nothing."""
    reading = read_typed(check_stored(get_own_deck(request, public_id)), request.GET.get("q", ""))
    options = [vars(option) | {"step": option.step.model_dump()} for option in reading.options]
    return JsonResponse({"options": options, "doubt": reading.doubt})


def search_context(deck: CheckedDeck, asked: QueryDict, owned: Holdings) -> dict[str, Any]:
    """`q` is the query, `all` shows what does not fit too, and `pick` names a leader's zone.

    `mine` keeps to the cards that are owned, and `facets` asks for those.
    """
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
        "owned": owned,
        "only_mine": bool(asked.get("mine")),
        "show_facets": bool(asked.get("facets")),
    }
    try:
        query = deck.snapshot.pool.read_search(text, "deck", deck.contents)
    except InputError as error:
        return context | {"errors": list(map(describe_problem, error.problems))}
    zones = [pick] if pick else picking.usual_zones(deck, with_leaders=query != Query())
    pool, on = deck.snapshot.pool, deck.verdict.on
    wanted = replace(query, root=AllOf((Owned(), query.root))) if asked.get("mine") else query
    search = partial(pool.search, on=on, deck=deck.contents, typed=text, holdings=owned)
    everything = search(wanted)
    found = everything if show_all else search(picking.fitting(deck, wanted, zones))
    page = Paginator(found, PAGE_SIZE).get_page(asked.get("page"))
    return context | {
        "page": page,
        "offers": [_offer(deck, card, pick) for card in page],
        "facets": _facets(pool, text, found) if asked.get("facets") else [],
        "left_out": len(everything) - len(found),
        "meaning": describe_query(game, query) if query != Query() else "",
        "notices": list(map(describe_problem, everything.notices)),
    }


def _facets(pool: CardPool, text: str, found: Results) -> list[FacetLinks]:
    try:
        editor = QueryEditor(pool, text)
    except InputError:  # Only a search beside a deck can read `@`.
        return []
    return FacetLinker(pool.game, editor, SearchAddress("./", text)).links(facets_of(pool, found))


def _offer(deck: CheckedDeck, card: Card, pick: Zone | None) -> Offer:
    pool = deck.snapshot.pool
    zone = pick or pool.game.zones[pool.zone_for(card)]
    return Offer(card, pool.names.label(card), zone, picking.replaces(deck, zone))
