"""From a sheet to a new game: upload it, correct its columns, then pick rules."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from cardbase.accounts.models import User
from cardbase.accounts.views.notices import notice
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.problems import describe_problem
from cardbase.jobs.heavy_pages import heavy_pages
from cardbase.jobs.running import new_job, start_job, start_once, wait_for
from cardbase.jobs.state import Job
from cardbase.jobs.tasks import job_task
from cardbase.jobs.views import get_job
from cardbase.workshop.guard import View, creators_only
from cardbase.workshop.new_game.answering import Outcome, keep_answers, take_form
from cardbase.workshop.new_game.choices import ColumnChoices
from cardbase.workshop.new_game.creating import Blueprint, create_game
from cardbase.workshop.new_game.drafts import JOB_RECORD, Answers, GameDraft, find_draft
from cardbase.workshop.new_game.rules_form import RulesForm
from cardbase.workshop.new_game.sheet_form import SheetForm, error_for
from cardbase.workshop.new_game.studies import forget_studies, start_draft
from cardbase.workshop.uploads.keeping import is_large
from cardbase.workshop.uploads.receiving import upload_limits
from rules import InputError, Problem

_MOST_PROBLEMS_SHOWN = 100
_SECONDS_WITHOUT_PROGRESS = 2
_LATEST = "new_game_upload"  # In the session.


def _with_draft(view: Callable[[HttpRequest, GameDraft], HttpResponse]) -> View:
    """Passes the draft for the upload's key. Once it is a game, every step leads to that."""

    @wraps(view)
    def found(request: HttpRequest, key: str) -> HttpResponse:
        if not (draft := find_draft(request.user, key)):
            text = _("Uploads are kept for a few hours. Upload it again.")
            return notice(request, _("That sheet is no longer here"), text, 404)
        if job := draft.creation():
            address = reverse("jobs:page", args=[job.id])
            is_live = "HX-Request" in request.headers
            return HttpResponseClientRedirect(address) if is_live else redirect(address)
        try:
            return view(request, draft)
        except InputError as error:
            if error.problems[0].code == "job_killed":  # The sheet is still here.
                raise
            text = describe_problem(error.problems[0])
            return notice(request, _("That sheet is no longer here"), text, 404)

    return never_cache(creators_only(found))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@creators_only
def upload_page(request: HttpRequest) -> HttpResponse:
    form = SheetForm(request.POST, request.FILES) if request.method == "POST" else SheetForm()
    if form.is_valid():
        try:
            draft = start_draft(
                request.user, form.cleaned_data["sources"], form.cleaned_data["encoding"]
            )
        except InputError as error:
            form.add_error(None, error_for(error))
        else:
            request.session[_LATEST] = draft.key
            return redirect("workshop:new_game_choices", draft.key)
    latest = find_draft(request.user, request.session.get(_LATEST, ""))
    context = {
        "form": form,
        "step": 1,
        "unfinished": latest if latest and not latest.creation() else None,
        **upload_limits(),
    }
    return render(request, "workshop/new_game/upload.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@_with_draft
def choices_page(request: HttpRequest, draft: GameDraft) -> HttpResponse:
    """Show the columns, and take the form of either later step.

    Answers are kept and the browser is sent on to a page, so that Back and reload resend nothing.
    """
    if request.method != "POST":
        checked = "checked" in request.GET
        return _apart(request, draft) or _columns(request, ColumnChoices(draft, checked=checked))
    posted = request.POST
    outcome = draft.work(take_form, posted)
    if outcome.refusal:
        messages.error(request, outcome.refusal)
    elif outcome.read_anew:
        messages.info(request, _("The sheet was read anew. Check its columns."))
    here = reverse("workshop:new_game_choices", args=[draft.key])
    if outcome.stays:
        return redirect(here)
    if outcome.creates and (job := _create(request, draft, outcome)):
        return redirect("jobs:page", wait_for(job, _SECONDS_WITHOUT_PROGRESS).id)
    checked = "create" in posted
    if "name" in posted and "shape" not in posted:  # The first release's form expects a page.
        draft.answers = outcome.answers
        blueprint = (choices := ColumnChoices(draft, checked=True)).accepted()
        return (
            _rules(request, draft, blueprint, checked) if blueprint else _columns(request, choices)
        )
    if not outcome.slug:
        return redirect(f"{here}?checked")
    rules_address = reverse("workshop:new_game_rules", args=[draft.key])
    return redirect(f"{rules_address}?checked" if checked else rules_address)


@require_POST
@_with_draft
def live_choices(request: HttpRequest, draft: GameDraft) -> HttpResponse:
    """Keep a form as it now is, and give the parts of the columns' page that follow from it."""
    if answered := _apart(request, draft):
        return answered
    refusal = keep_answers(draft, request.POST)
    if "shape" not in request.POST:
        return HttpResponse(status=204)
    choices = ColumnChoices(draft)
    reshaped = bool(refusal) or request.POST["shape"] != choices.shape
    context = {"choices": choices, "draft": draft, "refusal": refusal, "reshaped": reshaped}
    return render(request, "workshop/new_game/live.html", context)


@require_safe
@_with_draft
def rules_page(request: HttpRequest, draft: GameDraft) -> HttpResponse:
    if answered := _apart(request, draft):
        return answered
    if blueprint := ColumnChoices(draft, checked=True).accepted():
        return _rules(request, draft, blueprint, "checked" in request.GET)
    return redirect(f"{reverse('workshop:new_game_choices', args=[draft.key])}?checked")


@require_safe
@never_cache
@creators_only
def done_page(request: HttpRequest, job_id: str) -> HttpResponse:
    job, game = get_job(request.user, job_id)
    if game is None or job.next != request.path:
        return redirect("jobs:page", job.id)
    snapshot = snapshot_of(game)
    context = {"game": game, "snapshot": snapshot, "card_count": len(snapshot.pool.cards)}
    return render(request, "workshop/new_game/done.html", context | {"notices": job.notes})


def _apart(request: HttpRequest, draft: GameDraft) -> HttpResponse | None:
    return heavy_pages.answer(request) if is_large(draft.folder) else None


def _columns(request: HttpRequest, choices: ColumnChoices) -> HttpResponse:
    context = {"step": 2, "choices": choices, "draft": choices.draft}
    return render(request, "workshop/new_game/columns.html", context)


def _rules(
    request: HttpRequest, draft: GameDraft, blueprint: Blueprint, checked: bool
) -> HttpResponse:
    plan = blueprint.rehearse()
    context = {
        "step": 3,
        "draft": draft,
        "form": RulesForm(draft.answers.rules, blueprint, checked=checked),
        "blueprint": blueprint,
        "plan": plan,
        "errors": _described(plan.errors),
        "notices": _described(plan.notices),
    }
    return render(request, "workshop/new_game/rules.html", context)


def _create(request: HttpRequest, draft: GameDraft, accepted: Outcome) -> Job | None:
    """Start making the game, or join the job that is making it. Gives None if that is refused."""
    job = new_job(request, _("Creating %(name)s") % {"name": accepted.name}, request.path)
    start = partial(start_job, job, create, draft.key, asdict(accepted.answers), accepted.slug)
    try:
        return start_once(draft.folder, JOB_RECORD, start)
    except InputError as error:
        messages.error(request, describe_problem(error.problems[0]))
        return None


@job_task
def create(job: Job, upload_key: str, answers: dict[str, Any], slug: str) -> None:
    user = User.objects.get(pk=job.user_id or 0)
    if not (draft := find_draft(user, upload_key)):
        raise InputError(Problem("upload_gone"))
    draft.answers = Answers(**answers)  # As they were at Create, whatever another tab has done.
    try:
        game, plan = create_game(_with_rules(draft, slug), user, job.progress)
    finally:
        forget_studies()
    job.game_id, job.notes = game.pk, _described(plan.notices)
    job.next = reverse("workshop:new_game_done", args=[job.id])


def _with_rules(draft: GameDraft, slug: str) -> Blueprint:
    """Give the blueprint of answers that were accepted, unless the slug was taken since."""
    blueprint = ColumnChoices(draft, checked=True).accepted()
    if blueprint is None:
        raise InputError(Problem("slug_taken", {"name": slug}))
    form = RulesForm(draft.answers.rules, blueprint, checked=True)
    form.full_clean()
    skip = form.cleaned_data["skip_bad_rows"]
    return replace(blueprint, presets=form.presets(), skip_bad_rows=skip)


def _described(problems: list[Problem]) -> list[str]:
    sentences = list(map(describe_problem, problems[:_MOST_PROBLEMS_SHOWN]))
    if problems[_MOST_PROBLEMS_SHOWN:]:
        sentences.append(_("And more: %(number)s in all.") % {"number": len(problems)})
    return sentences
