"""My decks: listing them, starting one, and the bin."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

import rules
from cardbase.catalogue.access import get_game, visible_games
from cardbase.catalogue.models import Game
from cardbase.core.problems import describe_problem
from decks.access import get_own_deck, keeper_of_new_deck, kept_by, own_decks
from decks.collections.models import Collection
from decks.display.outline import Outline
from decks.events.access import own_events
from decks.library import finding
from decks.printing.orders import MOST_DECKS
from decks.store.changes import apply_change, create_deck, creation_key
from decks.store.steps import Bin, Step
from decks.table.models import Table

_EVENTS_SHOWN = 5


@require_safe
@never_cache
def my_decks(request: HttpRequest) -> HttpResponse:
    decks = own_decks(request)
    start = finding.read_start(request.GET.get("start", ""))
    text, tag = request.GET.get("q", ""), request.GET.get("tag", "")
    shelf, games = decks.filter(binned_at=None), visible_games(request.user)
    tags = finding.tags_by_deck(shelf)
    found = finding.checked_from(
        finding.sifted(shelf, tags, text, tag), start, finding.DECKS_CHECKED
    )
    context = {
        "decks": [(deck, Outline(checked), tags.get(deck.pk)) for deck, checked in found.decks],
        "q": text,
        "tag": tag,
        "known_tags": sorted({word for words in tags.values() for word in words}, key=rules.fold),
        "collections": games.filter(pk__in=kept_by(request, Collection).values("game")),
        "has_tables": kept_by(request, Table).exists(),
        "events": own_events(request)[:_EVENTS_SHOWN],
        "start": start,
        "next_start": found.next_start,
        "binned": decks.exclude(binned_at=None).only("name", "public_id"),
        "games": games.only("name", "slug", "definition"),
    }
    return render(request, "decks/library/my_decks.html", context)


@require_safe
@never_cache
def chosen_decks(request: HttpRequest) -> HttpResponse:
    """Send the decks that are ticked on to the print dialog, or to what they lack."""
    ids = [each for each in request.GET.getlist("deck")[: MOST_DECKS + 1] if each.isprintable()]
    slugs = set(own_decks(request).filter(public_id__in=ids).values_list("game__slug", flat=True))
    if len(slugs) != 1:
        messages.error(request, _("Tick decks of one game."))
        return redirect("decks:list")
    page = "decks:lack" if "lack" in request.GET else "decks:print_dialog"
    return redirect(reverse(page, args=list(slugs), query={"deck": ids}))


@require_POST
def new_deck(request: HttpRequest, slug: str) -> HttpResponse:
    game = get_game(request.user, slug)
    return start_deck(request, game, _("New deck"), request.POST.get("format", ""))


def start_deck(
    request: HttpRequest,
    game: Game,
    name: str,
    format: str,
    contents: rules.Deck | None = None,
    more: Iterable[Step] = (),
) -> HttpResponse:
    """Make a deck and open it. A form with a `once_field` makes one, however often it arrives."""
    keeper, key = keeper_of_new_deck(request), creation_key(request.POST.get("once", ""))
    try:
        return redirect(create_deck(keeper, game, name, format, contents, more=more, key=key))
    except rules.InputError as error:
        return refuse(request, error)


@require_POST
def set_binned(request: HttpRequest, public_id: str, binned: bool) -> HttpResponse:
    try:
        deck = apply_change(get_own_deck(request, public_id), [Bin(binned=binned)])
    except rules.InputError as error:
        return refuse(request, error)
    if not binned:
        return redirect(deck)
    messages.success(request, _("“%(name)s” is in the bin, below.") % {"name": deck.name})
    return redirect("decks:list")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete_for_good(request: HttpRequest, public_id: str) -> HttpResponse:
    """Only from the bin, and after asking."""
    deck = get_object_or_404(own_decks(request).exclude(binned_at=None), public_id=public_id)
    if request.method != "POST":
        return render(request, "decks/library/delete.html", {"deck": deck})
    deck.delete()
    messages.success(request, _("“%(name)s” is deleted.") % {"name": deck.name})
    return redirect("decks:list")


def refuse(request: HttpRequest, error: rules.InputError) -> HttpResponse:
    for problem in error.problems:
        messages.error(request, describe_problem(problem))
    return redirect("decks:list")
