"""Keeping what the wizard's forms send as the answers of a draft."""

from collections.abc import Mapping
from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from cardbase.core.files.decoding import USUAL_ENCODINGS
from cardbase.core.problems import describe_problem
from cardbase.workshop.new_game.choices import ColumnChoices
from cardbase.workshop.new_game.drafts import Answers, GameDraft, Values
from cardbase.workshop.new_game.forms import ColumnForm, GameForm, proposed_values
from cardbase.workshop.new_game.rules_form import RulesForm
from cardbase.workshop.new_game.studies import Study, forget_studies, study_of
from rules import InputError

_LONGEST_ANSWER = 1_000  # More than any field takes, so that its form can still refuse it.
_LATER_FIELDS = (
    "markup",
    "layout",
    "shown",
    "on_printing",
)  # The first release's forms lack these.


@dataclass
class Outcome:
    """What follows from a form that was sent. It is small, since another process may send it."""

    answers: Answers
    refusal: str = ""
    read_anew: bool = False
    stays: bool = False  # Whether the designer has not asked to go on.
    name: str = ""  # With the slug, blank unless the columns' step is accepted.
    slug: str = ""
    creates: bool = False  # Whether Create was pressed, and the rules are accepted too.


def take_form(draft: GameDraft, posted: QueryDict) -> Outcome:
    """Keep the answers of either step, and check as much of them as its button asks."""
    reading = draft.answers.reading
    refusal = keep_answers(draft, posted)
    outcome = Outcome(draft.answers, refusal, draft.answers.reading != reading)
    outcome.stays = bool(refusal or outcome.read_anew or posted.keys() & {"draw", "other", "back"})
    if not outcome.stays and (blueprint := ColumnChoices(draft, checked=True).accepted()):
        outcome.name, outcome.slug = blueprint.name, blueprint.slug
        if "create" in posted:
            outcome.creates = RulesForm(draft.answers.rules, blueprint, checked=True).is_valid()
    if outcome.creates:
        forget_studies()
    return outcome


def keep_answers(draft: GameDraft, posted: QueryDict) -> str:
    """Keep the answers of either step. Gives the reason if the sheet cannot be read as they say."""
    with draft.changing() as answers:
        if "picked" in posted:
            answers.rules = _sent(RulesForm.base_fields, posted)
        if "name" not in posted:
            return ""
        study = study_of(draft)
        _keep_choices(answers, study, posted)
        answers.turn += "other" in posted
        return _keep_reading(draft, study, posted) if "shape" in posted else ""


def _keep_choices(answers: Answers, study: Study, posted: QueryDict) -> None:
    lacking = () if "shape" in posted else _LATER_FIELDS

    def changes(sent: Values, proposed: Values) -> Values:
        return {
            n: value for n, value in sent.items() if n not in lacking and value != proposed.get(n)
        }

    answers.game = changes(_sent(GameForm.base_fields, posted), {"markup": study.markup})
    # The form may be from when the sheet was read in another way, so it says what it showed.
    headers = posted.getlist("column") or [column.header for column in study.proposed]
    places = {header: place for place, header in enumerate(headers)}
    for column in study.proposed:
        if (place := places.get(column.header)) is not None:
            sent = _sent(ColumnForm.base_fields, posted, f"c{place}-")
            shown = QueryDict(posted.get(f"c{place}-proposed"))
            proposed = _sent(ColumnForm.base_fields, shown) if shown else proposed_values(column)
            answers.columns[column.header] = changes(sent, proposed)


def _keep_reading(draft: GameDraft, study: Study, posted: QueryDict) -> str:
    answers, tables = draft.answers, study.tables
    before = answers.tabs, answers.header, answers.encoding, answers.lists, answers.plain
    if len(tables) > 1:
        ticked = set(posted.getlist("tabs"))
        if not (tabs := [name for name in tables if name in ticked]):
            return _("Tick at least one tab or file.")
        if tabs != [name for name, table in tables.items() if table.used]:
            answers.tabs = tabs
    if header := posted.get("header"):
        answers.header = None if header == posted.get("header-proposed") else header == "yes"
    if lists := posted.get("lists"):
        answers.lists = None if lists == posted.get("lists-proposed") else lists == "yes"
    if plain := posted.get("plain"):
        answers.plain = plain == "yes"
    if (encoding := posted.get("encoding", answers.encoding)) in ("", *USUAL_ENCODINGS):
        answers.encoding = encoding
    try:
        study_of(draft)
    except InputError as error:
        answers.tabs, answers.header, answers.encoding, answers.lists, answers.plain = before
        return describe_problem(error.problems[0])
    return ""


def _sent(fields: Mapping[str, forms.Field], posted: QueryDict, prefix: str = "") -> Values:
    sent = {n: f.widget.value_from_datadict(posted, {}, prefix + n) for n, f in fields.items()}
    return {
        name: value if isinstance(value, bool) else (value or "")[:_LONGEST_ANSWER]
        for name, value in sent.items()
    }
