"""The design report's page, and its slow part, which the page loads a batch at a time."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.rates import picture
from cardbase.workshop.guard import editors_only
from cardbase.workshop.report import findings as report
from rules.analysis.lint import Step, lint

MOST_LISTED = 20
CARDS_A_BATCH = 200


@editors_only
@require_safe
def report_page(request: HttpRequest, game: Game) -> HttpResponse:
    snapshot = snapshot_of(game)
    definition, findings = snapshot.game, lint(snapshot.pool)
    outliers, strays = findings.outliers[:MOST_LISTED], findings.strays[:MOST_LISTED]
    checks = sorted(findings.checks, key=lambda result: not result.failing)
    context = {
        "game": game,
        "snapshot": snapshot,
        "total": len(snapshot.pool.search()),
        "findings": findings,
        "most": MOST_LISTED,
        "charts": report.set_charts(snapshot.pool),
        "curve": _curve(definition, findings.steps),
        "checks": [(each, report.describe_check(definition, each)) for each in checks],
        "outliers": [(each.card, report.describe_outlier(definition, each)) for each in outliers],
        "strays": [(each.card, report.describe_stray(definition, each)) for each in strays],
        "twins": findings.twins[:MOST_LISTED],
        "colors_have_tribes": any(color.tribes for color in definition.terms["color"]),
    }
    return render(request, "workshop/report/page.html", context)


@picture
@editors_only
@require_safe
@never_cache
def text_batch(request: HttpRequest, game: Game) -> HttpResponse:
    """`clean` says that the batches before this one found nothing."""
    snapshot = snapshot_of(game)
    if request.GET.get("revision", snapshot.revision) != snapshot.revision:
        return render(request, "workshop/report/text.html", {"outdated": True})
    page = Paginator(snapshot.pool.search(), CARDS_A_BATCH).get_page(request.GET.get("page"))
    found = list(report.text_findings(snapshot, page.object_list))
    clean = not found and (page.number == 1 or "clean" in request.GET)
    context = {"snapshot": snapshot, "page": page, "found": found, "clean": clean}
    return render(request, "workshop/report/text.html", context)


def _curve(game: rules.Game, steps: list[Step]) -> dict[str, Any] | None:
    """Each step comes with its average and its target, as percentages of the chart's width."""
    if game.curve is None:
        return None
    widest = max((max(step.expected, step.average or 0) for step in steps), default=0)
    scale = 95 / widest if widest > 0 else 0
    rows = [
        (step, round(max(step.average or 0, 0) * scale), round(max(step.expected, 0) * scale))
        for step in steps
    ]
    by, of = game.fields[game.curve.by], game.fields[game.curve.of]
    return {"by": by, "of": of, "rows": rows, "tolerance": game.curve.tolerance}
