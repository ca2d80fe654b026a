"""Setting a deck's tags and its cards' labels, from text with commas."""

import re

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.problems import describe_problem
from decks.access import get_own_deck
from decks.labels.words import set_words
from rules import InputError


@require_POST
def set_labels(request: HttpRequest, public_id: str, card_id: int | None = None) -> HttpResponse:
    deck = get_own_deck(request, public_id)
    card = None if card_id is None else snapshot_of(deck.game).pool.find_by_id(card_id)
    if card_id is not None and card is None:
        raise Http404
    try:
        set_words(deck, card, re.split("[,，、]", request.POST.get("words", "")))
    except InputError as error:
        return JsonResponse({"errors": list(map(describe_problem, error.problems))}, status=422)
    return JsonResponse({"errors": []})
