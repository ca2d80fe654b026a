"""A plan as the preview shows it: long lists are cut short, and say how much is left."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

from django.utils.translation import gettext as _

import rules
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.planning.options import OptionName
from cardbase.spreadsheets.planning.plans import CardChange, Plan
from cardbase.workshop.imports.controls import SWITCH_LABELS, field_labels
from cardbase.workshop.imports.reports import plan_as_json
from rules import Problem

_MOST_SHOWN = 100
_MOST_ERRORS_SHOWN = 1_000
_SHOWN_ELSEWHERE = ("ids_shifted", "taken_as_another", "column_absent")

_Item = TypeVar("_Item")


def outcome(plan: Plan, game: rules.Game) -> dict[str, Any]:
    labels = field_labels(game)
    name, change = attrgetter("name"), partial(_change, labels)
    retired = {card.id for card in plan.retired}
    absent = [card for card in plan.absent if not card.retired and card.id not in retired]
    shifted = [each for each in plan.notices if each.code == "ids_shifted"]
    notices = [each for each in plan.notices if each.code not in _SHOWN_ELSEWHERE]
    return {
        "ids_shifted": _problem(shifted[0])["text"] if shifted else "",
        "errors": capped(plan.errors, _problem, _MOST_ERRORS_SHOWN),
        "notices": capped(
            sorted(notices, key=lambda each: each.line is not None),
            _problem,
            _MOST_SHOWN + min(plan.skipped_rows, _MOST_ERRORS_SHOWN),
        ),
        "added": capped(plan.added, name),
        "changed": capped(plan.changed, change),
        "withheld": capped(plan.withheld, change),
        "unchanged": capped(plan.unchanged, name),
        "absent": capped(absent, name),
        "retired": capped(plan.retired, name),
        "close_names": capped(list(plan.close_names.items()), tuple),
        "tags": capped(list(plan.sortable_tags.items()), lambda tag: (tag[0], labels[tag[1]])),
    }


def capped(
    items: Sequence[_Item], show: Callable[[_Item], object], most: int = _MOST_SHOWN
) -> dict[str, Any]:
    shown = [show(item) for item in items[:most]]
    return {"count": len(items), "shown": shown, "more": len(items) - len(shown)}


def _problem(problem: Problem) -> dict[str, Any]:
    labels = {**SWITCH_LABELS, "map": _("Columns"), "rename": _("Rename the card, also in decks")}
    controls = {
        n: f"“{labels[n]}”"
        for n, v in problem.values.items()
        if isinstance(v, OptionName) and n in labels
    }
    text = describe_problem(replace(problem, values={**problem.values, **controls}), place=False)
    return {"file": problem.file, "row": problem.line, "column": problem.column, "text": text}


def _change(labels: Mapping[str, str], change: CardChange) -> dict[str, Any]:
    described: dict[str, Any] = plan_as_json(Plan(changed=[change]), applied=False)["changes"][0]
    described["fields"] = [
        (
            labels.get(each["field"], each["field"]),
            written_value(each["old"]),
            written_value(each["new"]),
        )
        for each in described["fields"]
    ]
    return described


def written_value(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if value is None:
        return ""
    return ", ".join(value) if isinstance(value, tuple) else str(value)
