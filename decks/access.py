"""Whose deck is whose. Every look-up of a stored deck comes through here."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from cardbase.accounts.models import User
from cardbase.accounts.visitors import ensure_visitor_key, visitor_key
from cardbase.catalogue.access import can_see, visible_games
from decks.models import Deck, Visibility

Keeper = User | str  # An account, or a visitor's key.
_Kept = TypeVar("_Kept", bound=Model)


def keeper_of(request: HttpRequest) -> Keeper:
    """Blank for a visitor who has kept nothing yet."""
    return request.user if isinstance(request.user, User) else visitor_key(request)


def keeper_of_new_deck(request: HttpRequest) -> Keeper:
    return request.user if isinstance(request.user, User) else ensure_visitor_key(request)


def own_decks(request: HttpRequest) -> QuerySet[Deck]:
    """The bin is included. A deck is out of reach while its game is."""
    return kept_by(request, Deck).filter(game__in=visible_games(request.user))


def get_own_deck(request: HttpRequest, public_id: str) -> Deck:
    """Someone else's deck is not found, so that nobody learns that it exists."""
    deck = get_object_or_404(kept_by(request, Deck).select_related("game"), public_id=public_id)
    if not can_see(request.user, deck.game):
        raise Http404
    return deck


def public_decks(request: HttpRequest) -> QuerySet[Deck]:
    """Those that anyone who may see their game may read, but not change."""
    games = visible_games(request.user)
    return Deck.objects.filter(visibility=Visibility.PUBLIC, binned_at=None, game__in=games)


def readable_decks(request: HttpRequest) -> QuerySet[Deck]:
    """For looking a deck up by its id. Never list these: an unlisted deck's id is its secret."""
    shared = Deck.objects.filter(
        visibility__in=(Visibility.UNLISTED, Visibility.PUBLIC),
        binned_at=None,
        game__in=visible_games(request.user),
    )
    return own_decks(request) | shared


def get_readable_deck(request: HttpRequest, public_id: str) -> Deck:
    decks = readable_decks(request).select_related("game", "owner")
    return get_object_or_404(decks, public_id=public_id)


def is_own(request: HttpRequest, deck: Deck) -> bool:
    return own_decks(request).filter(pk=deck.pk).exists()


def kept_by(request: HttpRequest, kind: type[_Kept]) -> QuerySet[_Kept]:
    """The rows that belong to whoever is asking."""
    keeper, rows = keeper_of(request), kind._default_manager
    return rows.filter(**keeper_columns(keeper)) if keeper else rows.none()


def keeper_columns(keeper: Keeper) -> dict[str, Any]:
    if isinstance(keeper, User):
        return {"owner": keeper, "visitor_key": ""}
    return {"owner": None, "visitor_key": keeper}
