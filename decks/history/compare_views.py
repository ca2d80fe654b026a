"""Two decks side by side. `a` and `b` are each a deck's id, or "game/example"."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve, reverse
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import get_readable_deck, own_decks, public_decks
from decks.display.examples import find_example
from decks.display.outline import Outline
from decks.history.comparing import Comparison
from decks.models import Deck
from decks.store.checking import check_contents, check_stored

PUBLIC_DECKS_OFFERED = 50
_Choices = list[tuple[str, str]]


@dataclass(frozen=True)
class Side:
    key: str
    name: str
    origin: str  # Whose it is and when it changed, which tells a deck from its copy.
    url: str
    game: Game
    outline: Outline


@require_safe
@never_cache
def compare(request: HttpRequest) -> HttpResponse:
    """`link`, a pasted address, stands in for `b`."""
    asked = request.GET
    keys = (asked.get("a", ""), asked.get("link", "").strip() or asked.get("b", ""))
    a, b = sides = [_side(request, key) for key in keys]
    game = next((side.game for side in sides if side), None)
    context: dict[str, Any] = {"game": game, "a": a, "b": b}
    context["groups"] = _choices(request, game, [side for side in sides if side])
    status = 200
    if any(key and not side for key, side in zip(keys, sides, strict=True)):
        status = 404
        context["missing"] = True
        context["error"] = _("That deck does not exist, or is private. Check the link.")
    elif a and b and a.game != b.game:
        status = 422
        context["error"] = _("These decks are for different games. Pick two of the same game.")
    elif a and b:
        contents = (a.outline.deck.contents, b.outline.deck.contents)
        context["comparison"] = Comparison(a.outline.pool, *contents)
        context |= {"sides": sides, "snapshot": a.outline.deck.snapshot}
    return render(request, "decks/history/compare.html", context, status=status)


def _side(request: HttpRequest, key: str) -> Side | None:
    if not key or "\0" in unquote(key):
        return None
    try:
        return _open(request, _key_in(key) if key.count("/") > 1 else key)
    except Http404:
        return None


def _key_in(link: str) -> str:
    """The address is only read, and never fetched."""
    try:
        path = unquote(urlsplit(link).path).removeprefix(reverse("catalogue:home").rstrip("/"))
    except ValueError:
        raise Http404 from None
    found = resolve(f"{path.rstrip('/')}/").kwargs
    if "example" in found:
        return f"{found['slug']}/{found['example']}"
    return str(found.get("public_id", ""))


def _open(request: HttpRequest, key: str) -> Side:
    if "/" not in key:
        deck = get_readable_deck(request, key)
        url = reverse("decks:public", args=[key])
        return Side(key, deck.name, _origin(deck), url, deck.game, Outline(check_stored(deck)))
    slug, name = key.split("/")
    game, snapshot, example = find_example(request, slug, name)
    outline = Outline(check_contents(snapshot, example.deck, example.format.id))
    url = reverse("decks:example", args=[slug, name])
    return Side(key, example.name, _("Example deck"), url, game, outline)


def _origin(deck: Deck) -> str:
    owner = _("By %(name)s") % {"name": deck.owner.username} if deck.owner else _("By a visitor")
    return f"{owner} · {date_format(localtime(deck.changed_at), 'DATETIME_FORMAT')}"


def _named(decks: QuerySet[Deck], most: int | None = None) -> _Choices:
    offered = decks.select_related("owner").defer("notes", "seen_verdict")[:most]
    return [(deck.public_id, f"{deck.name} · {_origin(deck)}") for deck in offered]


def _choices(
    request: HttpRequest, game: Game | None, sides: list[Side]
) -> list[tuple[str, _Choices]]:
    mine = own_decks(request).filter(binned_at=None)
    public = public_decks(request).exclude(pk__in=mine)
    examples: _Choices = []
    if game:
        mine, public = mine.filter(game=game), public.filter(game=game)
        examples = [(f"{game.slug}/{e.slug}", e.name) for e in snapshot_of(game).examples.values()]
    groups = [
        (_("My decks"), _named(mine)),
        (_("Example decks"), examples),
        (_("Public decks"), _named(public, PUBLIC_DECKS_OFFERED)),
    ]
    offered = {key for _label, choices in groups for key, _name in choices}
    linked = {side.key: f"{side.name} · {side.origin}" for side in sides if side.key not in offered}
    return [group for group in [*groups, (_("By link"), list(linked.items()))] if group[1]]
