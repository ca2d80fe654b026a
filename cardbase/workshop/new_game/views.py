"""From a sheet to a new game: upload it, correct its columns, then pick rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from pathlib import Path, PurePath
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from cardbase.accounts.models import User
from cardbase.accounts.views.notices import notice
from cardbase.core.problems import describe_problem
from cardbase.jobs.running import Job, start_job, start_once, wait_for
from cardbase.spreadsheets.proposals.columns import Sheet, propose
from cardbase.workshop.imports.uploads import keep_upload, kept_sources, upload_folder
from cardbase.workshop.new_game.creating import Blueprint, create_game, may_create_games
from cardbase.workshop.new_game.forms import (
    ColumnForm,
    GameForm,
    RulesForm,
    SheetForm,
    column_clashes,
    error_for,
)
from rules import InputError
from rules.definition.vocabulary import label_for

_MOST_PROBLEMS_SHOWN = 100
_SECONDS_WITHOUT_PROGRESS = 2

_View = Callable[..., HttpResponse]


def _designers_only(view: _View) -> _View:
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        if not may_create_games(request.user):
            text = _("The site's owner can add a game, and so can anyone who edits one.")
            return notice(request, _("This page is for editors"), text, 403)
        return view(request, **parts)

    return require_http_methods(["GET", "HEAD", "POST"])(guarded)


@_designers_only
def upload_page(request: HttpRequest) -> HttpResponse:
    form = SheetForm(request.POST, request.FILES) if request.method == "POST" else SheetForm()
    if form.is_valid():
        key = keep_upload(request.user, [form.cleaned_data["source"]])
        return redirect("workshop:new_game_choices", key)
    return render(request, "workshop/new_game/upload.html", {"form": form, "step": 1})


@_designers_only
def choices_page(request: HttpRequest, key: str) -> HttpResponse:
    """Both later steps, each of which carries the other's answers in hidden inputs."""
    folder, sources = upload_folder(request.user, key), kept_sources(request.user, key)
    if not folder or not sources:
        text = _("Uploads are kept for a few hours. Upload it again.")
        return notice(request, _("That sheet is no longer here"), text, 404)
    wizard = _Wizard(request, Sheet(sources[0], settings.LIMITS), folder)
    blueprint = wizard.blueprint()
    if blueprint is None or "back" in request.POST:
        return wizard.columns_page()
    try:
        return wizard.rules_page(blueprint)
    except InputError as error:
        wizard.game_form.add_error(None, error_for(error))
        return wizard.columns_page()


class _Wizard:
    def __init__(self, request: HttpRequest, sheet: Sheet, folder: Path) -> None:
        self.folder = folder
        self.request = request
        self.sheet = sheet
        data = request.POST if request.method == "POST" else None
        name = label_for(PurePath(sheet.source.name).stem)
        self.game_form = GameForm(data, initial={"name": name})
        self.column_forms = [
            ColumnForm(data, place, column, sheet) for place, column in enumerate(propose(sheet))
        ]

    def blueprint(self) -> Blueprint | None:
        if not all(form.is_valid() for form in (self.game_form, *self.column_forms)):
            return None
        columns = [form.column() for form in self.column_forms]
        for clash in column_clashes(columns):
            self.game_form.add_error(None, clash)
        if self.game_form.errors:
            return None
        return Blueprint(sheet=self.sheet, columns=columns, **self.game_form.cleaned_data)

    def columns_page(self) -> HttpResponse:
        names = ("picked", *RulesForm.base_fields)
        carried = {name: self.request.POST[name] for name in names if name in self.request.POST}
        return self._render("columns", step=2, carried=carried)

    def rules_page(self, blueprint: Blueprint) -> HttpResponse:
        posted = self.request.POST
        form = RulesForm(posted if "picked" in posted else None, blueprint)
        blueprint.skip_bad_rows = "skip_bad_rows" in posted
        if "create" in posted and form.is_valid():
            if blueprint.skip_bad_rows or "has_bad_rows" not in posted:
                return self._create(replace(blueprint, presets=form.presets()))
            form.add_error(None, _("Mend the bad rows, or choose to skip them."))
        plan = replace(blueprint, skip_bad_rows=False).rehearse()
        return self._render(
            "rules",
            step=3,
            form=form,
            blueprint=blueprint,
            plan=plan,
            errors=[describe_problem(each) for each in plan.errors[:_MOST_PROBLEMS_SHOWN]],
            notices=[describe_problem(each) for each in plan.notices[:_MOST_PROBLEMS_SHOWN]],
        )

    def _create(self, blueprint: Blueprint) -> HttpResponse:
        user = cast(User, self.request.user)

        def work(job: Job) -> None:
            game, _plan = create_game(blueprint, user, job.progress)
            job.next = reverse("catalogue:game", args=[game.slug])

        title = _("Creating %(name)s") % {"name": blueprint.name}
        start = partial(start_job, work, title, self.request.path, user_id=user.pk)
        job = start_once(self.folder / f"job-{blueprint.slug}", start)
        return redirect("jobs:page", wait_for(job, _SECONDS_WITHOUT_PROGRESS).id)

    def _render(self, template: str, **context: object) -> HttpResponse:
        context |= {"sheet": self.sheet, "game_form": self.game_form, "columns": self.column_forms}
        return render(self.request, f"workshop/new_game/{template}.html", context)
