"""What the definition's forms ask about a draft: its text after an edit, and a removal's effect."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.catalogue.wording.deck_rules import describe_rule, rule_label
from cardbase.catalogue.wording.labels import field_label
from cardbase.core.problems import describe_problem
from cardbase.workshop.definition import drafts
from cardbase.workshop.definition.consequences import consequences
from cardbase.workshop.definition.findings import findings, posted_draft
from cardbase.workshop.definition.forms.sections import sections
from cardbase.workshop.definition.warnings import definition_warnings
from cardbase.workshop.guard import editors_only
from cardbase.workshop.toml_edits import apply_edits, plain_tables, read_edits
from rules.definition.vocabulary import RESERVED_FIELD_NAMES
from rules.model.fields import BUILT_IN_FIELDS, TERM_LISTS


def opening(game: Game, text: str) -> dict[str, Any]:
    """All that the forms start from."""
    terms = editor_snapshot_of(game).game.terms
    built_in = BUILT_IN_FIELDS.items()
    return {
        "sections": sections(),
        "text": text,
        "tables": plain_tables(text),
        "builtIn": {
            name: {"type": each.kind, "label": field_label(each)} for name, each in built_in
        },
        "reservedFields": sorted({*BUILT_IN_FIELDS, *RESERVED_FIELD_NAMES}),
        "words": {
            "deck": _("Deck"),
            "hand": _("Hand"),
            "play": _("In play"),
            "discard": _("Discards"),
            "all": _("Every area"),
            "set_aside": _("The card that starts in play"),
        },
        "imported": {
            key: [term.name for term in terms[field] if not term.declared]
            for field, key in TERM_LISTS.items()
        },
    }


@editors_only
@require_POST
def edit_draft(request: HttpRequest, game: Game) -> HttpResponse:
    """A draft with its edits made, and all that can be said of it. Nothing is saved."""
    draft = posted_draft(request)
    answer: dict[str, Any] = {"saved": drafts.fingerprint(game), "refused": []}
    try:
        draft["toml"] = _edited(request, draft["toml"])
    except rules.InputError as error:
        answer["refused"] = list(map(describe_problem, error.problems))
    found = findings(game, draft) | {"game": game}
    answer |= {
        "text": draft["toml"],
        "tables": plain_tables(draft["toml"]),
        "findings": render_to_string("workshop/definition/findings.html", found, request),
    }
    try:
        definition, _tables = drafts.read_draft(game, draft["toml"])
    except rules.InputError as error:
        return JsonResponse(answer | {"problems": _keyed(error.problems)})
    doubts = definition_warnings(definition, editor_snapshot_of(game).pool)
    said = {
        format.id: {
            rule.id: {"label": rule_label(rule), "sentence": describe_rule(definition, rule)}
            for rule in format.rules.values()
        }
        for format in definition.formats.values()
    }
    return JsonResponse(answer | {"problems": [], "doubts": _keyed(doubts), "rules": said})


@editors_only
@require_POST
def removal_effects(request: HttpRequest, game: Game) -> HttpResponse:
    """What would follow from the edits, and what would then have to be mended."""
    text = posted_draft(request)["toml"]
    try:
        earlier = drafts.draft_pool(game, text)
    except rules.InputError:
        earlier = editor_snapshot_of(game).pool
    try:
        later = drafts.draft_pool(game, _edited(request, text))
    except rules.InputError as error:
        return JsonResponse({"effects": [], "broken": list(map(describe_problem, error.problems))})
    known = definition_warnings(earlier.game, earlier)
    doubts = (each for each in definition_warnings(later.game, later) if each not in known)
    effects = [*consequences(earlier, later), *map(describe_problem, doubts)]
    return JsonResponse({"effects": effects, "broken": []})


def _edited(request: HttpRequest, text: str) -> str:
    edits = read_edits(request.POST.get("edits") or "[]")
    return apply_edits(text, edits) if edits else text


def _keyed(problems: Iterable[rules.Problem]) -> list[dict[str, str]]:
    return [
        {
            "key": "" if each.file else each.key,
            "message": describe_problem(each, place=bool(each.file)),
        }
        for each in problems
    ]
