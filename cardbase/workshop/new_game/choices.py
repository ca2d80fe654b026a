"""The columns' step as a draft's answers have it: its forms, and all that follows from them."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from cardbase.core.files.decoding import USUAL_ENCODINGS
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.proposals.columns import OWN, SHARED, Column, Shown
from cardbase.workshop.new_game.creating import Blueprint
from cardbase.workshop.new_game.drafts import GameDraft
from cardbase.workshop.new_game.forms import ColumnForm, GameForm, column_clashes, may_identify
from cardbase.workshop.new_game.misfits import Misfit, find_misfit
from cardbase.workshop.new_game.namesakes import Namesakes
from cardbase.workshop.new_game.samples import Sample
from cardbase.workshop.new_game.studies import study_of
from rules import Game, InputError

_EXAMPLES = 4


@dataclass
class ColumnRow:
    form: ColumnForm
    column: Column
    examples: list[str]
    varies: bool  # Whether rows of one name differ in it.
    misfit: Misfit | None

    @property
    def asks_identity(self) -> bool:
        """Whether that choice stands with the question on shared names, and not in the row."""
        return (
            self.varies and may_identify(self.column.use) and self.column.shown is not Shown.PRIVATE
        )

    @property
    def asks_printing(self) -> bool:
        return self.varies and self.column.use in (OWN, SHARED)


class ColumnChoices:
    encodings = USUAL_ENCODINGS

    def __init__(self, draft: GameDraft, *, checked: bool = False) -> None:
        """Until it is `checked`, nothing is said of a missing name or a slug that is taken."""
        self.draft, self.study = draft, study_of(draft)
        self.sheet, answers = self.study.sheet, draft.answers
        self._game = {"name": self.study.name, "private": True, "markup": self.study.markup}
        self._game |= answers.game
        self.game_form = GameForm(self._game if checked else None, initial=self._game)
        self._forms = [
            ColumnForm(place, column, answers.columns.get(column.header, {}))
            for place, column in enumerate(self.study.proposed)
        ]
        self._columns = [form.column() for form in self._forms]
        self.clashes = list(column_clashes(self._columns))
        self._trial = self._try_out()
        names = next((column.header for column in self._columns if column.use == "name"), "")
        self._shared_names = self.study.shared_names(names)

    def accepted(self) -> Blueprint | None:
        """Give what to make, or None while some choice is wrong."""
        if not self._trial or not all(form.is_valid() for form in (self.game_form, *self._forms)):
            return None
        return Blueprint(sheet=self.sheet, columns=self._columns, **self.game_form.cleaned_data)

    @cached_property
    def rows(self) -> list[ColumnRow]:
        return [
            ColumnRow(
                form,
                column,
                [text for text, _count in self.sheet.tallies[form.header].most_common(_EXAMPLES)],
                form.header in self._shared_names.varying,
                self._misfit(column, form.proposed),
            )
            for form, column in zip(self._forms, self._columns, strict=True)
        ]

    @property
    def identity_rows(self) -> list[ColumnRow]:
        return [row for row in self.rows if row.asks_identity]

    @property
    def printing_rows(self) -> list[ColumnRow]:
        return [row for row in self.rows if row.asks_printing]

    @property
    def shape(self) -> str:
        """Hash which controls the page has. While that stays, none of them needs replacing."""
        rows = [(row.form.header, row.asks_identity, row.asks_printing) for row in self.rows]
        return hashlib.sha256(repr((self.draft.answers.reading, rows)).encode()).hexdigest()[:16]

    @cached_property
    def namesakes(self) -> Namesakes | None:
        return self._shared_names.namesakes(self._trial[0]) if self._trial else None

    @property
    def told_apart_by(self) -> str:
        headers = (column.header for column in self._columns if column.identifies)
        return ", ".join(map(self.sheet.plain_header, headers))

    @cached_property
    def samples(self) -> list[Sample]:
        if not self._trial:
            return []
        return self.study.samples.draw(self._trial[0], self.draft.answers.turn)

    def _try_out(self) -> tuple[Blueprint, Game] | None:
        """Define the game under whatever name it has so far, or add to the clashes."""
        if self.clashes:
            return None
        form = GameForm(self._game)
        form.is_valid()
        name, markup = form.cleaned_data.get("name", "…"), form.cleaned_data.get("markup")
        blueprint = Blueprint("new", name, self.sheet, self._columns, markup=markup)
        blueprint.layout = form.cleaned_data.get("layout", "")
        try:
            return blueprint, blueprint.definition()
        except InputError as error:
            self.clashes += map(describe_problem, error.problems)
            return None

    def _misfit(self, column: Column, proposed: Column) -> Misfit | None:
        """What was proposed fits every cell."""
        if not self._trial or (column.use, column.reading) == (proposed.use, proposed.reading):
            return None
        return find_misfit(*self._trial, column.header)
