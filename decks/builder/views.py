"""The builder's page, and the requests by which it saves each change."""

from collections import Counter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cardbase.catalogue.wording.labels import field_label
from cardbase.catalogue.wording.verdicts import verdict_json
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from decks.access import get_own_deck
from decks.builder import picking
from decks.builder.search import search_context
from decks.display import grouping
from decks.display.outline import Outline
from decks.models import NAME_LENGTH, Deck
from decks.printing.views import deck_pdf
from decks.store import undoing
from decks.store.changes import make_change
from decks.store.checking import CheckedDeck, check_stored
from decks.store.steps import read_change
from rules import InputError


@require_safe
@never_cache
def show(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_own_deck(request, public_id)
    outline = _outline(request, check_stored(deck))
    context = {
        **_panel_context(request, deck, outline),
        **search_context(outline.deck, request.GET),
        "game": deck.game,
        "state": _state(deck, outline),
        "groupings": {f.name: field_label(f) for f in grouping.group_fields(outline.pool)},
        "name_length": NAME_LENGTH,
    }
    return render(request, "decks/builder/page.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
def changes(request: HttpRequest, public_id: str) -> HttpResponse:
    """POST applies a change. Both methods answer with the deck as it now is."""
    deck = get_own_deck(request, public_id)
    if request.method == "POST":
        try:
            change = read_change(request.body)
            outcome = make_change(deck, change.steps, change.key)
            deck, checked = outcome.deck, outcome.checked
        except InputError as error:
            return JsonResponse({"errors": list(map(describe_problem, error.problems))}, status=422)
    else:
        checked = check_stored(deck)
    outline = _outline(request, checked)
    context = _panel_context(request, deck, outline)
    return JsonResponse(
        {
            **_state(deck, outline),
            "faces": context["faces"],
            "verdict": verdict_json(outline.pool, outline.deck.verdict),
            "panel": render_to_string("decks/builder/panel.html", context),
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
        "places": [
            (section, section.rows_of(found))
            for section in (*outline.sections, outline.considering)
        ],
        "leads": [
            z.id for z in outline.game.zones.values() if picking.may_lead(outline.deck, z, found)
        ],
        "printing": next(
            (e.printing for e in outline.deck.contents.entries if e.card is found), None
        ),
    }
    return render(request, "decks/builder/card.html", context)


@costly
@require_safe
@never_cache
def pdf(request: HttpRequest, public_id: str) -> HttpResponseBase:
    deck = get_own_deck(request, public_id)
    return deck_pdf(request, deck.game, public_id, deck.get_absolute_url())


def _outline(request: HttpRequest, checked: CheckedDeck) -> Outline:
    """How to show a deck is the browser's choice, which the page keeps in cookies."""
    return Outline(checked, request.COOKIES.get("deck_group", ""))


def _panel_context(request: HttpRequest, deck: Deck, outline: Outline) -> dict[str, Any]:
    return {
        "deck": deck,
        "outline": outline,
        "snapshot": outline.deck.snapshot,
        "editable": True,
        "faces": request.COOKIES.get("deck_view") == "faces",
    }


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
        "slots": [row.slot for section in outline.sections for row in section.rows],
        "zones": [s.id for s in outline.sections if not s.closed and s.zone and not s.zone.leader],
        "group": outline.group_field.name,
        "can_undo": undoing.next_undo(deck) is not None,
        "can_redo": undoing.next_redo(deck) is not None,
        "blamed": sorted(
            {card.id for f in outline.faults if f.severity == "error" for card in f.cards}
        ),
        "fit": picking.fit_signature(outline.deck),
    }
