"""A deck's history, which only its keeper sees."""

from dataclasses import replace

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

import rules
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.problems import describe_problem
from decks.access import get_own_deck
from decks.display.outline import Outline
from decks.history.comparing import Comparison
from decks.history.log import deck_at, tell
from decks.models import Deck
from decks.store.changes import make_change
from decks.store.checking import contents_of
from decks.store.steps import Restore

CHANGES_A_PAGE = 30


@require_safe
@never_cache
def changes(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_own_deck(request, public_id)
    pool = snapshot_of(deck.game).pool
    page = Paginator(deck.changes.reverse(), CHANGES_A_PAGE).get_page(request.GET.get("page"))
    told = [tell(change, pool) for change in page]
    context = {"game": deck.game, "deck": deck, "page": page, "told": told}
    context["forgotten"] = page.paginator.count < deck.version
    return render(request, "decks/history/page.html", context)


@require_safe
@never_cache
def show_version(request: HttpRequest, public_id: str, version: int) -> HttpResponse:
    deck = _deck_with(request, public_id, version)
    past = deck_at(deck, version)
    checked, pool = past.checked, past.checked.snapshot.pool
    now, then = map(_with_considering, (contents_of(deck, pool), checked.contents))
    context = {
        "game": deck.game,
        "snapshot": checked.snapshot,
        "shown": past.deck,
        "notices": list(map(describe_problem, past.notices)),
        "change": deck.changes.get(version=version),
        "outline": Outline(checked),
        "comparison": Comparison(pool, now, then),
    }
    return render(request, "decks/history/version.html", context)


@require_POST
def restore(request: HttpRequest, public_id: str, version: int) -> HttpResponse:
    try:
        outcome = make_change(_deck_with(request, public_id, version), [Restore(version=version)])
    except rules.InputError as error:
        for problem in error.problems:
            messages.error(request, describe_problem(problem))
    else:
        done = _("Version %(version)s is back. The later versions are still here.")
        messages.success(request, done % {"version": version})
        for notice in outcome.notices:
            messages.warning(request, describe_problem(notice))
    return redirect("decks:history", public_id)


def _deck_with(request: HttpRequest, public_id: str, version: int) -> Deck:
    deck = get_own_deck(request, public_id)
    if not deck.changes.filter(version=version).exists():
        raise Http404
    return deck


def _with_considering(contents: rules.Deck) -> rules.Deck:
    """Restoring brings the Considering list back too, so it is compared like a zone."""
    return replace(contents, entries=contents.entries + contents.considering)
