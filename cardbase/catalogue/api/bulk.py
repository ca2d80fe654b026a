"""A whole game in one download."""

import hashlib
import json
from collections.abc import Iterator
from importlib.metadata import version

from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.translation import get_language, gettext_lazy
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.exceptions import APIException
from rest_framework.request import Request

from cardbase.catalogue import access
from cardbase.catalogue.api import shapes
from cardbase.catalogue.api.game_json import format_json, game_json, terms_json
from cardbase.catalogue.cards.card_json import card_json
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.api.base import ApiView, operation
from cardbase.core.rates import costly
from rules import CardPool

_CARDS_PER_CHUNK = 500


class PreconditionFailed(APIException):
    status_code = 412
    default_code = "precondition_failed"
    default_detail = gettext_lazy("The game has changed since the copy that you name.")


@costly
class Bulk(ApiView):
    @operation(
        "download_game",
        "Games",
        "Download a whole game",
        shapes.Bulk,
        OpenApiParameter("If-None-Match", location="header", description="Your copy's ETag."),
        OpenApiParameter("ETag", location="header", response=[200, 304]),
        responses={304: OpenApiResponse(description="Your copy is up to date.")},
    )
    def get(self, request: Request, slug: str) -> HttpResponseBase:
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
    """A release or a language may word the same revision differently."""
    content = repr((snapshot.revision, version("cardbase"), get_language()))
    return f'"{hashlib.sha256(content.encode()).hexdigest()[:24]}"'


def _download(snapshot: Snapshot) -> StreamingHttpResponse:
    pool = snapshot.pool
    head = {
        "game": game_json(snapshot),
        "formats": [format_json(pool, format) for format in pool.game.formats.values()],
        "terms": {field: terms_json(pool, field) for field in pool.game.terms},
    }
    return StreamingHttpResponse(
        _chunks(head, pool),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{pool.game.slug}.json"'},
    )


def _chunks(head: object, pool: CardPool) -> Iterator[str]:
    """In pieces, so that a large game's JSON is never all in memory."""
    yield _compact(head).removesuffix("}") + ',"cards":['
    for start in range(0, len(pool.cards), _CARDS_PER_CHUNK):
        cards = [card_json(pool, card) for card in pool.cards[start : start + _CARDS_PER_CHUNK]]
        yield ("," if start else "") + _compact(cards)[1:-1]
    yield "]}"


def _compact(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
