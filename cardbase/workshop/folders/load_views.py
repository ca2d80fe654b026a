"""Loading a game's zip in the browser: upload it, see what it holds, and choose its slug."""

from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from cardbase.accounts.models import User
from cardbase.accounts.views.notices import notice
from cardbase.catalogue import access
from cardbase.catalogue.models import Game
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from cardbase.core.stores.base import BucketError
from cardbase.core.stores.folders import StoredFolder
from cardbase.jobs.running import new_job, recorded_job, start_job, start_once, wait_for
from cardbase.jobs.state import Job
from cardbase.jobs.tasks import job_task
from cardbase.workshop.folders.loading import Destination, load_game
from cardbase.workshop.folders.summary import Summary, summarise
from cardbase.workshop.guard import creators_only
from cardbase.workshop.imports.reports import describe_counts
from cardbase.workshop.new_game.creating import check_slug
from cardbase.workshop.uploads.keeping import keep_upload, upload_folder
from rules import InputError, Problem

_ZIP, _SUMMARY, _JOB = "game.zip", "summary.json", "job"  # In the upload's folder.
_MOST_PROBLEMS_SHOWN = 100
_SECONDS_WITHOUT_PROGRESS = 2
_LONGEST_SLUG = 50
_pages = require_http_methods(["GET", "HEAD", "POST"])


class SlugForm(forms.Form):
    slug = forms.CharField(
        label=gettext_lazy("Slug"),
        max_length=_LONGEST_SLUG,
        help_text=gettext_lazy("The game's name in addresses and commands."),
    )

    def clean_slug(self) -> str:
        try:
            check_slug(slug := self.cleaned_data["slug"])
        except InputError as error:
            raise forms.ValidationError(describe_problem(error.problems[0], place=False)) from None
        return str(slug)


@costly
@creators_only
@_pages
def upload_page(request: HttpRequest) -> HttpResponse:
    errors = []
    if files := request.FILES.getlist("file"):
        try:
            return redirect("workshop:load_game_choices", _keep(request, files[0]))
        except InputError as error:
            errors = list(map(describe_problem, error.problems[:_MOST_PROBLEMS_SHOWN]))
    elif request.method == "POST":
        errors = [_("Choose the game's zip.")]
    status = 400 if errors else 200
    return render(request, "workshop/folders/upload.html", {"errors": errors}, status=status)


@creators_only
@_pages
@never_cache
def choices_page(request: HttpRequest, upload_key: str) -> HttpResponse:
    folder = upload_folder(request.user, upload_key)
    summary = _kept_summary(folder) if folder else None
    if not folder or not summary:
        text = _("Uploads are kept for a few hours. Upload the zip again.")
        return notice(request, _("That zip is no longer here"), text, 404)
    # A second click, or Back, finds the load that has begun.
    if job := recorded_job(folder, _JOB):
        if job.state != "done":
            return redirect("jobs:page", job.id)
        return render(request, "workshop/folders/loaded.html", _outcome(job, summary))
    user, posted = cast(User, request.user), request.POST
    holder = Game.objects.filter(slug=summary.slug).first()
    own = holder if holder and access.can_edit(user, holder) else None
    form = SlugForm(posted if "slug" in posted else None, initial={"slug": _free(summary.slug)})
    to = None
    if own and posted.get("replace") == str(own.pk):
        to = Destination(user, own.slug, replaces=own.pk)
    elif form.is_valid():
        to = Destination(user, form.cleaned_data["slug"], private="private" in posted)
    if to:
        return _start(request, folder, summary, to)
    context = {
        "summary": summary,
        "form": form,
        "taken": holder is not None,
        "own": own,
    }
    return render(request, "workshop/folders/choices.html", context)


def _keep(request: HttpRequest, file: UploadedFile) -> str:
    """Keep a sound zip with its summary, and give the upload's key. Raises InputError."""
    name, limit = file.name or "", settings.LIMITS.zip_bytes
    if (file.size or 0) > limit:
        raise InputError(Problem("file_too_large", {"limit": limit}, file=name))
    key = keep_upload(request.user, [])
    folder = cast(StoredFolder, upload_folder(request.user, key))
    folder.write(_ZIP, file)
    with TemporaryDirectory() as scratch:
        path = folder.local_path(_ZIP, Path(scratch))
        try:
            summary = summarise(path)
        except InputError as error:
            folder.clear()
            raise InputError(
                replace(each, file=name) if each.file == str(path) else each
                for each in error.problems
            ) from None
    folder.write_json(_SUMMARY, asdict(summary))
    return key


def _start(
    request: HttpRequest, folder: StoredFolder, summary: Summary, to: Destination
) -> HttpResponse:
    job = new_job(request, _("Loading %(name)s") % {"name": summary.name}, request.path)
    where = {"slug": to.slug, "replaces": to.replaces, "private": to.private}
    start = partial(start_job, job, load, folder.name, where, "allow_renames" in request.POST)
    try:
        job = start_once(folder, _JOB, start)
    except InputError as error:
        messages.error(request, describe_problem(error.problems[0]))
        return redirect(request.path)
    return redirect("jobs:page", wait_for(job, _SECONDS_WITHOUT_PROGRESS).id)


@job_task
def load(job: Job, upload_key: str, where: dict[str, Any], allow_renames: bool) -> None:
    to = Destination(User.objects.get(pk=job.user_id or 0), **where)
    folder = upload_folder(to.editor, upload_key)
    if not folder or not folder.has(_ZIP):
        raise InputError(Problem("upload_gone"))
    try:
        path = folder.local_path(_ZIP, job.scratch)
        loaded = load_game(path, allow_renames=allow_renames, to=to, progress=job.progress)
    except InputError as error:
        raise InputError(map(_for_the_page, error.problems)) from None
    with suppress(BucketError):  # The game is loaded, and the zip expires in any case.
        folder.remove(_ZIP)
    notices = loaded.notices[:_MOST_PROBLEMS_SHOWN]
    job.notes = [describe_counts(loaded.cards), *map(describe_problem, notices)]
    job.next, job.back = job.back, reverse("catalogue:game", args=[loaded.game.slug])


def _for_the_page(problem: Problem) -> Problem:
    """Name the page's checkbox in place of the command's flags."""
    return Problem("zip_renames", problem.values) if problem.code == "too_many_renames" else problem


def _outcome(job: Job, summary: Summary) -> dict[str, Any]:
    return {"summary": summary, "counts": job.notes[0], "notes": job.notes[1:], "address": job.back}


def _kept_summary(folder: StoredFolder) -> Summary | None:
    with suppress(TypeError):
        return Summary(**folder.read_json(_SUMMARY))
    return None


def _free(slug: str) -> str:
    """Give the slug, or the first like it that no game has."""
    stem = slug[: _LONGEST_SLUG - 5]
    taken = set(Game.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    numbered = (f"{stem}-{number}" for number in range(2, len(taken) + 2))
    return next(each for each in (slug, *numbered) if each not in taken)
