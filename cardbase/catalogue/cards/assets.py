"""What a game's pages load: its faces, its art and its colours."""

from pathlib import PurePath

from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from cardbase.catalogue import access
from cardbase.catalogue.cards import links
from cardbase.catalogue.cards.faces import FACE_WIDTHS, face_image
from cardbase.catalogue.games.showcase import accent_colors
from cardbase.catalogue.lookups import chosen_printing, get_card
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.files import storage
from cardbase.core.rates import picture

YEAR = 365 * 24 * 60 * 60
_PICTURE_TYPES = {".jpg": "image/jpeg", ".png": "image/png"}


@picture
@require_safe
def face(
    request: HttpRequest, slug: str, card_id: int, printing_id: int, key: str, width: int
) -> HttpResponse:
    if width not in FACE_WIDTHS:
        raise Http404
    game = _get_game(request, slug)
    snapshot = snapshot_of(game)
    card = get_card(game, snapshot, card_id)
    printing = chosen_printing(card, printing_id)
    if key != snapshot.face_key(card, printing):
        return redirect(links.face_url(snapshot, card, printing, width))
    image = face_image(snapshot, card, printing, width)
    response = HttpResponse(image.data, content_type="image/webp")
    return _lasting(response, game) if image.lasting else response


@picture
@require_safe
def art(request: HttpRequest, slug: str, stored_name: str) -> HttpResponse:
    """An uploaded picture. Games may share its bytes, so the game has to list it too."""
    game = _get_game(request, slug)
    content_type = _PICTURE_TYPES.get(PurePath(stored_name).suffix)
    listed = content_type and stored_name in snapshot_of(game).files.values()
    data = storage.read(stored_name) if listed else None
    if data is None:
        raise Http404
    return _lasting(HttpResponse(data, content_type=content_type), game)


@require_safe
def theme(request: HttpRequest, slug: str) -> HttpResponse:
    """A stylesheet, because the CSP allows no inline style."""
    game = _get_game(request, slug)
    colors = accent_colors(snapshot_of(game).game)
    stops = ", ".join(colors * 2 if len(colors) == 1 else colors)  # A gradient needs two.
    css = f".game-{slug} {{ --game-colors: {stops}; }}\n" if colors else ""
    response = HttpResponse(css, content_type="text/css; charset=utf-8")
    if request.GET.get("v") == game.revision:
        return _lasting(response, game)
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _get_game(request: HttpRequest, slug: str) -> Game:
    """Asking who is signed in adds `Vary: Cookie`, which would spoil caching for public games."""
    try:
        return access.get_game(AnonymousUser(), slug)
    except Http404:
        return access.get_game(request.user, slug)


def _lasting(response: HttpResponse, game: Game) -> HttpResponse:
    audience = "public" if access.is_public(game) else "private"
    patch_cache_control(response, max_age=YEAR, immutable=True, **{audience: True})
    return response
