"""Importing cards in the browser: give sheets, preview them, and apply the preview."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial, wraps
from typing import Any

from csp.decorators import csp_update
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.catalogue.wording.labels import field_label
from cardbase.core.problems import describe_problem
from cardbase.jobs.heavy_pages import heavy_pages
from cardbase.jobs.running import find_job, new_job, start_job, start_once, wait_for
from cardbase.jobs.state import Job
from cardbase.jobs.tasks import job_task
from cardbase.workshop.guard import View, editors_only
from cardbase.workshop.imports import addresses, forms
from cardbase.workshop.imports.choices import Choices
from cardbase.workshop.imports.controls import controls
from cardbase.workshop.imports.drafts import ImportDraft, find_draft
from cardbase.workshop.imports.outcome import outcome
from cardbase.workshop.imports.questions import questions
from cardbase.workshop.imports.reports import describe_counts, describe_pictures
from cardbase.workshop.reviewing import ChangedMeanwhileError
from cardbase.workshop.uploads.keeping import is_large, keep_upload
from cardbase.workshop.uploads.receiving import upload_limits
from rules import InputError, Problem

_SECONDS_WITHOUT_A_BAR = 1.5
_MOST_NOTES = 20


def with_draft(view: Callable[[HttpRequest, ImportDraft], HttpResponse]) -> View:
    """Goes inside `editors_only`, and passes the draft for the game and the upload's key."""

    @wraps(view)
    def found(request: HttpRequest, game: Game, upload_key: str) -> HttpResponse:
        if draft := find_draft(request.user, game, upload_key):
            return view(request, draft)
        messages.warning(request, _("That upload is no longer kept. Give the sheet again."))
        start = reverse("workshop:import", args=[game.slug])
        polled = "HX-Request" in request.headers
        return HttpResponseClientRedirect(start) if polled else redirect(start)

    return found


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest, game: Game) -> HttpResponseBase:
    errors = []
    if request.method == "POST":
        try:
            if sources := forms.read_sheets(request):
                key = keep_upload(request.user, sources)
                return redirect("workshop:import_preview", game.slug, key)
            errors = [_("Choose a file, or paste a table.")]
        except InputError as error:
            errors = [describe_problem(problem) for problem in error.problems]
    return _start_page(request, game, {"errors": errors})


@editors_only
@require_POST
def keep_address(request: HttpRequest, game: Game) -> HttpResponseBase:
    typed = request.POST.get("address", "").strip()
    try:
        addresses.keep_address(game, typed)
    except InputError as error:
        mistake = describe_problem(error.problems[0])
        return _start_page(request, game, {"address_error": mistake, "typed_address": typed})
    return redirect("workshop:import", game.slug)


def _start_page(request: HttpRequest, game: Game, mistakes: dict[str, object]) -> HttpResponseBase:
    job, address = find_job(request.GET.get("done", "")), addresses.kept_address(game)
    context = {
        "game": game,
        "address": address,
        "typed_address": address,
        "limits": settings.LIMITS,
        **upload_limits(),
        "text": request.POST.get("text", ""),
        "fields": list(map(field_label, editor_snapshot_of(game).game.fields.values())),
        "done": job if job and (job.game_id, job.user_id) == (game.pk, request.user.pk) else None,
    }
    page = render(request, "workshop/imports/upload.html", context | mistakes)
    may_fetch = csp_update({"connect-src": ["'self'", *addresses.origins_of(address)]})
    return may_fetch(lambda _request: page)(request)


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@with_draft
def preview(request: HttpRequest, draft: ImportDraft) -> HttpResponse:
    if request.method == "POST":
        draft.choices = forms.read_choices(request.POST, draft.choices)
        draft.save()
        return redirect(_preview_address(draft))
    if is_large(draft.folder) and (answered := heavy_pages.answer(request)):
        return answered
    snapshot = editor_snapshot_of(draft.game)
    shown = draft.preview(snapshot)
    context = {
        "game": draft.game,
        "draft": draft,
        "preview": shown,
        "plan": shown.plan,
        "revision": snapshot.revision,
        "fingerprint": draft.fingerprint(snapshot.revision),
        "stale": "stale" in request.GET,
        "outcome": outcome(shown.plan, shown.pool.game),
        "controls": controls(draft.choices, shown, snapshot.game),
        "questions": questions(draft.choices, shown),
    }
    return render(request, "workshop/imports/preview.html", context)


@editors_only
@require_POST
@with_draft
def apply(request: HttpRequest, draft: ImportDraft) -> HttpResponse:
    draft.choices = forms.read_choices(request.POST, draft.choices)
    draft.save()
    revision = request.POST.get("revision", "")
    if request.POST.get("fingerprint") != draft.fingerprint(revision):
        messages.warning(request, _("Your choices changed. Check the new preview, then apply it."))
        return redirect(_preview_address(draft))
    try:
        job = _start_once(request, draft, revision)
    except InputError as error:
        messages.error(request, describe_problem(error.problems[0]))
        return redirect(_preview_address(draft))
    return redirect("jobs:page", wait_for(job, _SECONDS_WITHOUT_A_BAR).id)


def _start_once(request: HttpRequest, draft: ImportDraft, revision: str) -> Job:
    job = new_job(request, _("Importing cards"), _preview_address(draft), draft.game.pk)
    start = partial(start_job, job, import_sheets, draft.key, asdict(draft.choices), revision)
    return start_once(draft.folder, f"job-{draft.fingerprint(revision)}", start)


@job_task
def import_sheets(job: Job, upload_key: str, choices: dict[str, Any], revision: str) -> None:
    user, game = User.objects.get(pk=job.user_id or 0), Game.objects.get(pk=job.game_id or 0)
    if not (draft := find_draft(user, game, upload_key)):
        raise InputError(Problem("upload_gone"))
    draft.choices = Choices(**choices)  # As they were at Apply, whatever another tab has done.
    try:
        applied = draft.apply(revision, job.progress)
    except ChangedMeanwhileError:
        job.next = f"{_preview_address(draft)}?stale"
    else:
        job.notes = [
            describe_counts(applied.plan),
            *describe_pictures(applied),
            *map(describe_problem, applied.pictures.notices[:_MOST_NOTES]),
        ]
        job.next = f"{reverse('workshop:import', args=[draft.game.slug])}?done={job.id}"


def _preview_address(draft: ImportDraft) -> str:
    return reverse("workshop:import_preview", args=[draft.game.slug, draft.key])
