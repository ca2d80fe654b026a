"""An import's plan, in words and as JSON."""

import shlex
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _

import rules
from cardbase.catalogue.wording.labels import field_label
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.later_sheets.additions import Addition
from cardbase.spreadsheets.matching.printings import printing_values
from cardbase.spreadsheets.planning.options import ImportOptions, is_sample
from cardbase.spreadsheets.planning.plans import CardChange, Plan, Question
from cardbase.spreadsheets.reading.tables import Table
from cardbase.workshop.imports.choices import sheet_fields
from cardbase.workshop.imports.previews import Preview
from rules import Problem

_MOST_CHANGES_SHOWN = 50
_MOST_TERMS_SHOWN = 20
_LONGEST_VALUE_SHOWN = 60


def describe_counts(plan: Plan) -> str:
    line = _("Cards: %(added)s added, %(changed)s changed, %(unchanged)s unchanged.")
    line %= _counts(plan)
    if plan.skipped_rows:
        line += " " + _("Rows skipped: %(count)s.") % {"count": plan.skipped_rows}
    if plan.retired:
        line += " " + _("Cards retired: %(count)s.") % {"count": len(plan.retired)}
    return line


def describe_reshaping(tables: Iterable[Table]) -> Iterator[str]:
    if any(table.reshapings for table in tables):
        yield _("If the header is one row, and every row below it is a card, use --plain.")


def describe_pictures(preview: Preview) -> list[str]:
    count = preview.pictures.count
    return [_("Pictures taken with the sheet: %(count)s.") % {"count": count}] if count else []


def describe_addition(addition: Addition, game: rules.Game) -> str:
    label = field_label(known) if (known := sheet_fields(game).get(addition.field_name)) else ""
    values = {"name": addition.name, "field": label}
    if addition.kind == "term":
        return _("“%(name)s” is new under %(field)s.") % values
    if addition.kind == "symbol":
        return _("“%(name)s” is a new symbol for %(field)s.") % values
    if addition.kind == "text":
        cells = ", ".join(f"“{_shown(cell)}”" for cell in addition.examples)
        return _("%(field)s has to become text, to hold %(cells)s.") % (values | {"cells": cells})
    if addition.kind == "kind":
        line = _("“%(name)s” was empty until now, and holds %(kind)s.")
        return line % (values | {"kind": _held(addition)})
    if addition.kind == "names":
        line = _("The cards take their names from “%(name)s”, and keep “%(field)s” beside them.")
        return line % (values | {"field": addition.old_label})
    if addition.otherwise:
        line = _("“%(name)s” has the values of “%(field)s”, and seems to be its new header.")
        return line % (values | {"field": addition.old_label})
    if not addition.place:
        return _("The new column “%(name)s” gives %(field)s.") % values
    return _("The new column “%(name)s” holds %(kind)s.") % (values | {"kind": _held(addition)})


def _held(addition: Addition) -> str:
    kinds = {"number": _("numbers"), "text": _("text"), "terms": _("terms"), "flag": _("yes or no")}
    return kinds[next(iter(addition.tables.values()))["type"]]


def place_labels() -> dict[str, str]:
    return {"face": _("On the face"), "off": _("Off the face"), "private": _("Private")}


def describe_additions(preview: Preview) -> Iterator[str]:
    keys = {each.key for each in preview.taken}
    left = [each for each in preview.offered if each.key not in keys]
    yield from _additions_under(_("Extending the game:"), preview.taken, preview.pool.game)
    yield from _additions_under(_("--extend adds these to the game:"), left, preview.pool.game)


def _additions_under(heading: str, additions: list[Addition], game: rules.Game) -> Iterator[str]:
    if additions:
        yield heading
    for each in additions[:_MOST_CHANGES_SHOWN]:
        place = f" {place_labels()[each.place]}." if each.place else ""
        yield f"  {describe_addition(each, game)}{place}"
    if hidden := len(additions[_MOST_CHANGES_SHOWN:]):
        yield _("Further additions: %(count)s.") % {"count": hidden}


def describe_choices(plan: Plan, options: ImportOptions) -> Iterator[str]:
    """What may be a slip, and the flags that would change the plan."""
    close = [
        *(each for terms in plan.close_terms.values() for each in terms.items()),
        *plan.close_names.items(),
    ]
    for name, near in close[:_MOST_CHANGES_SHOWN]:
        yield _("“%(name)s” is new, and close to: %(names)s") % {
            "name": name,
            "names": _listed(near),
        }
    for old, new in list(plan.possible_renames.items())[:_MOST_CHANGES_SHOWN]:
        line = _("“%(new)s” is new, and may be “%(old)s” renamed. If so, use --rename %(pair)s.")
        yield line % {"old": old, "new": new, "pair": shlex.quote(f"{old}={new}")}
    # Rows of one name share their answer.
    presumed = {q.name: q for q in plan.questions if q.presumed and not q.answer}
    for each in list(presumed.values())[:_MOST_CHANGES_SHOWN]:
        line = _(
            "“%(name)s” was taken as the known card. If it is another, use --distinct %(quoted)s."
        )
        if each.merged:
            line = _("If that “%(name)s” is not the merged card, use --distinct %(quoted)s.")
        yield line % {"name": each.name, "quoted": shlex.quote(each.name)}
    if plan.sortable_tags and not options.sort_tags:
        line = _("These tags are known terms, which --sort-tags moves to their fields: %(names)s")
        yield line % {"names": _listed(list(plan.sortable_tags))}
    # A sheet that lacks most of the game is a further set.
    absent = [] if plan.retired else [card.name for card in plan.absent if not is_sample(card)]
    if 0 < len(absent) <= len(plan.changed) + len(plan.unchanged):
        line = _("Cards that the sheet lacks, and --retire-absent retires (%(count)s): %(names)s")
        yield line % {"count": len(absent), "names": _listed(absent)}
    if plan.samples and not plan.retired:
        line = _("Sample cards that --hide-samples would retire: %(count)s.")
        yield line % {"count": len(plan.samples)}


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_TERMS_SHOWN]) + (", …" if names[_MOST_TERMS_SHOWN:] else "")


def describe_plan(plan: Plan) -> Iterator[str]:
    for field, names in plan.new_terms.items():
        values = {"field": field, "count": len(names), "names": _listed(names)}
        yield _("New under %(field)s (%(count)s): %(names)s") % values
    for change in plan.changed[:_MOST_CHANGES_SHOWN]:
        yield _("Changed: %(change)s") % {"change": _describe_change(change)}
    if hidden := len(plan.changed[_MOST_CHANGES_SHOWN:]):
        yield _("Further changed cards: %(count)s.") % {"count": hidden}
    for change in plan.withheld:
        yield _("Differs, and left as it is: %(change)s") % {"change": _describe_change(change)}
    yield describe_counts(plan)


def plan_as_json(plan: Plan, *, applied: bool) -> dict[str, Any]:
    return {
        "applied": applied,
        **_counts(plan),
        "skipped_rows": plan.skipped_rows,
        "new_terms": plan.new_terms,
        "close_terms": plan.close_terms,
        "close_names": plan.close_names,
        "possible_renames": [
            {"from": old, "to": new} for old, new in plan.possible_renames.items()
        ],
        "questions": [_question_as_json(question) for question in plan.questions],
        "absent": [card.name for card in plan.absent],
        "absent_columns": list(plan.absent_columns),
        "retired": [card.name for card in plan.retired],
        "changes": [_change_as_json(change) for change in plan.changed],
        "differences": [_change_as_json(change) for change in plan.withheld],
        "notices": [_problem_as_json(problem) for problem in plan.notices],
        "errors": [_problem_as_json(problem) for problem in plan.errors],
    }


def preview_as_json(preview: Preview, *, applied: bool) -> dict[str, Any]:
    taken = {each.key for each in preview.taken}
    additions = [
        {"kind": each.kind, "field": each.field_name, "name": each.name, "taken": each.key in taken}
        for each in preview.offered
    ]
    pictures = sorted(set(preview.pictures.paths.values()))
    return plan_as_json(preview.plan, applied=applied) | {
        "additions": additions,
        "pictures": pictures,
    }


def _question_as_json(question: Question) -> dict[str, Any]:
    return {
        "name": question.name,
        "file": question.file,
        "row": question.line,
        "card": question.label,
        "fields": [
            {"field": name, "old": question.card.get(name), "new": value}
            for name, value in question.values.items()
        ],
        "answer": question.answer or None,
        "same": question.answer == "same" if question.answer else question.presumed,
    }


def _counts(plan: Plan) -> dict[str, int]:
    return {name: len(getattr(plan, name)) for name in ("added", "changed", "unchanged")}


def _field_changes(change: CardChange) -> Iterator[tuple[str, object, object]]:
    for name, value in change.values.items():
        yield name, change.card.get(name) if change.card else None, value
    if change.new_aliases:
        yield "aliases", (change.card and change.card.aliases) or None, tuple(change.aliases)
    if change.retired is not None:
        yield "retired", (not change.retired) or None, change.retired or None
    for each in change.printings:
        if each.printing:
            known: Mapping[str, object] = printing_values(each.printing)
            yield from ((name, known.get(name), value) for name, value in each.values.items())
            # A cell that is only typed otherwise, as 007 for 7.
            for name, pair in each.written.items():
                if name not in each.values and name not in change.values:
                    yield (
                        name,
                        each.printing.written.get(name) or (pair and pair[1]),
                        pair and pair[0],
                    )


def _new_printings(change: CardChange) -> int:
    return sum(each.printing is None for each in change.printings)


def _describe_change(change: CardChange) -> str:
    parts = [f"{name} {_shown(old)} → {_shown(new)}" for name, old, new in _field_changes(change)]
    if count := _new_printings(change):
        parts.append(_("new printings: %(count)s") % {"count": count})
    return f"{change.name} ({'; '.join(parts)})"


def _shown(value: object) -> str:
    if value is None:
        return _("blank")
    if value is True:
        return _("yes")
    text = ", ".join(value) if isinstance(value, tuple) else " ".join(str(value).split())
    return text[:_LONGEST_VALUE_SHOWN] + ("…" if text[_LONGEST_VALUE_SHOWN:] else "")


def _change_as_json(change: CardChange) -> dict[str, Any]:
    fields = [{"field": name, "old": old, "new": new} for name, old, new in _field_changes(change)]
    return {"name": change.name, "fields": fields, "new_printings": _new_printings(change)}


def _problem_as_json(problem: Problem) -> dict[str, Any]:
    return {
        "code": problem.code,
        "file": problem.file or None,
        "row": problem.line,
        "column": problem.column or None,
        "message": describe_problem(problem),
    }
