"""Serves a deck's image for chat, and its registration sheet."""

from collections.abc import Callable
from io import BytesIO

from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from cardbase.printing.sheets.options import PAPERS
from decks.access import get_readable_deck
from decks.handouts.contents import image_of, registration_of
from decks.printing.copies import download_stem
from decks.store.checking import CheckedDeck, check_stored
from rules import InputError


@costly
@require_safe
@never_cache
def image(request: HttpRequest, public_id: str) -> HttpResponseBase:
    return _download(request, public_id, image_of, ".jpg")


@costly
@require_safe
@never_cache
def registration(request: HttpRequest, public_id: str) -> HttpResponseBase:
    paper = PAPERS.get(request.GET.get("paper", "").lower(), PAPERS["a4"])
    return _download(request, public_id, lambda deck: registration_of(deck, paper), ".pdf")


def _download(
    request: HttpRequest, public_id: str, make: Callable[[CheckedDeck], bytes], suffix: str
) -> HttpResponseBase:
    deck = get_readable_deck(request, public_id)
    try:
        data = make(check_stored(deck))
    except InputError as error:
        messages.error(request, describe_problem(error.problems[0]))
        return redirect(deck)
    name = download_stem(deck.name, "deck") + suffix
    return FileResponse(BytesIO(data), as_attachment=True, filename=name)
