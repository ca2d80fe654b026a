"""The page on which several cards are edited at a time."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.core.problems import describe_problem
from cardbase.workshop.cards.grid import Row, grid_fields
from cardbase.workshop.editing import editing
from cardbase.workshop.guard import editors_only
from rules import Card, CardPool, InputError

_PAGE_SIZE = 50


class _RefusedError(Exception):
    """A row is at fault, so none is saved."""


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
def card_grid(request: HttpRequest, game: Game) -> HttpResponse:
    pool, query = editor_snapshot_of(game).pool, request.GET.get("q", "")
    found: list[Card] = []
    try:
        found = list(pool.search(query))
    except InputError as error:
        messages.error(request, describe_problem(error.problems[0]))
    # Each cell is two fields of the form, of which Django takes only so many.
    fitting = (settings.DATA_UPLOAD_MAX_NUMBER_FIELDS - 1) // (2 * len(grid_fields(pool)) + 1)
    size = max(1, min(_PAGE_SIZE, settings.LIMITS.grid_cards, fitting))
    page, posted = Paginator(found, size).get_page(request.GET.get("page")), request.POST.dict()
    cards = _posted_cards(request, pool) if request.method == "POST" else page
    rows = [Row(pool, card, posted) for card in cards]
    if request.method == "POST" and _save(request, game, rows):
        return redirect(request.get_full_path())
    context = {"game": game, "query": query, "page": page, "rows": rows, "refused": bool(posted)}
    context["fields"] = grid_fields(pool)
    return render(request, "workshop/cards/grid.html", context, status=400 if posted else 200)


def _posted_cards(request: HttpRequest, pool: CardPool) -> list[Card]:
    ids = list(dict.fromkeys(request.POST.getlist("card")))[: settings.LIMITS.grid_cards]
    by_id = {str(card.id): card for card in pool.cards}
    if gone := sum(each not in by_id for each in ids):
        told = _("Cards that have been merged or deleted meanwhile, and are left out: %(count)s.")
        messages.warning(request, told % {"count": gone})
    return [by_id[each] for each in ids if each in by_id]


def _save(request: HttpRequest, game: Game, rows: list[Row]) -> bool:
    changed = [row for row in rows if row.changed]
    if None in [row.checked_draft() for row in changed]:
        return False
    try:
        with editing(game) as edit:
            for row in changed:
                # Each is checked against those before it, since two may take the same name.
                pool = edit.read_pool()
                if row.card.id not in pool.by_id:
                    raise _RefusedError
                row.follow(pool, pool.by_id[row.card.id])
                if not (draft := row.checked_draft()):
                    raise _RefusedError
                draft.save(edit)
    except _RefusedError:
        return False
    saved = ngettext("Saved %(count)s card.", "Saved %(count)s cards.", len(changed))
    nothing = _("There was nothing to change.")
    messages.success(request, saved % {"count": len(changed)} if edit.changed else nothing)
    return True
