"""The page on which the site's owner deletes a game."""

import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from cardbase.catalogue.models import Game
from cardbase.core.problems import describe_problem
from cardbase.jobs.running import find_job, new_job, start_job, start_once, wait_for
from cardbase.jobs.state import Job
from cardbase.jobs.tasks import job_task
from cardbase.workshop.deletion.deleting import delete_game
from cardbase.workshop.guard import owner_only
from cardbase.workshop.uploads.keeping import upload_folder
from rules import InputError
from rules.folding import fold

_SECONDS_WITHOUT_PROGRESS = 2


@never_cache
def delete_page(request: HttpRequest, slug: str) -> HttpResponseBase:
    """A second click comes before the guard, since by then there may be no game to guard."""
    if record := _record(request):
        with suppress(OSError):
            if (job := find_job(record.read_text(encoding="ascii"))) and job.state != "failed":
                return redirect("jobs:page", job.id)
    return _confirmation(request, slug)


@owner_only
@require_http_methods(["GET", "HEAD", "POST"])
def _confirmation(request: HttpRequest, game: Game) -> HttpResponse:
    errors, record = [], _record(request)
    if record and fold(request.POST.get("name", "")) == fold(game.name):
        title = _("Deleting %(name)s") % {"name": game.name}
        job = new_job(request, title, request.path)
        try:
            job = start_once(record, partial(start_job, job, delete, game.pk, game.revision))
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


def _record(request: HttpRequest) -> Path | None:
    """The file that names the job of this form. It is the user's own, and expires as uploads do."""
    folder = upload_folder(request.user, request.POST.get("key", ""))
    return folder / "deletion" if folder else None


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
