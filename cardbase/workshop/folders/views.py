"""A game's cards, and the whole game, as downloads."""

from contextlib import ExitStack
from io import BytesIO
from tempfile import TemporaryFile

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from cardbase.catalogue.access import is_public
from cardbase.catalogue.cards.faces import FACE_WIDTHS
from cardbase.catalogue.cards.links import face_url
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.writing.cards import CARD_FORMS, write_cards
from cardbase.spreadsheets.writing.cockatrice import cockatrice_cards
from cardbase.workshop.folders.exporting import write_zip
from cardbase.workshop.guard import editors_only
from rules import Card, InputError, Printing


@editors_only
@require_safe
def export_page(request: HttpRequest, game: Game) -> HttpResponse:
    return render(request, "workshop/folders/export.html", {"game": game})


@editors_only
@require_safe
def export_cards(request: HttpRequest, game: Game, form: str) -> FileResponse:
    if form not in CARD_FORMS:
        raise Http404
    snapshot = editor_snapshot_of(game)
    data = _for_cockatrice(request, game) if form == "xml" else write_cards(snapshot.pool, form)
    return FileResponse(BytesIO(data), as_attachment=True, filename=f"{game.slug}-cards.{form}")


def _for_cockatrice(request: HttpRequest, game: Game) -> bytes:
    """Cockatrice fetches the faces from this site, which it can only do for a public game."""
    snapshot = editor_snapshot_of(game).public

    def address(card: Card, printing: Printing | None) -> str:
        return request.build_absolute_uri(face_url(snapshot, card, printing, FACE_WIDTHS[-1]))

    picture_url = address if is_public(game) else None
    return cockatrice_cards(snapshot.pool, picture_url=picture_url)


@editors_only
@require_safe
def export_game(request: HttpRequest, game: Game) -> HttpResponseBase:
    with ExitStack() as on_failure:
        out = on_failure.enter_context(TemporaryFile())
        try:
            write_zip(game, out)
        except InputError as error:
            messages.error(request, describe_problem(error.problems[0]))
            return redirect("workshop:export", game.slug)
        on_failure.pop_all()  # The response closes the file once it is sent.
    out.seek(0)
    return FileResponse(out, as_attachment=True, filename=f"{game.slug}.zip")
