"""What the editor says of a draft: its mistakes, its rules in words, and a trial deck."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.reference.rulebook import rule_in_words
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.catalogue.snapshots.documents import check_document
from cardbase.catalogue.wording.verdicts import describe_unknown, describe_violation
from cardbase.core.markdown import render_markdown
from cardbase.core.problems import describe_problem
from cardbase.workshop.definition import drafts
from cardbase.workshop.definition.warnings import definition_warnings
from cardbase.workshop.toml_lines import with_line

_MOST_WARNINGS = 20

# `base` and `reviewed` are the saved definition's fingerprints, at the start and at the review.
Draft = dict[str, str]


def posted_draft(request: HttpRequest) -> Draft:
    # No database takes a NUL, and browsers send every line break as CRLF.
    return {
        name: request.POST.get(name, "").replace("\r\n", "\n").replace("\0", "")
        for name in ("toml", "how_to_play", "decklist", "base", "reviewed")
    }


def findings(game: Game, draft: Draft) -> dict[str, Any]:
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
    return {"formats": formats, "prose": prose, **trial, **draft_warnings(game, definition, draft)}


def draft_warnings(game: Game, definition: rules.Game, draft: Draft) -> dict[str, Any]:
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
