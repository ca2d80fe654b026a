"""A deck's page, for anyone who may read it: to look at, print and copy."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from cardbase.catalogue.access import is_public
from cardbase.core.markdown import render_markdown
from cardbase.core.rates import costly
from decks.access import get_readable_deck, is_own
from decks.builder import views as builder
from decks.display.outline import Outline
from decks.library.my_decks import start_deck
from decks.models import Deck, Visibility
from decks.printing.views import deck_pdf, link_or_menu
from decks.store.checking import check_stored
from decks.store.steps import SetDate, SetNotes, Step


@require_safe
@never_cache
def show(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_readable_deck(request, public_id)
    checked = check_stored(deck)
    context = {
        "game": deck.game,
        "snapshot": checked.snapshot,
        "deck": deck,
        "outline": Outline(checked),
        # Anyone can write notes, so their links earn nothing from search engines.
        "notes": render_markdown(deck.notes, 3, link_rel="nofollow ugc"),
        "own": is_own(request, deck),
        "indexed": _indexed(deck),
    }
    return render(request, "decks/display/public.html", context)


@never_cache
def builder_or_page(request: HttpRequest, public_id: str) -> HttpResponse:
    """Players pass on the address that they see, which is the builder's."""
    try:
        return builder.show(request, public_id)
    except Http404:
        return redirect("decks:public", get_readable_deck(request, public_id).public_id)


@require_POST
def copy(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_readable_deck(request, public_id)
    checked = check_stored(deck)
    settings: list[Step] = [SetNotes(notes=deck.notes), SetDate(on=deck.as_of)]
    return start_deck(request, deck.game, deck.name, checked.format.id, checked.contents, settings)


@costly
@link_or_menu
@never_cache
def pdf(request: HttpRequest, public_id: str) -> HttpResponseBase:
    deck = get_readable_deck(request, public_id)
    back = reverse("decks:public", args=[public_id])
    response = deck_pdf(request, deck.game, public_id, back)
    response["X-Robots-Tag"] = "noindex"
    return response


def _indexed(deck: Deck) -> bool:
    return deck.visibility == Visibility.PUBLIC and not deck.binned_at and is_public(deck.game)
