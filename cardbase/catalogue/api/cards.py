"""Cards and their printings."""

from functools import partial

from django.http import Http404
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from cardbase.catalogue.api import parameters, shapes
from cardbase.catalogue.cards.card_json import LinkedJson, card_name_json
from cardbase.catalogue.lookups import get_card, open_game
from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.api.base import ApiView, operation, page_json
from cardbase.core.api.errors import Json, Refusal, problem_json
from cardbase.core.api.parameters import blaming
from rules import Card, CardPool, InputError, Printing, Problem
from rules.query.results import Results


class CardList(ApiView):
    @operation("search_cards", "Cards", "Search the cards", shapes.CardPage, parameters.Search)
    def get(self, request: Request, slug: str) -> Response:
        snapshot = open_game(request, slug)[1]
        results = _search(snapshot.pool, parameters.Search.read(request.query_params)["q"])
        page = page_json(request, results, _linked(request, snapshot).card)
        return Response(page | _notices(results))


class CardDetail(ApiView):
    @operation("get_card", "Cards", "Get a card by its id", shapes.LinkedCard)
    def get(self, request: Request, slug: str, card_id: int) -> Response:
        """The id of a card that was merged into another gives that other card."""
        game, snapshot = open_game(request, slug)
        return Response(_linked(request, snapshot).card(get_card(game, snapshot, card_id)))


class CardAutocomplete(ApiView):
    @operation(
        "complete_name", "Cards", "Complete a name", shapes.Completions, parameters.Completion
    )
    def get(self, request: Request, slug: str) -> Response:
        pool = open_game(request, slug)[1].pool
        asked = parameters.Completion.read(request.query_params)
        return Response({"results": _names(pool, pool.names.complete(asked["q"], asked["limit"]))})


class CardNamed(ApiView):
    @operation("find_card", "Cards", "Get a card by its name", shapes.LinkedCard, parameters.Lookup)
    def get(self, request: Request, slug: str) -> Response:
        """A miss is a 404, and a name that several cards share a 409. Both offer `choices`."""
        snapshot = open_game(request, slug)[1]
        card = _named(snapshot.pool, parameters.Lookup.read(request.query_params)["name"])
        return Response(_linked(request, snapshot).card(card))


class PrintingList(ApiView):
    @operation(
        "list_printings", "Cards", "List printings", shapes.PrintingPage, parameters.PrintingSearch
    )
    def get(self, request: Request, slug: str) -> Response:
        """The printings of the cards that match `q`, in one edition or in all."""
        snapshot = open_game(request, slug)[1]
        asked = parameters.PrintingSearch.read(request.query_params)
        results = _search(snapshot.pool, asked["q"])
        edition = asked["edition"] and _edition_name(snapshot.pool, asked["edition"])
        pairs = [(c, p) for c in results for p in c.printings if edition in ("", p.edition)]
        page = page_json(request, pairs, partial(_with_card, _linked(request, snapshot)))
        return Response(page | _notices(results))


class PrintingDetail(ApiView):
    @operation("get_printing", "Cards", "Get a printing by its id", shapes.CardPrinting)
    def get(self, request: Request, slug: str, printing_id: int) -> Response:
        snapshot = open_game(request, slug)[1]
        for card in snapshot.pool.cards:
            for printing in card.printings:
                if printing.id == printing_id:
                    return Response(_with_card(_linked(request, snapshot), (card, printing)))
        raise Http404


def _search(pool: CardPool, query: str) -> Results:
    with blaming("q"):
        return pool.search(query)


def _named(pool: CardPool, name: str) -> Card:
    found = pool.names.find(name)
    if len(found) == 1:
        return found[0]
    choices = _names(pool, found or pool.names.suggest(name))
    labels = [choice["label"] for choice in choices]
    if found:
        problem = Problem("several_cards_named", {"name": name, "choices": labels}, key="name")
        raise Refusal(status.HTTP_409_CONFLICT, problem, choices)
    problem = Problem("no_card_named", {"name": name}, next(iter(labels), None), key="name")
    raise Refusal(status.HTTP_404_NOT_FOUND, problem, choices)


def _edition_name(pool: CardPool, text: str) -> str:
    editions = pool.index.terms("edition")
    if edition := editions.find(text):
        return edition.name
    problem = Problem("no_such_edition", {"name": text}, editions.suggest(text), key="edition")
    raise InputError(problem)


def _linked(request: Request, snapshot: Snapshot) -> LinkedJson:
    return LinkedJson(snapshot, request.build_absolute_uri("/").removesuffix("/"))


def _with_card(linked: LinkedJson, pair: tuple[Card, Printing]) -> Json:
    return linked.printing(*pair) | {"card": card_name_json(linked.snapshot.pool, pair[0])}


def _names(pool: CardPool, cards: list[Card]) -> list[Json]:
    return [card_name_json(pool, card) for card in cards]


def _notices(results: Results) -> Json:
    return {"notices": [problem_json(notice.at(key="q")) for notice in results.notices]}
