"""The design report: `rules.lint`'s findings in words, with charts and the trial of each face."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from cardbase.catalogue.games.charts import Chart, number_chart, term_chart
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.labels import (
    and_list,
    check_label,
    field_label,
    or_list,
    term_label,
)
from cardbase.catalogue.wording.queries import describe_query
from cardbase.core.problems import describe_problem
from rules import Card, CardPool, Game, Problem
from rules.analysis.lint import CheckResult, Findings, Outlier, Stray

MOST_BARS = 40
_CHARTED_TERMS = ("color", "type", "tribe", "keyword")
_TEXT_PROBLEMS = ("text_overflow", "missing_glyph", "script_unsupported")


@dataclass(frozen=True)
class Finding:
    kind: str
    message: str
    cards: tuple[Card, ...] = ()

    @property
    def is_error(self) -> bool:
        return self.kind in ("check", "text_overflow")


def set_charts(pool: CardPool) -> list[Chart]:
    game, cards, cost = pool.game, pool.search(), pool.game.cost_field
    costs = number_chart(cost, cards.counts(cost.name)) if cost else None
    terms = (term_chart(game, name, cards.counts(name), MOST_BARS) for name in _CHARTED_TERMS)
    return list(filter(None, (costs, *terms)))


def text_findings(snapshot: Snapshot, cards: Iterable[Card]) -> Iterator[Finding]:
    """Lays out every printing of these cards, which is slow for thousands."""
    for card in cards:
        problems: list[Problem] = []
        for printing in card.printings or (None,):
            found = snapshot.press.face(card, printing).problems
            problems += [p for p in found if p.code in _TEXT_PROBLEMS and p not in problems]
        for problem in problems:
            labelled = {**problem.values, "name": snapshot.pool.names.label(card)}
            yield Finding(problem.code, describe_problem(Problem(problem.code, labelled)), (card,))


def describe_outlier(game: Game, outlier: Outlier) -> str:
    assert game.curve
    return _("%(of)s %(value)s at %(by)s %(at)s, where the curve gives %(expected)s.") % {
        "of": field_label(game.fields[game.curve.of]),
        "by": field_label(game.fields[game.curve.by]),
        "value": outlier.value,
        "at": outlier.at,
        "expected": floatformat(outlier.expected, -2),
    }


def describe_stray(game: Game, stray: Stray) -> str:
    return _("%(tribe)s belongs to %(homes)s, but this card is %(colors)s.") % {
        "tribe": term_label(game, "tribe", stray.tribe),
        "homes": or_list(term_label(game, "color", name) for name in stray.homes),
        "colors": and_list(term_label(game, "color", name) for name in stray.card.terms("color")),
    }


def describe_check(game: Game, result: CheckResult) -> str:
    parts = {
        "cards": describe_query(game, result.check.cards),
        "require": describe_query(game, result.check.require),
    }
    pattern = _("Where %(cards)s: %(require)s.") if parts["cards"] else _("All cards: %(require)s.")
    return pattern % parts


def worded(pool: CardPool, findings: Findings) -> Iterator[Finding]:
    """Each finding as a sentence that stands alone."""
    game, label = pool.game, pool.names.label
    for result in findings.failed_checks:
        for card in result.failing:
            values = {"name": label(card), "check": check_label(result.check)}
            yield Finding("check", _("%(name)s: fails the check “%(check)s”.") % values, (card,))
    for outlier in findings.outliers:
        message = f"{label(outlier.card)}: {describe_outlier(game, outlier)}"
        yield Finding("outlier", message, (outlier.card,))
    for stray in findings.strays:
        message = f"{label(stray.card)}: {describe_stray(game, stray)}"
        yield Finding("stray_tribe", message, (stray.card,))
    for name in findings.unused_keywords:
        keyword = term_label(game, "keyword", name)
        yield Finding("unused_keyword", _("No card has the keyword %(name)s.") % {"name": keyword})
    for twins in findings.twins:
        message = _("%(names)s differ only in name.") % {"names": and_list(map(label, twins))}
        yield Finding("twins", message, tuple(twins))


def report_json(pool: CardPool, findings: Findings, listed: list[Finding]) -> dict[str, Any]:
    label = pool.names.label
    return {
        "game": pool.game.slug,
        "cards": len(pool.search()),
        "passed": not any(finding.is_error for finding in listed),
        "findings": [
            {
                "kind": finding.kind,
                "severity": "error" if finding.is_error else "remark",
                "cards": list(map(label, finding.cards)),
                "message": finding.message,
            }
            for finding in listed
        ],
        "checks": [
            {"id": each.check.id, "cards": each.checked, "failing": list(map(label, each.failing))}
            for each in findings.checks
        ],
        "curve": [
            {"at": step.at, "expected": step.expected, "cards": step.count, "average": step.average}
            for step in findings.steps
        ],
    }
