"""The names that a search box offers while someone types."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from cardbase.catalogue.lookups import open_game

NAMES_OFFERED = 6


@require_safe
def name_options(request: HttpRequest, slug: str) -> HttpResponse:
    _, snapshot = open_game(request, slug)
    names = snapshot.pool.names
    cards = names.complete(request.GET.get("q", ""), NAMES_OFFERED)
    context = {"snapshot": snapshot, "options": [(card, names.label(card)) for card in cards]}
    return render(request, "catalogue/search/names.html", context)
