"""The editor of a game's dated ban lists."""

import json
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

import rules
from cardbase.catalogue.models import BanList, Game
from cardbase.catalogue.reference.bans import ban_history, changes_between
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.labels import format_label
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.banlists import drafts
from cardbase.workshop.banlists.forms import BanListForm, limit_field
from cardbase.workshop.guard import editors_only
from cardbase.workshop.reviewing import ChangedMeanwhileError
from rules.model.banlists import in_force

# Django refuses a form of over a thousand fields. Longer lists are changed by name.
_MOST_LIMIT_BOXES = 900
_MOST_SUGGESTED = 100
_editable = require_http_methods(["GET", "HEAD", "POST"])


@editors_only
@require_safe
def banlists_page(request: HttpRequest, game: Game) -> HttpResponse:
    pool, today = snapshot_of(game).pool, timezone.localdate()
    keys = {(row.format, row.since): row.pk for row in game.banlists.all()}
    formats = [
        (
            format_id,
            pool.game.formats.get(format_id),
            [
                (keys[format_id, each.since], each)
                for each in ban_history(pool, format_id, today)
                if (format_id, each.since) in keys
            ],
        )
        for format_id in dict.fromkeys([*pool.game.formats, *(key[0] for key in keys)])
    ]
    return render(request, "workshop/banlists/index.html", {"game": game, "formats": formats})


@editors_only
@_editable
def new_banlist(request: HttpRequest, game: Game, format_id: str) -> HttpResponse:
    if format_id not in snapshot_of(game).game.formats:
        raise Http404
    return _Editor(request, game, format_id, None).respond()


@editors_only
@_editable
def edit_banlist(request: HttpRequest, game: Game, banlist_id: int) -> HttpResponse:
    row = get_object_or_404(game.banlists, pk=banlist_id)
    return _Editor(request, game, row.format, row).respond()


@editors_only
@_editable
def delete_banlist(request: HttpRequest, game: Game, banlist_id: int) -> HttpResponse:
    row = get_object_or_404(game.banlists, pk=banlist_id)
    conflict = False
    if request.method == "POST":
        try:
            drafts.delete_banlist(game, row, request.POST.get("reviewed", ""))
        except ChangedMeanwhileError:
            conflict = True
        else:
            messages.success(request, _("The ban list was deleted."))
            return redirect("workshop:banlists", game.slug)
    pool = snapshot_of(game).pool
    after = drafts.draft_pool(pool, None, row)
    lists = (in_force(each.banlists, row.format, row.since) for each in (pool, after))
    context = {
        "game": game,
        "row": row,
        "changes": changes_between(pool, *lists),
        "conflict": conflict,
        "reviewed": drafts.fingerprint(game, row.format),
    }
    return render(
        request, "workshop/banlists/delete.html", context, status=409 if conflict else 200
    )


@dataclass
class _Editor:
    request: HttpRequest
    game: Game
    format_id: str
    row: BanList | None
    since: date = field(default_factory=timezone.localdate)
    limits: dict[str, int] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    copied: date = field(default_factory=timezone.localdate)  # See BanListForm.
    recopied: bool = False

    def __post_init__(self) -> None:
        self.saved = drafts.fingerprint(self.game, self.format_id)
        self.pool = snapshot_of(self.game).pool
        self.base = self.request.POST.get("base", self.saved)

    @property
    def draft(self) -> rules.BanList:
        return rules.BanList(self.format_id, self.since, self.limits)

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            self.since = self.row.since if self.row else self.since
            start = self._in_force(self.since)
            self.limits = dict(start.limits) if start else {}
            return self._editor()
        self._read(BanListForm(self.request.POST, self.request.FILES))
        step = self.request.POST.get("step")
        if step in ("review", "apply") and self._date_is_taken():
            self.errors.append(
                _("This format has a list from that day already. Change it, or pick another day.")
            )
        if self.errors or step not in ("review", "apply"):
            return self._editor()
        return self._apply() if step == "apply" else self._review()

    def _read(self, form: BanListForm) -> None:
        for name, errors in form.errors.items():
            self.errors += [f"{form[name].label}: {error}" for error in errors]
        data = form.cleaned_data
        self.since, self.limits = data.get("since", self.since), data.get("entries", {})
        self.copied = data.get("copied") or self.copied
        self._read_limit_boxes()
        # What is saved is what was reviewed.
        if not self.row and not self.errors and self.request.POST.get("step") != "apply":
            self._follow_date()
        try:
            if not self.errors:
                self._change(data)
        except rules.InputError as error:
            self.errors += map(describe_problem, error.problems)

    def _follow_date(self) -> None:
        """A new list is the one in force on its day, with the editor's changes."""
        old, new = self._in_force(self.copied), self._in_force(self.since)
        if old is not new:
            lists = (each.limits if each else {} for each in (old, new))
            self.limits, self.recopied = drafts.carried_over(self.pool, self.limits, *lists), True
        self.copied = self.since

    def _read_limit_boxes(self) -> None:
        for place, name in enumerate(self.limits):
            try:
                typed = self.request.POST.get(f"max-{place}", self.limits[name])
                self.limits[name] = limit_field().clean(typed)
            except ValidationError as error:
                self.errors += [f"{name}: {message}" for message in error.messages]

    def _change(self, data: dict[str, Any]) -> None:
        """Whatever is typed counts, whichever button was pressed. A mistake leaves all undone."""
        pool, limits, post = self.pool, self.limits, self.request.POST
        if "remove" in post:
            limits = drafts.without_entry(pool, limits, post["remove"])
        # Names are tidy, and so hold no tab.
        old, _tab, new = post.get("mend", "").partition("\t")
        if old in limits and pool.names.find(new):
            limits = drafts.mended(pool, limits, old, new)
        sources = [Source("", data["pasted"].encode())] if data["pasted"] else []
        if upload := data["upload"]:
            if upload.size > settings.LIMITS.sheet_bytes:
                values = {"limit": settings.LIMITS.sheet_bytes}
                raise rules.InputError(rules.Problem("file_too_large", values, file=upload.name))
            sources.append(Source(upload.name, upload.read()))
        if sources and data["replace"]:
            limits = {}
        for source in sources:
            entries = drafts.read_entries(pool, source, self.format_id, self.since)
            limits = drafts.with_entries(pool, limits, entries)
        if data["name"]:
            limits = drafts.with_entries(pool, limits, {data["name"]: data["max"] or 0})
        self.limits = limits

    def _date_is_taken(self) -> bool:
        rival = self.game.banlists.filter(format=self.format_id, since=self.since).first()
        return rival is not None and rival != self.row

    def _in_force(self, on: date) -> rules.BanList | None:
        return in_force(self.pool.banlists, self.format_id, on)

    def _later_list(self) -> dict[str, Any]:
        """The list that will replace this one, and those of this one's changes that it undoes."""
        others = (e for e in self.pool.banlists if not self.row or e.since != self.row.since)
        coming = (e for e in others if e.format == self.format_id and e.since > self.since)
        if (later := next(coming, None)) is None:
            return {}
        before = self._in_force(self.row.since if self.row else self.since)
        changed = {ban.name for ban in changes_between(self.pool, before, self.draft)}
        undone = (ban.name for ban in changes_between(self.pool, self.draft, later))
        return {"later": later.since, "undone": [name for name in undone if name in changed]}

    def _apply(self) -> HttpResponse:
        try:
            reviewed = self.request.POST.get("reviewed", "")
            drafts.apply_draft(self.game, self.draft, self.row, reviewed)
        except ChangedMeanwhileError:
            return self._review(status=409)
        messages.success(self.request, _("The ban list was saved."))
        return redirect("workshop:banlists", self.game.slug)

    def _review(self, status: int = 200) -> HttpResponse:
        before = self._in_force(self.row.since if self.row else self.since)
        context = {
            "changes": changes_between(self.pool, before, self.draft),
            "unmatched": [name for name in self.limits if not self.pool.names.find(name)],
            "conflict": status == 409 or self.base != self.saved,
        }
        return self._render("review", context, status)

    def _editor(self) -> HttpResponse:
        names = self.pool.names
        self.limits = dict(sorted(self.limits.items(), key=lambda item: rules.fold(item[0])))
        unmatched = [name for name in self.limits if not names.find(name)]
        hints = {n: list(map(names.label, names.suggest(n))) for n in unmatched[:_MOST_SUGGESTED]}
        context = {
            "rows": [
                (name, most, bool(names.find(name)), hints.get(name, []))
                for name, most in self.limits.items()
            ],
            "unmatched": unmatched,
            "has_boxes": len(self.limits) <= _MOST_LIMIT_BOXES,
            "errors": self.errors,
            "typed": self.request.POST.dict() if self.errors else {},
        }
        return self._render("editor", context, 400 if self.errors else 200)

    def _render(self, page: str, context: dict[str, Any], status: int) -> HttpResponse:
        format = self.pool.game.formats.get(self.format_id)
        shared = {
            "game": self.game,
            "row": self.row,
            "format_name": format_label(format) if format else self.format_id,
            "since": self.since,
            "entries": json.dumps(self.limits),
            "copied": self.copied,
            "recopied": self.recopied,
            **self._later_list(),
            "base": self.base,
            "reviewed": self.saved,
        }
        template = f"workshop/banlists/{page}.html"
        return render(self.request, template, shared | context, status=status)
