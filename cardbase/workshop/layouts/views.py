"""The editor of a game's card layout, and of the files that it uses."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from cardbase.core.problems import describe_problem
from cardbase.workshop.definition.findings import mistakes_in_place, warnings_in_place
from cardbase.workshop.guard import editors_only
from cardbase.workshop.layouts import drafts
from cardbase.workshop.layouts import files as layout_files
from cardbase.workshop.layouts.new_boxes import new_boxes
from cardbase.workshop.layouts.panel.views import panel_opening
from cardbase.workshop.layouts.posted import Draft, posted_draft, write_edits
from cardbase.workshop.layouts.samples import samples
from cardbase.workshop.layouts.warnings import layout_warnings
from cardbase.workshop.reviewing import ChangedMeanwhileError, changed_lines
from cardbase.workshop.toml_edits import plain_tables
from rules import InputError


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
def layout_page(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method != "POST":
        return _editor(request, game, {"toml": _saved(game), "base": drafts.fingerprint(game)})
    draft, step = posted_draft(request), request.POST.get("step")
    if step == "default":
        draft["toml"] = drafts.written_out("", snapshot_of(game).game)
        messages.info(request, _("This is the default layout. Save it to replace the game's own."))
        return _editor(request, game, draft)
    try:
        write_edits(request, draft)
        if step == "save":
            return _save(request, game, draft)
        if step == "upload":
            layout_files.add_posted_files(request, game)
            messages.success(request, _("The file is kept."))
        elif draft["remove"]:
            layout_files.remove_file(game, draft["remove"], draft["toml"])
            messages.success(request, _("The file is removed."))
    except InputError as error:
        for problem in error.problems:
            messages.error(request, describe_problem(problem))
        return _editor(request, game, draft, status=400)
    return _editor(request, game, draft)


def _findings(draft: Draft, snapshot: Snapshot) -> dict[str, Any]:
    try:
        layout = drafts.read_draft(draft["toml"], snapshot.game)
    except InputError as error:
        return mistakes_in_place(error)
    return warnings_in_place(draft["toml"], layout_warnings(layout, snapshot.pool), numbered=True)


def _saved(game: Game) -> str:
    return drafts.saved_text(game, snapshot_of(game).game)


def _save(request: HttpRequest, game: Game, draft: Draft) -> HttpResponse:
    """The page's script asks for JSON, so that its history and selection outlast a save."""
    wants_json = request.headers.get("Accept") == "application/json"
    try:
        changed = drafts.save_draft(game, draft["toml"], draft["base"])
    except InputError as error:
        refusal = _("Nothing was saved. Mend the mistakes first.")
        if wants_json:
            return JsonResponse({"message": refusal}, status=400)
        messages.error(request, refusal)
        return _editor(request, game, draft, status=400, **mistakes_in_place(error))
    except ChangedMeanwhileError:
        draft["base"] = drafts.fingerprint(game)
        conflict = changed_lines(_saved(game), draft["toml"])
        return _editor(request, game, draft, status=409, conflict=conflict)
    message = _("Saved.") if changed else _("There was nothing to change.")
    if wants_json:
        base = drafts.fingerprint(game)
        return JsonResponse({"message": message, "text": draft["toml"], "base": base})
    messages.success(request, message)
    return redirect("workshop:layout", game.slug)


def _editor(
    request: HttpRequest, game: Game, draft: Draft, status: int = 200, **more: object
) -> HttpResponse:
    snapshot = snapshot_of(game)
    context = {
        "game": game,
        "draft": draft,
        "opening": {
            "text": draft["toml"],
            "tables": plain_tables(draft["toml"]),
            "saved": {"text": _saved(game), "base": drafts.fingerprint(game)},
            "default": drafts.written_out("", snapshot.game),
            "posted": request.method == "POST",
            "panel": panel_opening(game),
            "kinds": new_boxes(snapshot),
        },
        "fields": list(snapshot.game.fields),
        "samples": samples(snapshot.pool),
        **_findings(draft, snapshot),
    }
    return render(request, "workshop/layouts/editor.html", context | more, status=status)
