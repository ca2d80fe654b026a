"""Cards and their printings."""

from django.http import Http404
from pydantic import Field
from rest_framework import status
from rest_framework.request import Request

from cardbase.catalogue.api import parameters
from cardbase.catalogue.api.linked_json import CardPrintingJson, LinkedCardJson, Linker
from cardbase.catalogue.lookups import get_card, open_game_as_reader
from cardbase.catalogue.models import Game
from cardbase.catalogue.search.owned import holdings_for
from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.api.answers import Answer, CardNameJson
from cardbase.core.api.base import ApiView, operation
from cardbase.core.api.errors import ProblemJson, Refusal, problems_json
from cardbase.core.api.paging import PageJson
from cardbase.core.api.parameters import blaming
from rules import Card, CardPool, InputError, Problem
from rules.query.results import Results


class CardPageJson(PageJson):
    results: list[LinkedCardJson]
    notices: list[ProblemJson] = Field(description="Parts of the query that match nothing.")


class PrintingPageJson(PageJson):
    results: list[CardPrintingJson]
    notices: list[ProblemJson]


class CompletionsJson(Answer):
    results: list[CardNameJson]


class CardList(ApiView):
    @operation("search_cards", "Cards", "Search the cards", parameters.Search)
    def get(self, request: Request, slug: str) -> CardPageJson:
        game, snapshot = open_game_as_reader(request, slug)
        results = _search(
            request, game, snapshot.pool, parameters.Search.read(request.query_params)["q"]
        )
        card = _linker(request, snapshot).card
        return CardPageJson.of(request, results, card, notices=_notices(results))


class CardDetail(ApiView):
    @operation("get_card", "Cards", "Get a card by its id")
    def get(self, request: Request, slug: str, card_id: int) -> LinkedCardJson:
        """The id of a card that was merged into another gives that other card."""
        game, snapshot = open_game_as_reader(request, slug)
        return _linker(request, snapshot).card(get_card(game, snapshot, card_id))


class CardAutocomplete(ApiView):
    @operation("complete_name", "Cards", "Complete a name", parameters.Completion)
    def get(self, request: Request, slug: str) -> CompletionsJson:
        pool = open_game_as_reader(request, slug)[1].pool
        asked = parameters.Completion.read(request.query_params)
        return CompletionsJson(
            results=_names(pool, pool.names.complete(asked["q"], asked["limit"]))
        )


class CardNamed(ApiView):
    @operation("find_card", "Cards", "Get a card by its name", parameters.Lookup)
    def get(self, request: Request, slug: str) -> LinkedCardJson:
        """A miss is a 404, and a name that several cards share a 409. Both offer `choices`."""
        snapshot = open_game_as_reader(request, slug)[1]
        card = _named(snapshot.pool, parameters.Lookup.read(request.query_params)["name"])
        return _linker(request, snapshot).card(card)


class PrintingList(ApiView):
    @operation("list_printings", "Cards", "List printings", parameters.PrintingSearch)
    def get(self, request: Request, slug: str) -> PrintingPageJson:
        """The printings of the cards that match `q`, in one edition or in all."""
        game, snapshot = open_game_as_reader(request, slug)
        asked = parameters.PrintingSearch.read(request.query_params)
        results = _search(request, game, snapshot.pool, asked["q"])
        edition = asked["edition"] and _edition_name(snapshot.pool, asked["edition"])
        pairs = [(c, p) for c in results for p in c.printings if edition in ("", p.edition)]
        printing = _linker(request, snapshot).printing
        return PrintingPageJson.of(
            request, pairs, lambda pair: printing(*pair), notices=_notices(results)
        )


class PrintingDetail(ApiView):
    @operation("get_printing", "Cards", "Get a printing by its id")
    def get(self, request: Request, slug: str, printing_id: int) -> CardPrintingJson:
        snapshot = open_game_as_reader(request, slug)[1]
        for card in snapshot.pool.cards:
            for printing in card.printings:
                if printing.id == printing_id:
                    return _linker(request, snapshot).printing(card, printing)
        raise Http404


def _search(request: Request, game: Game, pool: CardPool, query: str) -> Results:
    with blaming("q"):
        read = pool.read_search(query)
    return pool.search(read, typed=query, holdings=holdings_for(request, game, read))


def _named(pool: CardPool, name: str) -> Card:
    found = pool.names.find(name)
    if len(found) == 1:
        return found[0]
    choices = _names(pool, found or pool.names.suggest(name))
    labels = [choice.label for choice in choices]
    if found:
        problem = Problem("several_cards_named", {"name": name, "choices": labels}, key="name")
        raise Refusal(status.HTTP_409_CONFLICT, problem, *choices)
    problem = Problem("no_card_named", {"name": name}, next(iter(labels), None), key="name")
    raise Refusal(status.HTTP_404_NOT_FOUND, problem, *choices)


def _edition_name(pool: CardPool, text: str) -> str:
    editions = pool.index.terms("edition")
    if edition := editions.find(text):
        return edition.name
    problem = Problem("no_such_edition", {"name": text}, editions.suggest(text), key="edition")
    raise InputError(problem)


def _linker(request: Request, snapshot: Snapshot) -> Linker:
    return Linker(snapshot, request.build_absolute_uri("/").removesuffix("/"))


def _names(pool: CardPool, cards: list[Card]) -> list[CardNameJson]:
    return [CardNameJson.of(pool, card) for card in cards]


def _notices(results: Results) -> list[ProblemJson]:
    return problems_json(notice.at(key="q") for notice in results.notices)
