"""The page on which a bundled game's editors take its update, or keep their own version."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.core.problems import describe_problem
from cardbase.workshop.definition.consequences import consequences
from cardbase.workshop.folders.bundled import folder_of
from cardbase.workshop.guard import editors_only
from cardbase.workshop.models import Bundling, pending_update
from cardbase.workshop.reviewing import ChangedMeanwhileError
from cardbase.workshop.upgrades import offers
from rules import InputError


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def update_page(request: HttpRequest, game: Game) -> HttpResponse:
    record = pending_update(game)
    if request.method == "POST":
        if record:
            _choose(request, record)
        return redirect("workshop:update", game.slug)
    context = {"game": game, "record": record, **(_review(record) if record else {})}
    return render(request, "workshop/upgrades/page.html", context)


def _choose(request: HttpRequest, record: Bundling) -> None:
    take = request.POST.get("choice") == "take"
    try:
        offers.choose(record, folder_of(record.game), request.POST.get("reviewed", ""), take=take)
    except ChangedMeanwhileError:
        messages.warning(request, _("The game has changed meanwhile. Look again, then choose."))
    except InputError as error:
        messages.error(request, describe_problem(error.problems[0]))
    else:
        messages.success(request, _("The game is updated.") if take else _("Your version stays."))


def _review(record: Bundling) -> dict[str, Any]:
    context = {"reviewed": offers.fingerprint(record)}
    try:
        trial = offers.try_update(record, folder_of(record.game))
    except InputError as error:
        return context | {"faults": list(map(describe_problem, error.problems))}
    before = editor_snapshot_of(record.game).pool
    return context | {"trial": trial, "consequences": consequences(before, trial.pool)}
