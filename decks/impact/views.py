"""Panels that the designer's pages load by address, and an owner's answer to a turned deck."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

import rules
from cardbase.catalogue.models import BanList, Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.problems import describe_problem
from cardbase.workshop.banlists.forms import BanListForm
from cardbase.workshop.guard import editors_only
from cardbase.workshop.imports.drafts import find_draft
from decks.access import get_own_deck
from decks.impact import trials
from decks.impact.play_rates import play_rates
from decks.store import verdict_news

CARDS_A_PAGE = 20


@editors_only
@require_POST
def new_banlist(request: HttpRequest, game: Game, format_id: str) -> HttpResponse:
    if format_id not in snapshot_of(game).game.formats:
        raise Http404
    return _banlist(request, game, format_id, None)


@editors_only
@require_POST
def edited_banlist(request: HttpRequest, game: Game, banlist_id: int) -> HttpResponse:
    row = get_object_or_404(game.banlists, pk=banlist_id)
    return _banlist(request, game, row.format, row)


@editors_only
@require_safe
@never_cache
def deleted_banlist(request: HttpRequest, game: Game, banlist_id: int) -> HttpResponse:
    row = get_object_or_404(game.banlists, pk=banlist_id)
    return _panel(request, trials.of_deleting(game, request.user, row))


@editors_only
@require_POST
def definition(request: HttpRequest, game: Game) -> HttpResponse:
    toml = request.POST.get("toml", "").replace("\r\n", "\n")
    try:
        return _panel(request, trials.of_definition(game, request.user, toml))
    except rules.InputError as error:
        return _refusal(request, list(map(describe_problem, error.problems)))


@editors_only
@require_safe
@never_cache
def sheet(request: HttpRequest, game: Game, upload_key: str) -> HttpResponse:
    draft = find_draft(request.user, game, upload_key)
    if draft is None:
        raise Http404
    try:
        return _panel(request, trials.of_import(game, request.user, draft))
    except rules.InputError as error:
        return _refusal(request, list(map(describe_problem, error.problems)))


@editors_only
@require_safe
@never_cache
def bundled_update(request: HttpRequest, game: Game) -> HttpResponse:
    try:
        return _panel(request, trials.of_update(game, request.user))
    except rules.InputError as error:
        return _refusal(request, list(map(describe_problem, error.problems)))


@editors_only
@require_safe
@never_cache
def rates(request: HttpRequest, game: Game) -> HttpResponse:
    snapshot = snapshot_of(game)
    decks, cards = play_rates(game, snapshot.pool)
    lists = {
        "played": [rate for rate in cards if rate.decks],
        "unplayed": [rate for rate in cards if not rate.decks],
    }
    pages = {
        name: Paginator(items, CARDS_A_PAGE).get_page(request.GET.get(name))
        for name, items in lists.items()
    }
    context = {"snapshot": snapshot, "decks": decks, **pages}
    return render(request, "decks/impact/play_rates.html", context)


@require_POST
def acknowledge(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_own_deck(request, public_id)
    verdict_news.acknowledge(deck)
    return redirect("decks:list" if "shelf" in request.POST else deck)


def _banlist(request: HttpRequest, game: Game, format_id: str, row: BanList | None) -> HttpResponse:
    form = BanListForm(request.POST)
    if not form.is_valid():
        faults = [
            f"{form[name].label}: {e}" for name, errors in form.errors.items() for e in errors
        ]
        return _refusal(request, faults)
    draft = rules.BanList(format_id, form.cleaned_data["since"], form.cleaned_data["entries"])
    return _panel(request, trials.of_banlist(game, request.user, draft, row))


def _panel(request: HttpRequest, found: trials.Impact | None) -> HttpResponse:
    return render(request, "decks/impact/panel.html", {"impact": found})


def _refusal(request: HttpRequest, faults: list[str]) -> HttpResponse:
    """A 200, since htmx would not show anything else."""
    return render(request, "decks/impact/panel.html", {"faults": faults})
