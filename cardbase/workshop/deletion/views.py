"""The page on which the site's owner deletes a game."""

import secrets
from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from cardbase.catalogue.models import Game
from cardbase.core.problems import describe_problem
from cardbase.core.stores.folders import StoredFolder
from cardbase.jobs.running import new_job, recorded_job, start_job, start_once, wait_for
from cardbase.jobs.state import Job
from cardbase.jobs.tasks import job_task
from cardbase.workshop.deletion.deleting import delete_game
from cardbase.workshop.guard import owner_only
from cardbase.workshop.uploads.keeping import upload_folder
from rules import InputError
from rules.folding import fold

_SECONDS_WITHOUT_PROGRESS = 2
_RECORD = "deletion"


@never_cache
def delete_page(request: HttpRequest, slug: str) -> HttpResponseBase:
    """A second click comes before the guard, since by then there may be no game to guard."""
    if (folder := _folder(request)) and (job := recorded_job(folder, _RECORD)):
        return redirect("jobs:page", job.id)
    return _confirmation(request, slug)


@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
def _confirmation(request: HttpRequest, game: Game) -> HttpResponse:
    errors, folder = [], _folder(request)
    if folder and fold(request.POST.get("name", "")) == fold(game.name):
        title = _("Deleting %(name)s") % {"name": game.name}
        job = new_job(request, title, request.path)
        try:
            job = start_once(
                folder, _RECORD, partial(start_job, job, delete, game.pk, game.revision)
            )
        except InputError as error:
            errors = list(map(describe_problem, error.problems))
        else:
            return redirect("jobs:page", wait_for(job, _SECONDS_WITHOUT_PROGRESS).id)
    elif request.method == "POST":
        errors = [_("Nothing was deleted. Type the game's name to confirm.")]
    context = {
        "game": game,
        "cards": game.cards.filter(merged_into=None).count(),
        "key": secrets.token_hex(16),
        "errors": errors,
    }
    return render(request, "workshop/deletion/page.html", context, status=400 if errors else 200)


def _folder(request: HttpRequest) -> StoredFolder | None:
    """Where the job of this form is recorded. It is the user's own, and expires as uploads do."""
    return upload_folder(request.user, request.POST.get("key", ""))


@job_task
def delete(job: Job, game_id: int, revision: str) -> None:
    game = Game.objects.get(pk=game_id)
    game.revision = revision  # A game that has changed since the owner confirmed is kept.
    backups = delete_game(game, job.stop_if_cancelled)
    job.back = reverse("catalogue:home")
    job.notes = [
        _("%(name)s is deleted.") % {"name": game.name},
        _("The whole site as it was before, with the decks, is on the server in %(file)s")
        % {"file": backups.site},
    ]
    if backups.game:
        job.notes.append(
            _("The game alone, to load again, is in %(file)s") % {"file": backups.game}
        )
