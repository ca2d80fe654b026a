"""The editor of a game's definition and of its how-to-play page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.reference.rulebook import rule_in_words
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.catalogue.snapshots.documents import check_document
from cardbase.catalogue.wording.verdicts import describe_unknown, describe_violation
from cardbase.core.markdown import render_markdown
from cardbase.core.problems import describe_problem
from cardbase.workshop.definition import drafts
from cardbase.workshop.definition.consequences import consequences
from cardbase.workshop.definition.text import game_toml
from cardbase.workshop.definition.warnings import definition_warnings
from cardbase.workshop.guard import editors_only
from cardbase.workshop.reviewing import ChangedMeanwhileError, changed_lines
from cardbase.workshop.toml_lines import with_line

_MOST_WARNINGS = 20

# `base` and `reviewed` are the saved definition's fingerprints, at the start and at the review.
_Draft = dict[str, str]


@editors_only
@require_http_methods(["GET", "HEAD", "POST"])
def definition_page(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method != "POST":
        base = drafts.fingerprint(game)
        draft = {"toml": game_toml(game), "how_to_play": game.how_to_play, "base": base}
        return _editor(request, game, draft)
    draft, step = _posted(request), request.POST.get("step")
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
    context = {"game": game, **_findings(game, _posted(request))}
    return render(request, "workshop/definition/findings.html", context)


def _posted(request: HttpRequest) -> _Draft:
    # No database takes a NUL, and browsers send every line break as CRLF.
    return {
        name: request.POST.get(name, "").replace("\r\n", "\n").replace("\0", "")
        for name in ("toml", "how_to_play", "decklist", "base", "reviewed")
    }


def _editor(
    request: HttpRequest, game: Game, draft: _Draft, refusal: rules.InputError | None = None
) -> HttpResponse:
    findings = mistakes_in_place(refusal) if refusal else _findings(game, draft)
    context = {"game": game, "draft": draft, "refused": bool(refusal), **findings}
    status = 400 if refusal else 200
    return render(request, "workshop/definition/editor.html", context, status=status)


def _review(request: HttpRequest, game: Game, draft: _Draft, status: int = 200) -> HttpResponse:
    check_document(draft["how_to_play"], "rules.md")
    saved = drafts.fingerprint(game)
    pool = drafts.draft_pool(game, draft["toml"])
    context = {
        "game": game,
        "draft": draft | {"reviewed": saved},
        "conflict": draft["base"] != saved,
        "consequences": consequences(editor_snapshot_of(game).pool, pool),
        **_warnings(game, pool.game, draft),
        "toml_changes": changed_lines(game_toml(game), draft["toml"]),
        "prose_changes": changed_lines(game.how_to_play, draft["how_to_play"]),
    }
    return render(request, "workshop/definition/review.html", context, status=status)


def _apply(request: HttpRequest, game: Game, draft: _Draft) -> HttpResponse:
    try:
        changed = drafts.apply_draft(game, draft["toml"], draft["how_to_play"], draft["reviewed"])
    except ChangedMeanwhileError:
        return _review(request, game, draft, status=409)
    messages.success(request, _("Saved.") if changed else _("There was nothing to change."))
    return redirect("workshop:definition", game.slug)


def _findings(game: Game, draft: _Draft) -> dict[str, Any]:
    try:
        check_document(draft["how_to_play"], "rules.md")
        definition, _tables = drafts.read_draft(game, draft["toml"])
        decklist = draft.get("decklist", "")
        trial = _trial(drafts.draft_pool(game, draft["toml"]), decklist) if decklist.strip() else {}
    except rules.InputError as error:
        return mistakes_in_place(error)
    formats = [
        (each, [rule_in_words(definition, rule) for rule in each.rules.values()])
        for each in definition.formats.values()
    ]
    prose = render_markdown(draft["how_to_play"], 3)
    return {"formats": formats, "prose": prose, **trial, **_warnings(game, definition, draft)}


def _warnings(game: Game, definition: rules.Game, draft: _Draft) -> dict[str, Any]:
    problems = definition_warnings(definition, editor_snapshot_of(game).pool)
    return warnings_in_place(draft["toml"], problems)


def warnings_in_place(
    text: str, problems: list[rules.Problem], *, numbered: bool = False
) -> dict[str, Any]:
    shown = problems[:_MOST_WARNINGS]
    lines = (with_line(text, each, numbered=numbered).line for each in shown)
    return {"warnings": list(zip(lines, map(describe_problem, shown), strict=True))}


def mistakes_in_place(error: rules.InputError) -> dict[str, Any]:
    mistakes = [
        (None, describe_problem(each))
        if each.file
        else (each.line, describe_problem(each.at(line=None)))
        for each in error.problems
    ]
    at_fault = any(each.file not in ("", "rules.md") for each in error.problems)
    return {"mistakes": mistakes, "layout_at_fault": at_fault}


def _trial(pool: rules.CardPool, decklist: str) -> dict[str, Any]:
    try:
        deck = rules.read_decklist(pool, decklist)
    except rules.InputError as error:
        return {"deck_faults": [describe_problem(each) for each in error.problems]}
    verdicts = []
    for format in pool.game.formats.values():
        verdict = rules.check_deck(pool, deck, format.id, timezone.localdate())
        reasons = [describe_violation(pool, verdict, each) for each in verdict.violations]
        verdicts.append((format.name, verdict.legal, reasons))
    return {"verdicts": verdicts, "deck_faults": [describe_unknown(each) for each in deck.unknown]}
