"""Games, and what each of them defines: terms and formats."""

from functools import partial

from django.urls import reverse
from rest_framework import status
from rest_framework.request import Request

from cardbase.catalogue import access
from cardbase.catalogue.api import game_json
from cardbase.catalogue.api.game_json import format_json, terms_json
from cardbase.catalogue.lookups import open_game, open_game_as_reader, snapshot_for
from cardbase.catalogue.models import Game
from cardbase.core.api.base import ApiView, operation
from cardbase.core.api.errors import Refusal
from cardbase.core.api.paging import PageJson
from cardbase.core.api.parameters import Paging
from rules import InputError
from rules.model.fields import TERM_LISTS


class LinkedGameJson(game_json.GameJson):
    page_url: str


class GamePageJson(PageJson):
    results: list[LinkedGameJson]


class FormatPageJson(PageJson):
    results: list[game_json.FormatJson]


class TermPageJson(PageJson):
    results: list[game_json.TermJson]


class EditionPageJson(PageJson):
    results: list[game_json.EditionJson]


class ColorPageJson(PageJson):
    results: list[game_json.ColorJson]


_TERM_PAGES: dict[str, type[PageJson]] = {"color": ColorPageJson, "edition": EditionPageJson}


class GameList(ApiView):
    @operation("list_games", "Games", "List the games", Paging)
    def get(self, request: Request) -> GamePageJson:
        games = list(access.visible_games(request.user))
        return GamePageJson.of(request, games, partial(_linked_game, request))


class GameDetail(ApiView):
    @operation("get_game", "Games", "Get a game's fields, zones and formats")
    def get(self, request: Request, slug: str) -> LinkedGameJson:
        return _linked_game(request, access.get_game(request.user, slug))


class FormatList(ApiView):
    @operation("list_formats", "Formats", "List the formats", Paging)
    def get(self, request: Request, slug: str) -> FormatPageJson:
        pool = open_game(request, slug)[1].pool
        formats = list(pool.game.formats.values())
        return FormatPageJson.of(request, formats, partial(format_json, pool))


class FormatDetail(ApiView):
    @operation("get_format", "Formats", "Get a format's rules and ban lists")
    def get(self, request: Request, slug: str, format_id: str) -> game_json.FormatJson:
        pool = open_game(request, slug)[1].pool
        try:
            format = pool.game.get_format(format_id)
        except InputError as error:
            raise Refusal(status.HTTP_404_NOT_FOUND, error.problems[0]) from None
        return format_json(pool, format)


def term_list(field: str) -> type[ApiView]:
    """Make the view of one built-in field's terms."""
    plural, shape = TERM_LISTS[field], _TERM_PAGES.get(field, TermPageJson)

    class TermList(ApiView):
        @operation(f"list_{plural}", "Terms", f"List the {plural}", Paging)
        def get(self, request: Request, slug: str) -> shape:  # type: ignore[valid-type]
            terms = terms_json(open_game_as_reader(request, slug)[1].pool, field)
            return shape.of(request, terms, lambda term: term)

    return TermList


def _linked_game(request: Request, game: Game) -> LinkedGameJson:
    page_url = request.build_absolute_uri(reverse("catalogue:game", args=[game.slug]))
    return LinkedGameJson.of(snapshot_for(request.user, game), page_url=page_url)
