"""The builder's page, and the requests by which it saves each change."""

from collections import Counter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.problems import describe_problem
from cardbase.catalogue.wording.verdicts import verdict_json
from decks.access import get_own_deck
from decks.changes import apply_change
from decks.checking import check_stored, contents_of
from decks.models import NAME_LENGTH, Deck
from decks.outline import Outline
from decks.picking import fit_signature
from decks.steps import read_change
from decks.views.printing import deck_pdf
from decks.views.search import search_context
from rules import InputError


@require_safe
@never_cache
def show(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_own_deck(request, public_id)
    outline = Outline(check_stored(deck))
    context = {
        **_panel_context(deck, outline),
        **search_context(outline.deck, request.GET),
        "game": deck.game,
        "state": _state(deck, outline),
        "name_length": NAME_LENGTH,
    }
    return render(request, "decks/builder.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
def changes(request: HttpRequest, public_id: str) -> HttpResponse:
    """POST applies a change. Both methods answer with the deck as it now is."""
    deck = get_own_deck(request, public_id)
    if request.method == "POST":
        try:
            change = read_change(request.body)
            deck = apply_change(deck, change.steps, change.key)
        except InputError as error:
            return JsonResponse({"errors": list(map(describe_problem, error.problems))}, status=422)
    outline = Outline(check_stored(deck))
    return JsonResponse(
        {
            **_state(deck, outline),
            "verdict": verdict_json(outline.pool, outline.deck.verdict),
            "panel": render_to_string("decks/panel.html", _panel_context(deck, outline)),
        }
    )


@require_safe
@never_cache
def card(request: HttpRequest, public_id: str, card_id: int) -> HttpResponse:
    """A card's face, its faults, and where its copies are."""
    outline = Outline(check_stored(get_own_deck(request, public_id)))
    found = outline.pool.by_id.get(card_id)
    if found is None:
        raise Http404
    context = {
        "snapshot": outline.deck.snapshot,
        "card": found,
        "name": outline.pool.names.label(found),
        "faults": [fault for fault in outline.faults if found in fault.cards],
        "places": [(section, section.rows_of(found)) for section in outline.sections],
    }
    return render(request, "decks/card.html", context)


@require_safe
@never_cache
def pdf(request: HttpRequest, public_id: str) -> HttpResponseBase:
    deck = get_own_deck(request, public_id)
    snapshot = snapshot_of(deck.game)
    contents = contents_of(deck, snapshot.pool)
    return deck_pdf(request, snapshot, contents, deck.name, deck.get_absolute_url())


def _panel_context(deck: Deck, outline: Outline) -> dict[str, Any]:
    return {"deck": deck, "outline": outline, "snapshot": outline.deck.snapshot}


def _state(deck: Deck, outline: Outline) -> dict[str, Any]:
    """What the page shows outside the deck's panel."""
    counts: Counter[int] = Counter()
    for entry in outline.deck.contents.entries:
        counts[entry.card.id] += entry.count
    return {
        "version": deck.version,
        "name": deck.name,
        "format": outline.deck.format.id,
        "as_of": deck.as_of,
        "counts": counts,
        "blamed": sorted(
            {card.id for f in outline.faults if f.severity == "error" for card in f.cards}
        ),
        "fit": fit_signature(outline.deck),
    }
