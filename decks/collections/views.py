"""A collection's page, its counts and its export, and what a deck lacks."""

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

import rules
from cardbase.catalogue.lookups import open_game
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from decks.access import keeper_of_new_deck, readable_decks
from decks.collections.changes import change_collection
from decks.collections.lists import as_list, copies_in, lacking
from decks.collections.models import CollectionChange
from decks.collections.reading import holdings_of, own_collection
from decks.files.export_views import deck_download
from decks.models import KEY_LENGTH
from decks.printing.choosing import deck_finder
from decks.printing.orders import MOST_DECKS
from rules.query.nodes import AllOf, Owned

_PAGE_SIZE = 120


class CountForm(forms.Form):
    """`count` is the new number of copies, and `by` a number to add to it."""

    key = forms.CharField(max_length=KEY_LENGTH, required=False)
    count = forms.IntegerField(min_value=0, required=False)
    by = forms.IntegerField(required=False)


@require_safe
@never_cache
def show(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    pool, holdings, text = snapshot.pool, holdings_of(request, game), request.GET.get("q", "")
    query, errors = rules.Query(), []
    try:
        query = pool.read_search(text)
    except rules.InputError as error:
        errors = list(map(describe_problem, error.problems))
    owned = rules.Query(AllOf((Owned(), query.root)), query.order)
    found = pool.search(owned, among=pool.cards, holdings=holdings)
    page = Paginator(found, _PAGE_SIZE).get_page(request.GET.get("page"))
    changes = CollectionChange.objects.filter(collection__in=own_collection(request, game))
    context = {
        "game": game,
        "snapshot": snapshot,
        "q": text,
        "errors": errors,
        "page": page,
        "rows": [(card, pool.names.label(card), holdings.counts[card.id]) for card in page],
        "different": len(holdings.counts),
        "copies": sum(holdings.counts.values()),
        "changes": changes.exclude(source="").defer("deltas"),
    }
    return render(request, "decks/collections/page.html", context)


@require_POST
def count(request: HttpRequest, slug: str, card_id: int) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    if not (card := snapshot.pool.find_by_id(card_id)):
        raise Http404
    if not (form := CountForm(request.POST)).is_valid():
        return JsonResponse({"error": _("Give a whole number of copies.")}, status=400)
    asked = form.cleaned_data
    is_total = asked["count"] is not None
    given = {card.id: asked["count"] if is_total else asked["by"] or 0}
    try:
        keeper = keeper_of_new_deck(request)
        change_collection(keeper, game, given, "set" if is_total else "add", asked["key"])
    except rules.InputError as error:
        return JsonResponse({"error": describe_problem(error.problems[0])}, status=400)
    return JsonResponse({"count": holdings_of(request, game).counts.get(card.id, 0)})


@costly
@require_safe
@never_cache
def export(request: HttpRequest, slug: str, form: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    listed = as_list(snapshot.pool, holdings_of(request, game).counts, _("My collection"))
    return deck_download(snapshot.pool, listed, form)


@require_safe
@never_cache
def lack(request: HttpRequest, slug: str) -> HttpResponse:
    """Each `deck` is a stored deck's id or an example's slug. `form` asks for a file."""
    game, snapshot = open_game(request, slug)
    names = list(dict.fromkeys(request.GET.getlist("deck")))[:MOST_DECKS]
    try:
        decks = [deck_finder(game, readable_decks(request))(name)[1] for name in names]
    except rules.InputError:
        raise Http404 from None
    pool, owned = snapshot.pool, holdings_of(request, game).counts
    missing, needed = lacking(pool, decks, owned), copies_in(decks)
    if form := request.GET.get("form"):
        return deck_download(pool, rules.Deck(missing.entries, title=_("What I lack")), form)
    order = {"deck": names, "lacking": "on"}
    context = {
        "game": game,
        "snapshot": snapshot,
        "decks": decks,
        "rows": [(e, pool.names.label(e.card), needed[e.card.id]) for e in missing.entries],
        "total": missing.size(),
        "size": needed.total(),
        "has_collection": bool(owned),
        "print_url": reverse("decks:print_dialog", args=[slug], query=order),
    }
    return render(request, "decks/collections/lack.html", context)
