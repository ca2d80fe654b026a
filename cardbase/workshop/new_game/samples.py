"""A few cards of a game that does not exist yet, drawn as they would print."""

from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil
from typing import Any

from django.conf import settings

import rules
from cardbase.core.problems import describe_problem
from cardbase.printing.press import Press
from cardbase.spreadsheets.card_rows.footers import sum_rows
from cardbase.spreadsheets.planning.plans import CardChange, Plan, PrintingChange
from cardbase.spreadsheets.proposals.columns import Column, Shown
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Table, lone_cell
from cardbase.workshop.art.files import checked_picture
from cardbase.workshop.imports.pictures import find_pictures
from cardbase.workshop.new_game.creating import Blueprint
from rules import InputError, Problem

_AT_ONCE = 3
_FACE_WIDTH = 480
_MOST_SAMPLES = 60


@dataclass
class Sample:
    name: str = ""
    image: str = ""  # A `data:` address, or blank for a row that cannot be read.
    height: int = 0
    problems: list[Problem] = field(default_factory=list)
    width: int = _FACE_WIDTH

    @property
    def warnings(self) -> list[str]:
        return list(map(describe_problem, self.problems))


class Samples:
    """Draws a sheet's sample rows, and keeps the latest faces: most choices leave some alone."""

    def __init__(self, sheet: Sheet, columns: Sequence[Column]) -> None:
        self._places = _sample_rows(sheet, columns)
        self._notices = sheet.notices  # Of no one row.
        self._drawn: dict[str, Sample] = {}  # By fingerprint.

    @property
    def has_others(self) -> bool:
        return len(self._places) > _AT_ONCE

    def draw(self, blueprint: Blueprint, turn: int) -> list[Sample]:
        """Draw the rows whose turn it is. Only they are planned, each on its own."""
        from cardbase.printing.layout.reading import parse_layout

        count = min(_AT_ONCE, len(self._places))
        places = (self._places[(turn * count + n) % len(self._places)] for n in range(count))
        plans = [blueprint.rehearse(cut_tables(blueprint.sheet, [place])) for place in places]
        game = _with_terms(blueprint, plans)
        layout = parse_layout(blueprint.layout_text(game), game)
        press = Press(game, layout, partial(_picture, blueprint.sheet.bundle))
        if len(self._drawn) > _MOST_SAMPLES:
            self._drawn = {}
        return [self._sample(press, plan) for plan in plans]

    def _sample(self, press: Press, plan: Plan) -> Sample:
        if not plan.added:
            problems = (each for each in plan.errors if each not in self._notices)
            return Sample(problems=list(problems)[:1])
        card = _card(plan.added[0])
        key = press.fingerprint(card)
        return self._drawn.get(key) or self._drawn.setdefault(key, _draw(press, card))


def _sample_rows(sheet: Sheet, columns: Sequence[Column]) -> list[int]:
    """Choose rows that differ: the first, the one with most text, one of each type, then others."""
    uses = {column.use: sheet.cells[column.header] for column in columns}
    shown = [sheet.cells[column.header] for column in columns if column.shown is Shown.FACE]
    names = uses.get("name") or uses["text"]
    likely = (each for table in sheet.tables for each in _look_like_cards(table))
    named = [at for at, is_card in enumerate(likely) if is_card and names[at]]
    named = named or list(range(sheet.size))
    chosen = [named[0], max(named, key=lambda at: sum(len(cells[at]) for cells in shown))]
    if types := uses.get("type"):
        first_of_type: dict[str, int] = {}
        for at in (*chosen, *named):
            first_of_type.setdefault(types[at], at)
        chosen += first_of_type.values()
    chosen += named[:: ceil(len(named) / _MOST_SAMPLES)]
    return list(dict.fromkeys(chosen))[:_MOST_SAMPLES]


def _look_like_cards(table: Table) -> list[bool]:
    """A lone cell is most often a heading."""
    sums = dict(sum_rows(table))
    return [line not in sums and not lone_cell(cells) for line, cells in table.rows]


def cut_tables(sheet: Sheet, places: Sequence[int]) -> list[Table]:
    """Give the tables with only these rows, which count from 0 through all of them."""
    tables, start = [], 0
    for table in sheet.tables:
        end = start + len(table.rows)
        if rows := [table.rows[at - start] for at in sorted(places) if start <= at < end]:
            lines = {line for line, _cells in rows}
            errors = [problem for problem in table.cell_errors if problem.line in lines]
            tables.append(replace(table, rows=rows, notices=[], titles={}, cell_errors=errors))
        start = end
    return tables


def _with_terms(blueprint: Blueprint, plans: Sequence[Plan]) -> rules.Game:
    """Give the game as it will be once its cards have brought their terms."""
    imported: dict[str, dict[str, rules.Term]] = {}
    for terms in (blueprint.schema.terms, *(plan.new_terms for plan in plans)):
        for name, names in terms.items():
            imported.setdefault(name, {}).update({n: rules.Term(n, declared=False) for n in names})
    terms_of = {name: list(each.values()) for name, each in imported.items()}
    return rules.parse_game(blueprint.tables(), imported_terms=terms_of, limits=settings.LIMITS)


def _draw(press: Press, card: rules.Card) -> Sample:
    style = press.reading_style(card)
    face = press.face(card, None, style)
    image = b64encode(press.image_of(face, _FACE_WIDTH, style)).decode()
    height = round(_FACE_WIDTH * style.height / style.width)
    # A picture that the sheet links to is not missing: `fetch_art` brings it later.
    problems = [each for each in face.problems if "://" not in each.values.get("file", "")]
    return Sample(card.name, f"data:image/webp;base64,{image}", height, problems)


def _card(change: CardChange) -> rules.Card:
    values = {name: value for name, value in change.values.items() if value is not None}
    return rules.Card(0, change.name, values, printings=tuple(map(_printing, change.printings)))


def _printing(change: PrintingChange) -> rules.Printing:
    values: dict[str, Any] = {n: value for n, value in change.values.items() if value is not None}
    key, art, image = (values.pop(name, "") for name in ("id", "art", "image"))
    written = {name: pair[0] for name, pair in change.written.items() if pair}
    return rules.Printing(0, values, key, art, image, values.pop("copies", 1), written)


def _picture(bundle: Bundle, cell: str) -> bytes | None:
    with suppress(InputError):  # Creating the game gives a notice for it.
        for path in find_pictures(bundle, [cell]).paths.values():
            return checked_picture(bundle.pictures[path]())[0]
    return None
