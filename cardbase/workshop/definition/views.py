"""The editor of a game's definition and of its how-to-play page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.catalogue.snapshots.documents import check_document
from cardbase.workshop.definition import drafts
from cardbase.workshop.definition.consequences import consequences
from cardbase.workshop.definition.findings import (
    Draft,
    draft_warnings,
    findings,
    mistakes_in_place,
    posted_draft,
)
from cardbase.workshop.definition.forms.views import opening
from cardbase.workshop.definition.text import game_toml
from cardbase.workshop.guard import editors_only
from cardbase.workshop.reviewing import ChangedMeanwhileError, changed_lines


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
def definition_page(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method != "POST":
        base = drafts.fingerprint(game)
        draft = {"toml": game_toml(game), "how_to_play": game.how_to_play, "base": base}
        return _editor(request, game, draft)
    draft, step = posted_draft(request), request.POST.get("step")
    try:
        if step == "apply":
            return _apply(request, game, draft)
        if step == "review":
            return _review(request, game, draft)
    except rules.InputError as error:
        game.refresh_from_db()
        return _editor(request, game, draft, error)
    return _editor(request, game, draft)


@editors_only
@require_POST
def check_definition(request: HttpRequest, game: Game) -> HttpResponse:
    context = {"game": game, **findings(game, posted_draft(request))}
    return render(request, "workshop/definition/findings.html", context)


def _editor(
    request: HttpRequest, game: Game, draft: Draft, refusal: rules.InputError | None = None
) -> HttpResponse:
    found = mistakes_in_place(refusal) if refusal else findings(game, draft)
    context = {"game": game, "draft": draft, "refused": bool(refusal), **found}
    context["examples"] = game.example_decks.all()
    context["opening"] = opening(game, draft["toml"]) | {"posted": request.method == "POST"}
    status = 400 if refusal else 200
    return render(request, "workshop/definition/editor.html", context, status=status)


def _review(request: HttpRequest, game: Game, draft: Draft, status: int = 200) -> HttpResponse:
    check_document(draft["how_to_play"], "rules.md")
    saved = drafts.fingerprint(game)
    draft["toml"] = drafts.with_renames_carried(game, draft["toml"])
    pool = drafts.draft_pool(game, draft["toml"])
    context = {
        "game": game,
        "draft": draft | {"reviewed": saved},
        "conflict": draft["base"] != saved,
        "consequences": consequences(editor_snapshot_of(game).pool, pool),
        **draft_warnings(game, pool.game, draft),
        "toml_changes": changed_lines(game_toml(game), draft["toml"]),
        "prose_changes": changed_lines(game.how_to_play, draft["how_to_play"]),
    }
    return render(request, "workshop/definition/review.html", context, status=status)


def _apply(request: HttpRequest, game: Game, draft: Draft) -> HttpResponse:
    try:
        changed = drafts.apply_draft(game, draft["toml"], draft["how_to_play"], draft["reviewed"])
    except ChangedMeanwhileError:
        return _review(request, game, draft, status=409)
    messages.success(request, _("Saved.") if changed else _("There was nothing to change."))
    return redirect("workshop:definition", game.slug)
