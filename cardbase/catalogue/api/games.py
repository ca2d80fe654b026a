"""Games, and what each of them defines: terms and formats."""

from functools import partial

from django.urls import reverse
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from cardbase.catalogue import access
from cardbase.catalogue.api import shapes
from cardbase.catalogue.api.game_json import format_json, game_json, terms_json
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.api.base import ApiView, operation, page_json
from cardbase.core.api.errors import Json, Refusal
from cardbase.core.api.parameters import Paging
from rules import InputError
from rules.model.fields import TERM_LISTS

_TERM_PAGES = {"color": shapes.ColorPage, "edition": shapes.EditionPage}


class GameList(ApiView):
    @operation("list_games", "Games", "List the games", shapes.GamePage, Paging)
    def get(self, request: Request) -> Response:
        games = list(access.visible_games(request.user))
        return Response(page_json(request, games, partial(_linked_game, request)))


class GameDetail(ApiView):
    @operation("get_game", "Games", "Get a game's fields, zones and formats", shapes.LinkedGame)
    def get(self, request: Request, slug: str) -> Response:
        return Response(_linked_game(request, access.get_game(request.user, slug)))


class FormatList(ApiView):
    @operation("list_formats", "Formats", "List the formats", shapes.FormatPage, Paging)
    def get(self, request: Request, slug: str) -> Response:
        pool = open_game(request, slug)[1].pool
        formats = list(pool.game.formats.values())
        return Response(page_json(request, formats, partial(format_json, pool)))


class FormatDetail(ApiView):
    @operation("get_format", "Formats", "Get a format's rules and ban lists", shapes.Format)
    def get(self, request: Request, slug: str, format_id: str) -> Response:
        pool = open_game(request, slug)[1].pool
        try:
            format = pool.game.get_format(format_id)
        except InputError as error:
            raise Refusal(status.HTTP_404_NOT_FOUND, error.problems[0]) from None
        return Response(format_json(pool, format))


def term_list(field: str) -> type[ApiView]:
    """The view of one built-in field's terms."""
    plural, shape = TERM_LISTS[field], _TERM_PAGES.get(field, shapes.TermPage)

    class TermList(ApiView):
        @operation(f"list_{plural}", "Terms", f"List the {plural}", shape, Paging)
        def get(self, request: Request, slug: str) -> Response:
            terms = terms_json(open_game(request, slug)[1].pool, field)
            return Response(page_json(request, terms, dict))

    return TermList


def _linked_game(request: Request, game: Game) -> Json:
    page_url = request.build_absolute_uri(reverse("catalogue:game", args=[game.slug]))
    return game_json(snapshot_of(game)) | {"page_url": page_url}
