"""Turns requests into prints, and serves sheets in one click on the paper of `?paper=`."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from cardbase.catalogue.access import get_game
from cardbase.catalogue.lookups import chosen_printing, get_card, open_game
from cardbase.catalogue.models import Game
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from cardbase.jobs.running import find_job
from cardbase.jobs.views import file_or_progress
from cardbase.printing import CardCopy
from cardbase.printing.sheets.options import SheetOptions
from decks.access import keeper_of, keeper_of_new_deck, readable_decks
from decks.collections.reading import holdings_of
from decks.printing.choosing import Selection, choose, deck_finder
from decks.printing.history import PrintHistory
from decks.printing.jobs import start_print
from decks.printing.orders import read_order
from rules import Entry, InputError
from rules.decklist.writer import write_line
from rules.model.game import MAIN

_SECONDS_TO_REPEAT = 600

link_or_menu = require_http_methods(["GET", "HEAD", "POST"])  # Only the menu's POST is recorded.


def history_of(request: HttpRequest) -> PrintHistory:
    return PrintHistory.of(keeper_of(request))


def select(
    request: HttpRequest,
    game: Game,
    given: Mapping[str, str],
    decks: Sequence[str] = (),
    copies: tuple[CardCopy, ...] = (),
) -> Selection:
    history = history_of(request)
    order = replace(read_order(given, decks, history.offset()), copies=copies)
    return choose(
        order, game, deck_finder(game, readable_decks(request)), history, holdings_of(request, game)
    )


def deliver_print(
    request: HttpRequest,
    game: Game,
    given: Mapping[str, str],
    decks: Sequence[str],
    back: str,
    copies: tuple[CardCopy, ...] = (),
) -> HttpResponseBase:
    """Answer with the file, or with the page of its progress. Raises InputError."""
    selection = select(request, game, given, decks, copies)
    if request.method != "POST":  # A link, or a crawler, gets the file and leaves no record.
        return file_or_progress(request, start_print(request, selection, PrintHistory(), back))
    key = _repeat_key(request, selection)
    if not (selection.unchanged and key and (job := find_job(cache.get(key, "")))):
        selection.require_cards()
        job = start_print(request, selection, PrintHistory.of(keeper_of_new_deck(request)), back)
        if key:
            cache.set(key, job.id, timeout=_SECONDS_TO_REPEAT)
    return file_or_progress(request, job)


def _repeat_key(request: HttpRequest, selection: Selection) -> str:
    """Recognise a form that is sent again. Its first answer is a file that the browser dropped."""
    once = request.POST.get("once", "")
    asked = (once, selection.game.pk, request.get_full_path(), selection.order.form)
    return "print:" + hashlib.sha256(ascii(asked).encode()).hexdigest() if once else ""


def explain(request: HttpRequest, error: InputError, back: str) -> HttpResponse:
    for problem in error.problems:
        messages.error(request, describe_problem(problem))
    return redirect(back)


def deck_pdf(request: HttpRequest, game: Game, deck: str, back: str) -> HttpResponseBase:
    """Print a stored deck by id, or an example by slug. A refusal is explained at `back`."""
    if "more" in _sent(request):
        return _to_dialog(request, game, {"deck": deck})
    try:
        return deliver_print(request, game, _from_menu(request), [deck], back)
    except InputError as error:
        return explain(request, error, back)


@costly
@link_or_menu
@never_cache
def search(request: HttpRequest, slug: str) -> HttpResponseBase:
    query = request.GET.get("q", "")
    given = {"query": query} if query.strip() else {"query": "", "every": "on"}
    return _pdf(request, get_game(request.user, slug), given)


@costly
@link_or_menu
@never_cache
def box(request: HttpRequest, slug: str) -> HttpResponseBase:
    return _pdf(request, get_game(request.user, slug), {"box": "on"})


@costly
@link_or_menu
@never_cache
def card(request: HttpRequest, slug: str, card_id: int) -> HttpResponseBase:
    game, snapshot = open_game(request, slug)
    found = get_card(game, snapshot, card_id)
    printing = chosen_printing(found, request.GET.get("printing"))
    if "more" in _sent(request):
        named = printing if printing and printing.edition and found.printings[1:] else None
        line = write_line(snapshot.pool, Entry(MAIN, found, 1, named))
        return _to_dialog(request, game, {"cards": line})
    return _pdf(request, game, {}, ((found, printing),))


def _pdf(
    request: HttpRequest, game: Game, given: dict[str, str], copies: tuple[CardCopy, ...] = ()
) -> HttpResponseBase:
    if "more" in _sent(request):
        return _to_dialog(request, game, given)
    back = reverse("catalogue:game", args=[game.slug])
    try:
        return deliver_print(request, game, given | _from_menu(request), (), back, copies)
    except InputError as error:
        context = {"game": game, "reasons": list(map(describe_problem, error.problems))}
        return render(request, "decks/printing/refused.html", context, status=400)


def _to_dialog(request: HttpRequest, game: Game, given: dict[str, str]) -> HttpResponse:
    query = {name: text for name, text in (given | _from_menu(request)).items() if text}
    if query.get("paper") == SheetOptions.paper:  # The dialog may remember another.
        del query["paper"]
    return redirect(reverse("decks:print_dialog", args=[game.slug], query=query))


def _from_menu(request: HttpRequest) -> dict[str, str]:
    return {name: _sent(request).get(name, "") for name in ("paper", "tokens")}


def _sent(request: HttpRequest) -> dict[str, str]:
    return {name: data[name] for data in (request.GET, request.POST) for name in data}
