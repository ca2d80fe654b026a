"""A game's example decks, to read, print and copy."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from cardbase.catalogue.access import get_game
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from cardbase.catalogue.snapshots.examples import Example
from cardbase.core.rates import costly
from decks.display.outline import Outline
from decks.library.my_decks import start_deck
from decks.models import NAME_LENGTH
from decks.printing.views import deck_pdf, link_or_menu
from decks.store.checking import check_contents


@require_safe
@never_cache
def show(request: HttpRequest, slug: str, example: str) -> HttpResponse:
    game, snapshot, found = find_example(request, slug, example)
    outline = Outline(check_contents(snapshot, found.deck, found.format.id))
    context = {"game": game, "snapshot": snapshot, "example": found, "outline": outline}
    return render(request, "decks/display/example.html", context)


@require_POST
def copy(request: HttpRequest, slug: str, example: str) -> HttpResponse:
    game, _, found = find_example(request, slug, example)
    return start_deck(request, game, found.name[:NAME_LENGTH], found.format.id, found.deck)


@costly
@link_or_menu
@never_cache
def pdf(request: HttpRequest, slug: str, example: str) -> HttpResponseBase:
    game = find_example(request, slug, example)[0]
    back = reverse("decks:example", args=[slug, example])
    return deck_pdf(request, game, example, back)


def find_example(request: HttpRequest, slug: str, example: str) -> tuple[Game, Snapshot, Example]:
    game = get_game(request.user, slug)
    snapshot = snapshot_of(game)
    if example not in snapshot.examples:
        raise Http404
    return game, snapshot, snapshot.examples[example]
