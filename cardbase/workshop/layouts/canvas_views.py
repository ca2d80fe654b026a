"""What the editor's canvas asks about a draft: its face, and the cards that overflow."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot, snapshot_of
from cardbase.core.problems import describe_problem
from cardbase.core.rates import picture
from cardbase.printing.layout.reading import Layout
from cardbase.workshop.definition.findings import mistakes_in_place, warnings_in_place
from cardbase.workshop.guard import editors_only
from cardbase.workshop.layouts import drafts
from cardbase.workshop.layouts.overflows import overflow_batch
from cardbase.workshop.layouts.posted import Draft, posted_draft, posted_numbers, write_edits
from cardbase.workshop.layouts.previews import Viewing, preview
from cardbase.workshop.layouts.samples import find_sample
from cardbase.workshop.layouts.warnings import layout_warnings
from cardbase.workshop.toml_edits import plain_tables
from rules import InputError, Problem

_FINDINGS = "workshop/definition/findings.html"


@picture
@editors_only
@require_POST
def layout_face(request: HttpRequest, game: Game) -> HttpResponse:
    """A draft with its edits made, and its face. Without an image, the last one stays."""
    draft, snapshot = posted_draft(request), snapshot_of(game)
    answer: dict[str, Any] = {"saved": drafts.fingerprint(game), "refused": []}
    try:
        write_edits(request, draft)
    except InputError as error:
        answer["refused"] = list(map(describe_problem, error.problems))
    text = draft["toml"]
    answer |= {"text": text, "tables": plain_tables(text)}
    try:
        layout = drafts.read_draft(text, snapshot.game)
    except InputError as error:
        answer["problems"] = _keyed(error.problems)
        answer["findings"] = render_to_string(_FINDINGS, mistakes_in_place(error))
        answer["warnings"] = [_("The face will change when the mistakes are mended.")]
        return JsonResponse(answer)
    doubts = layout_warnings(layout, snapshot.pool)
    answer |= {"problems": [], "doubts": _keyed(doubts)}
    answer["findings"] = render_to_string(_FINDINGS, warnings_in_place(text, doubts, numbered=True))
    if len(layout.boxes) > len(answer["tables"].get("box", ())):
        answer["written_out"] = drafts.written_out(text, snapshot.game)
    return JsonResponse(answer | _face(request, draft, layout, snapshot))


@picture
@editors_only
@require_POST
def layout_overflows(request: HttpRequest, game: Game) -> HttpResponse:
    """One batch of the search for cards that do not fit. `tried` is the next one's `start`."""
    snapshot = snapshot_of(game)
    try:
        layout = drafts.read_draft(posted_draft(request)["toml"], snapshot.game)
    except InputError as error:
        return JsonResponse({"problems": _keyed(error.problems)}, status=400)
    start = max([0, *posted_numbers(request, "start")])
    return JsonResponse(overflow_batch(snapshot, layout, start))


def _face(request: HttpRequest, draft: Draft, layout: Layout, snapshot: Snapshot) -> dict[str, Any]:
    move = sum(posted_numbers(request, "move"))
    try:
        card, label, place, among = find_sample(
            snapshot.pool, draft["sample"], draft["query"], move
        )
    except InputError as error:
        return {"warnings": list(map(describe_problem, error.problems))}
    viewing = Viewing(
        back=bool(draft["back"]),
        low_ink=bool(draft["low_ink"]),
        bleed=bool(request.POST.get("bleed")),
        hidden=frozenset(posted_numbers(request, "hidden")),
    )
    sample = {"id": str(card.id), "label": label, "place": place, "among": among}
    return {"sample": sample} | preview(snapshot, draft["toml"], layout, card, viewing)


def _keyed(problems: Iterable[Problem]) -> list[dict[str, str]]:
    return [{"key": each.key, "message": describe_problem(each, place=False)} for each in problems]
