"""Serves the print dialog. Its state is in its address, and only `download` counts as a print."""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

import rules
from cardbase.catalogue.access import get_game
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.labels import term_label
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from cardbase.printing.sheets.pages import count_sheets
from decks.access import own_decks, readable_decks
from decks.collections.reading import holdings_of
from decks.files.reading import read_deck_file
from decks.printing.choosing import Selection
from decks.printing.dialog_form import dialog_form, options_in
from decks.printing.jobs import start_preflight
from decks.printing.options import PDF
from decks.printing.orders import MOST_DECKS
from decks.printing.preflight import count
from decks.printing.receipts import take_back
from decks.printing.views import deliver_print, explain, history_of, select

_PREVIEW_WIDTH = 900
_MOST_CARDS_PREVIEWED = 64  # On one page, which is drawn by the request's own thread.
_DECKS_OFFERED = 50
_OTHER_CHOICES = ("query", "edition", "cards", "reference", "since", "again")
_LONGEST_ADDRESS = 30_000
_MOST_LINES = 3_000  # More would not fit in it, so the files after them are not read.


@costly
@require_safe
@never_cache
def dialog(request: HttpRequest, slug: str) -> HttpResponse:
    game, snapshot = open_game(request, slug)
    context = {"game": game, **_preview(request, game)}
    if "X-Preview" in request.headers:
        return render(request, "decks/printing/preview.html", context)
    editions = {
        term.name: term_label(snapshot.game, "edition", term.name)
        for term in snapshot.pool.index.terms("edition")
    }
    context |= {
        "form": dialog_form(request.GET, editions, history_of(request).offset()),
        "has_collection": "lacking" in request.GET or bool(holdings_of(request, game).counts),
        "has_editions": bool(editions),
        "has_tokens": snapshot.pool.links.has_tokens or "tokens" in request.GET,
        "has_other_choices": any(request.GET.get(name) for name in _OTHER_CHOICES),
        "has_other_form": request.GET.get("form", PDF) != PDF,
        "decks": deck_choices(request, game, snapshot),
        "chosen_decks": request.GET.getlist("deck"),
    }
    return render(request, "decks/printing/dialog.html", context)


@costly
@require_safe
@never_cache
def page_image(request: HttpRequest, slug: str) -> HttpResponse:
    """Draw one page of the very PDF that would be downloaded."""
    from cardbase.printing.drawing.raster import rasterise, to_webp

    try:
        selection = _select(request, get_game(request.user, slug))
        page = _number(request, "page")
        if not any(page in pages for pages in _previewed_sheets(selection)):
            raise Http404
        out, press = BytesIO(), selection.snapshot.press
        press.sheets(selection.copies, out, selection.order.sheet, pages=range(page - 1, page))
    except rules.InputError:
        raise Http404 from None
    return HttpResponse(to_webp(rasterise(out.getvalue(), _PREVIEW_WIDTH)), "image/webp")


@costly
@require_POST
def download(request: HttpRequest, slug: str) -> HttpResponseBase:
    game, back = get_game(request.user, slug), _address(slug, request.GET)
    by_button = {name: text for name in ("form", "again") if (text := request.POST.get(name))}
    given = options_in(request.GET) | by_button
    try:
        return deliver_print(request, game, given, request.GET.getlist("deck"), back)
    except rules.InputError as error:
        return explain(request, error, back)


@costly
@require_POST
def take_print_back(request: HttpRequest, slug: str) -> HttpResponse:
    game, back = get_game(request.user, slug), _address(slug, request.GET)
    try:
        messages.success(request, take_back(_select(request, game), history_of(request)))
    except rules.InputError as error:
        return explain(request, error, back)
    return redirect(back)


@require_POST
def add_files(request: HttpRequest, slug: str) -> HttpResponse:
    """Add deck files to the chosen cards as text, which an address can hold."""
    pool, address = open_game(request, slug)[1].pool, request.GET.copy()
    back, lists, lines = _address(slug, address), [address.get("cards", "")], 0
    for file in request.FILES.getlist("files")[:MOST_DECKS]:
        try:
            deck, notices = read_deck_file(pool, file.read(settings.LIMITS.decklist_bytes + 1))
        except rules.InputError as error:
            return explain(request, error.at(file=file.name), back)
        lines += len(deck.entries) + len(deck.considering) + len(deck.unknown) + len(notices)
        if lines > _MOST_LINES:
            return explain(
                request, rules.InputError(rules.Problem("lists_too_long_to_print")), back
            )
        for notice in notices:
            messages.info(request, describe_problem(notice.at(file=file.name)))
        lists.append(rules.write_decklist(pool, rules.Deck(deck.entries, deck.unknown_in_zones)))
    address["cards"] = "\n".join(lists).strip()
    if len(onward := _address(slug, address)) > _LONGEST_ADDRESS:
        return explain(request, rules.InputError(rules.Problem("lists_too_long_to_print")), back)
    return redirect(onward)


def _select(request: HttpRequest, game: Game) -> Selection:
    return select(request, game, options_in(request.GET), request.GET.getlist("deck"))


def _preview(request: HttpRequest, game: Game) -> dict[str, Any]:
    try:
        selection = _select(request, game)
        counts = count(selection)
        sheets = _previewed_sheets(selection)
        back = _address(game.slug, request.GET)
        checked = selection.copies or selection.unknown
        job = None
        if checked:
            job = start_preflight(request, selection, history_of(request), back, expendable=True)
    except rules.InputError as error:
        return {"errors": list(map(describe_problem, error.problems))}
    sheet = min(_number(request, "sheet"), len(sheets))
    return {
        "selection": selection,
        "notices": list(map(describe_problem, selection.notices)),
        "counts": counts,
        "has_last_print": selection.order.changed
        and history_of(request).latest_print(game, [part.subject for part in selection.parts]),
        "job": job,
        "job_state": job and job.state,
        "sheet": sheet,
        "pages": sheets[sheet - 1] if sheets else (),
    }


def _previewed_sheets(selection: Selection) -> list[range]:
    """The page numbers of each sheet of paper."""
    if selection.order.form != PDF:
        return []
    options = selection.order.sheet
    counted = count_sheets(selection.snapshot.layout, options, len(selection.copies))
    if min(counted.per_page, len(selection.copies)) > _MOST_CARDS_PREVIEWED:
        return []
    sides = 2 if options.duplex else 1
    return [range(first, first + sides) for first in range(1, counted.pages + 1, sides)]


def deck_choices(request: HttpRequest, game: Game, snapshot: Snapshot) -> dict[str, str]:
    named = [name for name in request.GET.getlist("deck")[:MOST_DECKS] if name.isprintable()]
    chosen = readable_decks(request).filter(game=game, public_id__in=named)
    own = own_decks(request).filter(game=game, binned_at=None)[:_DECKS_OFFERED]
    stored = {deck.public_id: deck.name for deck in (*chosen, *own)}
    names = set(stored.values())  # A copy of an example starts with its name.
    return stored | {
        slug: _("%(name)s (example)") % {"name": each.name} if each.name in names else each.name
        for slug, each in snapshot.examples.items()
    }


def _number(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")[:9]
    return max(int(text), 1) if text.isdecimal() else 1


def _address(slug: str, address: QueryDict) -> str:
    return reverse("decks:print_dialog", args=[slug], query=address)
