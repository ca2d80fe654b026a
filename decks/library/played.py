"""The public decks that play a card."""

from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardbase.catalogue.lookups import get_card, open_game
from decks.access import public_decks
from decks.models import Entry, played

DECKS_A_PAGE = 8


@require_safe
@never_cache
def panel(request: HttpRequest, slug: str, card_id: int) -> HttpResponse:
    """Part of a card's page, which loads it by address since it knows nothing of decks."""
    game, snapshot = open_game(request, slug)
    card = get_card(game, snapshot, card_id)
    held = Entry.objects.filter(played(snapshot.game), card__in=snapshot.pool.ids_of([card]))
    decks = (
        public_decks(request)
        .filter(game=game, entries__in=held)
        .annotate(copies=Sum("entries__count"))
        .order_by("-changed_at", "-pk")
    )
    page = Paginator(decks, DECKS_A_PAGE).get_page(request.GET.get("page"))
    formats, default = snapshot.game.formats, snapshot.game.default_format
    context = {"page": page, "decks": [(deck, formats.get(deck.format, default)) for deck in page]}
    return render(request, "decks/library/played.html", context)
