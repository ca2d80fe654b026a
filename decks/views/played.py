"""Public decks: those that play a card, and each one to read, print and copy."""

from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from cardbase.catalogue.models import Game
from cardbase.catalogue.views.lookups import get_card, open_game
from decks.access import get_public_deck, public_decks
from decks.checking import check_stored
from decks.outline import Outline
from decks.views.printing import deck_pdf
from decks.views.shelf import start_deck

DECKS_A_PAGE = 8


@require_safe
@never_cache
def panel(request: HttpRequest, slug: str, card_id: int) -> HttpResponse:
    """Part of a card's page, which loads it by address since it knows nothing of decks."""
    game, snapshot = open_game(request, slug)
    card = get_card(game, snapshot, card_id)
    decks = (
        public_decks(request)
        .filter(game=game, entries__card__in=_with_merged(game, card.id))
        .annotate(copies=Sum("entries__count"))
        .order_by("-changed_at", "-pk")
    )
    page = Paginator(decks, DECKS_A_PAGE).get_page(request.GET.get("page"))
    formats, default = snapshot.game.formats, snapshot.game.default_format
    context = {"page": page, "decks": [(deck, formats.get(deck.format, default)) for deck in page]}
    return render(request, "decks/played.html", context)


@require_safe
@never_cache
def show(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_public_deck(request, public_id)
    checked = check_stored(deck)
    context = {
        "game": deck.game,
        "snapshot": checked.snapshot,
        "deck": deck,
        "outline": Outline(checked),
    }
    return render(request, "decks/public.html", context)


@require_POST
def copy(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_public_deck(request, public_id)
    checked = check_stored(deck)
    return start_deck(request, deck.game, deck.name, checked.format.id, checked.contents)


@require_safe
@never_cache
def pdf(request: HttpRequest, public_id: str) -> HttpResponseBase:
    deck = get_public_deck(request, public_id)
    checked = check_stored(deck)
    back = reverse("decks:public", args=[public_id])
    return deck_pdf(request, checked.snapshot, checked.contents, deck.name, back)


def _with_merged(game: Game, card_id: int) -> set[int]:
    """A deck may still hold a card under the id that it had before a merge."""
    ids: set[int] = set()
    found = {card_id}
    while found:
        ids |= found
        found = set(game.cards.filter(merged_into__in=found).values_list("pk", flat=True)) - ids
    return ids
