"""The editor of a game's card layout, and of the files that it uses."""

from base64 import b64encode
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from cardbase.core.problems import describe_problem
from cardbase.core.rates import picture
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout.reading import Layout
from cardbase.printing.press import Press
from cardbase.workshop.definition.views import mistakes_in_place, warnings_in_place
from cardbase.workshop.guard import editors_only
from cardbase.workshop.layouts import codes, drafts
from cardbase.workshop.layouts import files as layout_files
from cardbase.workshop.layouts.samples import find_sample, samples
from cardbase.workshop.layouts.warnings import layout_warnings
from cardbase.workshop.reviewing import ChangedMeanwhileError, changed_lines
from rules import InputError

_FACE_WIDTH = 800
_FINDINGS = "workshop/definition/findings.html"

# `base` is the fingerprint of the saved layout that the draft would replace.
_Draft = dict[str, str]


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
def layout_page(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method != "POST":
        return _editor(request, game, {"toml": _saved(game), "base": drafts.fingerprint(game)})
    draft, step = _posted(request), request.POST.get("step")
    if step == "save":
        return _save(request, game, draft)
    if step == "default":
        draft["toml"] = drafts.written_out("", snapshot_of(game).game)
        messages.info(request, _("This is the default layout. Save it to replace the game's own."))
        return _editor(request, game, draft)
    try:
        if step == "upload":
            _upload(request, game)
        elif draft["remove"]:
            layout_files.remove_file(game, draft["remove"], draft["toml"])
            messages.success(request, _("The file is removed."))
    except InputError as error:
        for problem in error.problems:
            messages.error(request, describe_problem(problem))
        return _editor(request, game, draft, status=400)
    return _editor(request, game, draft)


@picture
@editors_only
@require_POST
def layout_face(request: HttpRequest, game: Game) -> HttpResponse:
    """A draft's face. An answer without an image leaves the last one in place."""
    draft, snapshot = _posted(request), snapshot_of(game)
    try:
        layout = drafts.read_draft(draft["toml"], snapshot.game)
    except InputError as error:
        findings = render_to_string(_FINDINGS, mistakes_in_place(error))
        outdated = _("The face will change when the mistakes are mended.")
        return JsonResponse({"findings": findings, "warnings": [outdated]})
    answer: dict[str, Any] = {
        "findings": render_to_string(_FINDINGS, _warnings(draft, layout, snapshot))
    }
    try:
        card = find_sample(snapshot.pool, draft["sample"], draft["query"])
    except InputError as error:
        return JsonResponse(answer | {"warnings": list(map(describe_problem, error.problems))})
    press, back = Press(snapshot.game, layout, snapshot.read_file), bool(draft["back"])
    style = FaceStyle(layout.width, layout.height) if back else press.reading_style(card)
    style = replace(style, low_ink=bool(draft["low_ink"]))
    face = (press.back if back else press.face)(card, None, style)
    image = b64encode(press.image_of(face, _FACE_WIDTH, style)).decode()
    answer |= {
        "image": f"data:image/webp;base64,{image}",
        "warnings": list(map(describe_problem, face.problems)),
        "size": [style.width, style.height],
        "boxes": list(drafts.outlines(draft["toml"], layout, snapshot.game, card, back=back)),
    }
    return JsonResponse(answer)


def _posted(request: HttpRequest) -> _Draft:
    # No database takes a NUL, and browsers send every line break as CRLF.
    return {
        name: request.POST.get(name, "").replace("\r\n", "\n").replace("\0", "")
        for name in ("toml", "base", "sample", "query", "back", "low_ink", "remove")
    }


def _findings(draft: _Draft, snapshot: Snapshot) -> dict[str, Any]:
    try:
        return _warnings(draft, drafts.read_draft(draft["toml"], snapshot.game), snapshot)
    except InputError as error:
        return mistakes_in_place(error)


def _warnings(draft: _Draft, layout: Layout, snapshot: Snapshot) -> dict[str, Any]:
    return warnings_in_place(draft["toml"], layout_warnings(layout, snapshot.pool), numbered=True)


def _saved(game: Game) -> str:
    return drafts.written_out(game.layout, snapshot_of(game).game)


def _save(request: HttpRequest, game: Game, draft: _Draft) -> HttpResponse:
    try:
        changed = drafts.save_draft(game, draft["toml"], draft["base"])
    except InputError as error:
        messages.error(request, _("Nothing was saved. Mend the mistakes first."))
        return _editor(request, game, draft, status=400, **mistakes_in_place(error))
    except ChangedMeanwhileError:
        draft["base"] = drafts.fingerprint(game)
        conflict = changed_lines(_saved(game), draft["toml"])
        return _editor(request, game, draft, status=409, conflict=conflict)
    messages.success(request, _("Saved.") if changed else _("There was nothing to change."))
    return redirect("workshop:layout", game.slug)


def _upload(request: HttpRequest, game: Game) -> None:
    folder = layout_files.FOLDERS.get(request.POST.get("purpose", ""))
    files = [(file.name or "", file) for file in request.FILES.getlist("files")]
    if not folder or not files:
        messages.error(request, _("Choose a picture or a font."))
        return
    layout_files.add_files(game, folder, files)
    messages.success(request, _("Uploaded. The lines to paste are in the list of files below."))


def _editor(
    request: HttpRequest, game: Game, draft: _Draft, status: int = 200, **more: object
) -> HttpResponse:
    snapshot = snapshot_of(game)
    used = codes.used_codes(snapshot.pool, snapshot.layout)
    context = {
        "game": game,
        "draft": draft,
        "unsaved": draft["toml"] != _saved(game),
        "fields": list(snapshot.game.fields),
        "samples": samples(snapshot.pool),
        "codes": used,
        "codes_snippet": codes.snippet(used, draft["toml"]),
        "files": layout_files.list_files(game, snapshot.layout, draft["toml"]),
        **_findings(draft, snapshot),
    }
    return render(request, "workshop/layouts/editor.html", context | more, status=status)
