"""What a preview asks: which additions to take, which rows are known cards, and what to erase.

The answer that a question preselects has a blank value, so that sending a preview back as it
came changes no choice.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from cardbase.spreadsheets.later_sheets.additions import Addition
from cardbase.spreadsheets.planning.plans import Question as RowQuestion
from cardbase.workshop.imports.choices import Choices
from cardbase.workshop.imports.controls import Control, field_labels
from cardbase.workshop.imports.outcome import capped, written_value
from cardbase.workshop.imports.previews import NO, YES, Preview
from cardbase.workshop.imports.reports import describe_addition, place_labels
from rules.folding import fold

_LONGEST_EXAMPLE = 40


@dataclass
class Ask(Control):
    answers: dict[str, str] = field(default_factory=dict)  # Labels, by value.
    differences: list[tuple[str, str, str]] = field(default_factory=list)  # Field, old and new.


def questions(choices: Choices, preview: Preview) -> dict[str, Any]:
    return {
        "additions": capped(preview.offered, lambda each: _addition(each, choices, preview)),
        "cards": capped([*_renames(choices, preview), *_rows(choices, preview)], lambda ask: ask),
        "columns": capped([*_absent_columns(choices, preview)], lambda ask: ask),
    }


def _addition(addition: Addition, choices: Choices, preview: Preview) -> Ask:
    game = preview.pool.game
    answers = place_labels() if addition.place else {YES: _("Add it")}
    if addition.kind == "text":
        answers = {YES: _("Make it text")}
    if addition.kind == "kind" and not addition.place:
        answers = {YES: _("Read it so")}
    if addition.kind == "names":
        answers = {YES: _("Rename the cards, also in decks")}
    if addition.otherwise:
        another = _("Another field: %(place)s")
        places = place_labels() if addition.otherwise.place else {}
        answers = {YES: _("The same field")}
        answers |= {place: another % {"place": label.lower()} for place, label in places.items()}
    answers[NO] = (
        _("Skip this column") if addition.kind == "column" else _("Leave the game as it is")
    )
    preselected = addition.place or YES if game.keep_cells else NO
    hint = ""
    if addition.kind in ("column", "kind", "names"):
        hint = " · ".join(cell[:_LONGEST_EXAMPLE] for cell in addition.examples)
    elif addition.close_to:
        hint = _("Did you mean “%(name)s”?") % {"name": addition.close_to}
    chosen = choices.additions.get(addition.key, "")
    return Ask(
        f"add:{addition.key}",
        describe_addition(addition, game),
        "" if chosen == preselected else chosen,
        hint,
        {"" if value == preselected else value: label for value, label in answers.items()},
    )


def _absent_columns(choices: Choices, preview: Preview) -> Iterator[Ask]:
    answers = {"": _("Keep their values"), YES: _("Erase their values")}
    for name, label in field_labels(preview.pool.game).items():
        if name in choices.erasures or name in preview.plan.absent_columns:
            line = _("Cards have values for “%(name)s”, and the sheet has no such column.")
            chosen = YES if name in choices.erasures else ""
            yield Ask(f"erase:{name}", line % {"name": label}, chosen, answers=answers)


def _renames(choices: Choices, preview: Preview) -> Iterator[Ask]:
    plan = preview.plan
    earlier = {
        n.values["other"]: n.values["name"] for n in plan.notices if n.code == "earlier_name"
    }
    for old, new in sorted((earlier | plan.possible_renames | choices.renames).items()):
        names = {"old": old, "new": new}
        cards = preview.pool.names.find(old, loosely=False)
        if any(fold(card.name) == fold(new) for card in cards):
            continue  # This import has been applied.
        if any(fold(new) in map(fold, card.aliases) for card in cards):
            label = _("The sheet still has “%(new)s”, an earlier name of “%(old)s”.") % names
            otherwise = _("The same card: keep the name that it has here")
        else:
            label = _("“%(new)s” is new, and “%(old)s” is absent. Is that a rename?") % names
            otherwise = _("Another card: add it")
        answers = {"": otherwise, new: _("Rename the card, also in decks")}
        yield Ask(f"rename:{old}", label, choices.renames.get(old, ""), answers=answers)


def _rows(choices: Choices, preview: Preview) -> Iterator[Ask]:
    """Rows of one name share their answer."""
    labels = field_labels(preview.pool.game)
    another = _("Another card: add it")
    by_name: defaultdict[str, list[RowQuestion]] = defaultdict(list)
    for question in preview.plan.questions:
        by_name[question.name].append(question)
    for name, asked in by_name.items():
        presumed = all(each.presumed for each in asked)
        same = _("The same card: change it, also in decks")
        if all(each.merged for each in asked):
            same = _("The card that was merged into it: change nothing")
        names = {"name": name, "other": ", ".join(each.label for each in asked)}
        yield Ask(
            f"answer:{name}",
            _("Is “%(name)s” in the sheet the same card as the game's “%(other)s”?") % names,
            choices.answers.get(name, ""),
            "; ".join(
                f"{each.file}, " + _("row %(number)s") % {"number": each.line} for each in asked
            ),
            {"distinct": another, "": same} if presumed else {"": another, "same": same},
            [
                (labels.get(of, of), written_value(each.card.get(of)), written_value(value))
                for each in asked
                for of, value in each.values.items()
            ],
        )
