"""A whole game in one download."""

import hashlib
from collections.abc import Iterator
from importlib.metadata import version

from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.translation import get_language, gettext_lazy
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from pydantic import Field
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from cardbase.catalogue import access
from cardbase.catalogue.api.game_json import (
    ColorJson,
    EditionJson,
    FormatJson,
    GameJson,
    TermJson,
    format_json,
    terms_json,
)
from cardbase.catalogue.cards.card_json import CardJson
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.api.answers import Answer
from cardbase.core.api.base import ApiView, operation
from cardbase.core.rates import costly
from rules import CardPool

_CARDS_PER_CHUNK = 500


class PreconditionFailed(APIException):
    status_code = 412
    default_code = "precondition_failed"
    default_detail = gettext_lazy("The game has changed since the copy that you name.")


class BulkJson(Answer):
    game: GameJson
    formats: list[FormatJson]
    terms: dict[str, list[ColorJson | EditionJson | TermJson]] = Field(
        description="By the field's name."
    )
    cards: list[CardJson] = Field(description="Retired cards too.")


@costly
class Bulk(ApiView):
    @operation(
        "download_game",
        "Games",
        "Download a whole game",
        OpenApiParameter("If-None-Match", location="header", description="Your copy's ETag."),
        OpenApiParameter("ETag", location="header", response=[200, 304]),
        responses={
            200: OpenApiResponse(BulkJson, "The answer."),
            304: OpenApiResponse(description="Your copy is up to date."),
        },
    )
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """It is the same for everybody, and so never holds private fields."""
        game, snapshot = open_game(request, slug)
        etag = _etag(snapshot)
        response = get_conditional_response(request, etag=etag) or _download(snapshot)
        if response.status_code == PreconditionFailed.status_code:
            raise PreconditionFailed
        response["ETag"] = etag
        audience = "public" if access.is_public(game) else "private"
        patch_cache_control(response, no_cache=True, **{audience: True})
        return response


def _etag(snapshot: Snapshot) -> str:
    """Name this copy of the game. A release or a language may word a revision differently."""
    content = repr((snapshot.revision, version("cardbase"), get_language()))
    return f'"{hashlib.sha256(content.encode()).hexdigest()[:24]}"'


def _download(snapshot: Snapshot) -> StreamingHttpResponse:
    pool = snapshot.pool
    head = BulkJson(
        game=GameJson.of(snapshot),
        formats=[format_json(pool, format) for format in pool.game.formats.values()],
        terms={field: terms_json(pool, field) for field in pool.game.terms},
        cards=[],
    )
    return StreamingHttpResponse(
        _chunks(head, pool),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{pool.game.slug}.json"'},
    )


def _chunks(head: BulkJson, pool: CardPool) -> Iterator[str]:
    """Write the cards into `head` in pieces, so that a large game is never all in memory."""
    yield head.model_dump_json().removesuffix("]}")
    for start in range(0, len(pool.cards), _CARDS_PER_CHUNK):
        cards = (CardJson.of(pool, card) for card in pool.cards[start : start + _CARDS_PER_CHUNK])
        yield ("," if start else "") + ",".join(card.model_dump_json() for card in cards)
    yield "]}"
