"""The page that proposes a repair to a deck's keeper, and applies it once accepted."""

import secrets
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from decks.access import get_own_deck
from decks.collections.reading import holdings_of
from decks.display.outline import Outline
from decks.models import Deck
from decks.repair import proposals
from decks.store.checking import check_stored
from decks.store.steps import ChangeRequest, read_change
from rules import InputError, fold


@costly
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def repair(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_own_deck(request, public_id)
    return _accept(request, deck) if request.method == "POST" else _show(request, deck)


def _show(request: HttpRequest, deck: Deck) -> HttpResponse:
    checked, status = check_stored(deck), HTTPStatus.OK
    held = {entry.card for entry in checked.contents.entries}
    labels = {card: checked.snapshot.pool.names.label(card) for card in held}
    owned = holdings_of(request, deck.game).counts
    options: dict[str, Any] = {
        "locked": {card for card in held if str(card.id) in request.GET.getlist("lock")},
        "only": request.GET.get("only", ""),
        "complete": True if request.GET.get("complete") else None,
        "owned": owned if request.GET.get("mine") else None,
    }
    context = options | {
        "game": deck.game,
        "deck": deck,
        "has_collection": bool(owned),
        "outline": Outline(checked),
        "cards": sorted(labels.items(), key=lambda each: fold(each[1])),
    }
    try:
        proposal = proposals.propose(
            checked.snapshot, checked.contents, checked.format, deck.as_of, **options
        )
    except InputError as error:
        context["problems"] = list(map(describe_problem, error.problems))
        if isinstance(error, proposals.Busy):
            status = HTTPStatus.TOO_MANY_REQUESTS
    else:
        context["proposal"] = proposal
        # The form carries the steps, since a second search might find another repair.
        if steps := proposal.steps():
            change = ChangeRequest(key=secrets.token_urlsafe(12), steps=[*steps])
            context["change"] = change.model_dump_json()
    return render(request, "decks/repair/page.html", context, status=status)


def _accept(request: HttpRequest, deck: Deck) -> HttpResponse:
    version = 0
    with suppress(ValueError):
        version = int(request.POST.get("version", ""))
    try:
        if proposals.accept(deck, version, read_change(request.POST.get("change", "").encode())):
            messages.success(request, _("The deck is legal now. Undo takes the changes back."))
            return redirect(deck)
    except InputError as error:
        for problem in error.problems:
            messages.error(request, describe_problem(problem))
    else:
        stale = _("The deck or its rules changed, so nothing was applied. This proposal is new.")
        messages.warning(request, stale)
    return redirect(request.get_full_path())
