"""Sheets of cards as a PDF download."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import wraps
from tempfile import TemporaryFile
from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from cardbase.catalogue import access
from cardbase.catalogue.print_jobs import Face, box_faces, print_faces, search_faces
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.views.lookups import chosen_printing, get_card, open_game
from cardbase.catalogue.wording.problems import describe_problem
from cardbase.printing.sheets import SheetOptions
from rules import InputError

LONGEST_FILE_NAME = 60

_View = Callable[..., HttpResponseBase]


def pdf_response(
    request: HttpRequest, snapshot: Snapshot, faces: Sequence[Face], name: str
) -> FileResponse:
    """A download on the paper that `?paper=` names. Raises InputError if there can be none."""
    options = SheetOptions(paper=request.GET.get("paper", "").lower() or SheetOptions.paper)
    with ExitStack() as on_failure:
        out = on_failure.enter_context(TemporaryFile())
        print_faces(snapshot, faces, out, options)
        on_failure.pop_all()  # The response closes the file once it is sent.
    out.seek(0)
    stem = slugify(name, allow_unicode=True)[:LONGEST_FILE_NAME] or "cards"
    return FileResponse(out, as_attachment=True, filename=f"{stem}.pdf")


def _explains_refusal(view: _View) -> _View:
    @wraps(view)
    def explaining(request: HttpRequest, slug: str, **parts: Any) -> HttpResponseBase:
        try:
            return view(request, slug, **parts)
        except InputError as error:
            reasons = [describe_problem(problem) for problem in error.problems]
            context = {"game": access.get_game(request.user, slug), "reasons": reasons}
            return render(request, "catalogue/print_refused.html", context, status=400)

    return explaining


@require_safe
@_explains_refusal
def print_search(request: HttpRequest, slug: str) -> FileResponse:
    _, snapshot = open_game(request, slug)
    faces = search_faces(snapshot.pool, request.GET.get("q", ""))
    return pdf_response(request, snapshot, faces, f"{slug} cards")


@require_safe
@_explains_refusal
def print_box(request: HttpRequest, slug: str) -> FileResponse:
    _, snapshot = open_game(request, slug)
    return pdf_response(request, snapshot, box_faces(snapshot.pool), f"{slug} box")


@require_safe
@_explains_refusal
def print_card(request: HttpRequest, slug: str, card_id: int) -> FileResponse:
    game, snapshot = open_game(request, slug)
    card = get_card(game, snapshot, card_id)
    printing = chosen_printing(card, request.GET.get("printing"))
    return pdf_response(request, snapshot, [(card, printing)], card.name)
