"""The builder's page, and the requests by which it saves each change."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from cardbase.catalogue.wording.labels import field_label
from cardbase.catalogue.wording.verdict_json import verdict_json
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from decks.access import get_own_deck
from decks.builder import picking
from decks.builder.late import QueuedChange, check_not_overtaken
from decks.builder.search import search_context
from decks.builder.state import keeper_mark, state_of
from decks.collections.reading import holdings_of
from decks.display import grouping
from decks.display.outline import Outline
from decks.labels.words import labels_of, tags_of, words_in
from decks.models import NAME_LENGTH, Deck
from decks.printing.views import deck_pdf, link_or_menu
from decks.store.changes import Outcome, make_change
from decks.store.checking import CheckedDeck, check_stored
from decks.store.steps import read_as
from rules import InputError


@require_safe
@never_cache
def show(request: HttpRequest, public_id: str) -> HttpResponse:
    deck = get_own_deck(request, public_id)
    outline = _outline(request, deck, check_stored(deck))
    context = {
        **_panel_context(request, deck, outline),
        **search_context(outline.deck, request.GET, holdings_of(request, deck.game)),
        "game": deck.game,
        "state": state_of(deck, outline),
        "keeper": keeper_mark(request),
        "groupings": {f.name: field_label(f) for f in grouping.group_fields(outline.pool)}
        | {grouping.LABELS: _("My labels")},
        "tags": tags_of(deck),
        "name_length": NAME_LENGTH,
    }
    return render(request, "decks/builder/page.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
def changes(request: HttpRequest, public_id: str) -> HttpResponse:
    """POST applies a change. Both methods answer with the deck as it now is."""
    try:
        deck = get_own_deck(request, public_id)
        outcome = _apply(deck, request.body) if request.method == "POST" else None
    except (Http404, Deck.DoesNotExist):
        return JsonResponse({"keeper": keeper_mark(request)}, status=404)
    except InputError as error:
        return JsonResponse({"errors": list(map(describe_problem, error.problems))}, status=422)
    return _answer(request, outcome or Outcome(deck, check_stored(deck), []))


def _apply(deck: Deck, body: bytes) -> Outcome:
    change = read_as(QueuedChange, body)
    check_not_overtaken(deck, change)
    return make_change(deck, change.steps, change.key)


def _answer(request: HttpRequest, outcome: Outcome) -> JsonResponse:
    deck, outline = outcome.deck, _outline(request, outcome.deck, outcome.checked)
    context = _panel_context(request, deck, outline)
    return JsonResponse(
        {
            **state_of(deck, outline),
            "changed": bool(outcome.effects),
            "added": sum(effect["count"] for effect in outcome.effects if "card" in effect),
            "notices": list(map(describe_problem, outcome.notices)),
            "faces": context["faces"],
            "verdict": verdict_json(outline.pool, outline.deck.verdict),
            "panel": render_to_string("decks/builder/panel.html", context),
        }
    )


@require_safe
@never_cache
def card(request: HttpRequest, public_id: str, card_id: int) -> HttpResponse:
    """A card's face, its faults, and where its copies are."""
    deck = get_own_deck(request, public_id)
    outline = Outline(check_stored(deck))
    labels = labels_of(deck, outline.pool)
    found = outline.pool.by_id.get(card_id)
    if found is None:
        raise Http404
    context = {
        "snapshot": outline.deck.snapshot,
        "card": found,
        "deck": deck,
        "labels": labels.get(found, []),
        "known_labels": words_in(labels),
        "owned": holdings_of(request, deck.game),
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
@link_or_menu
@never_cache
def pdf(request: HttpRequest, public_id: str) -> HttpResponseBase:
    deck = get_own_deck(request, public_id)
    return deck_pdf(request, deck.game, public_id, deck.get_absolute_url())


def _outline(request: HttpRequest, deck: Deck, checked: CheckedDeck) -> Outline:
    """How to show a deck is the browser's choice, which the page keeps in cookies."""
    group_by = request.COOKIES.get("deck_group", "")
    labels = labels_of(deck, checked.snapshot.pool) if group_by == grouping.LABELS else None
    return Outline(checked, group_by, labels)


def _panel_context(request: HttpRequest, deck: Deck, outline: Outline) -> dict[str, Any]:
    return {
        "deck": deck,
        "outline": outline,
        "snapshot": outline.deck.snapshot,
        "editable": True,
        "faces": request.COOKIES.get("deck_view") == "faces",
    }
