"""Making a new game from a sheet: the game with all of its cards, or nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import transaction

import rules
from cardbase.accounts.models import User
from cardbase.catalogue.access import Reader
from cardbase.catalogue.models import Game
from cardbase.core.collector import growing
from cardbase.printing.layout.starters import CLASSIC, starter_text
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.planning.options import ImportOptions, Progress
from cardbase.spreadsheets.planning.planner import plan_tables
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.proposals.columns import OWN, Column, Shown, headers_met
from cardbase.spreadsheets.proposals.fields import Schema, write_schema
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.reading.tables import Table, table_name
from cardbase.workshop.definition.storing import write_definition
from cardbase.workshop.editing import editing
from cardbase.workshop.imports.applying import PreparedPlan
from cardbase.workshop.imports.choices import Choices
from cardbase.workshop.imports.pictures import SLOTS, check_pictures, find_pictures, store_pictures
from cardbase.workshop.new_game.presets import Presets, preset_tables
from rules import InputError, Kind, Problem
from rules.folding import fold
from rules.markup import markup_used
from rules.model.game import FORMAT_VERSION


@dataclass
class Blueprint:
    """All that a new game is made from."""

    slug: str
    name: str
    sheet: Sheet
    columns: Sequence[Column]
    presets: Presets = field(default_factory=Presets)
    private: bool = False
    skip_bad_rows: bool = False
    markup: str | None = None  # Blank for none. None takes what the cells use.
    layout: str = ""  # The name of a starter.

    @cached_property
    def schema(self) -> Schema:
        return write_schema(self.sheet, self.columns)

    @cached_property
    def chosen_markup(self) -> str:
        if self.markup is not None:
            return self.markup
        texts = (c for c in self.columns if c.reading.kind is Kind.TEXT and c.shown is Shown.FACE)
        return markup_used(text for column in texts for text in self.sheet.tallies[column.header])

    def tables(self) -> dict[str, Any]:
        markup = {"markup": self.chosen_markup} if self.chosen_markup else {}
        heading = _heading(self.slug, self.name) | {"keep_cells": True} | markup
        return heading | self.schema.tables | preset_tables(self.presets)

    def definition(self) -> rules.Game:
        return rules.parse_game(self.tables(), limits=settings.LIMITS)

    def layout_text(self, definition: rules.Game) -> str:
        headers = (column.header for column in self.columns if column.use == "text")
        texts = (text for header in headers for text in self.sheet.tallies[header])
        return starter_text(self.layout or CLASSIC, definition, texts)

    def choices(self) -> Choices:
        """Give what later imports remember. Only columns that would go elsewhere are mapped."""
        met = headers_met(ColumnMatcher(self.definition(), ImportOptions()), self.schema.fields)
        fields = self.schema.fields
        return Choices(
            columns={text: name for text, name in fields.items() if not name or met[text] != name},
            switches=["skip_bad_rows"] if self.skip_bad_rows else [],
            skipped_tables=self.sheet.skipped,
            nameless_tables=self._nameless_tables(),
            empty_columns=[fields[c.header] for c in self.columns if c.is_open and c.use == OWN],
            lists=self.sheet.lists,
            file_editions=self.sheet.names_editions,
            count_rows="copies" not in fields.values(),
            headerless=all(table.guessed_header for table in self.sheet.tables),
            plain=any(source.plain for source in self.sheet.bundle.sheets),
        )

    def _nameless_tables(self) -> list[str]:
        """Name the tables that lack the column which names the cards of the others."""
        names = {fold(text) for text, name in self.schema.fields.items() if name == "name"}
        lacking = (
            table for table in self.sheet.tables if names.isdisjoint(map(fold, table.header))
        )
        return sorted(set(map(table_name, lacking))) if names else []

    def options(self) -> ImportOptions:
        return self.choices().options()

    def rehearse(
        self, tables: Sequence[Table] | None = None, progress: Progress | None = None
    ) -> Plan:
        """Plan the import of the sheet, or of a part of it, without touching the database."""
        pool = rules.CardPool(self.definition(), [], limits=settings.LIMITS)
        plan = plan_tables(pool, tables or self.sheet.tables, self.options(), progress)
        plan.notices[:0] = self.sheet.notices
        if not plan.added and not plan.errors:
            plan.errors = [*plan.notices, Problem("no_cards", file=self.sheet.name)]
        return plan

    def namesakes(self, plan: Plan | None = None) -> dict[str, int]:
        """Give the number of different cards for each name that several share."""
        uses = Counter(change.name for change in (plan or self.rehearse()).added)
        return {name: count for name, count in uses.items() if count > 1}


def may_create_games(user: Reader) -> bool:
    return isinstance(user, User) and (user.is_superuser or user.edited_games.exists())


def check_slug(slug: str) -> None:
    """Raise InputError unless a new game can have this slug."""
    if rules.parse_game(_heading(slug, "New")).slug != slug:
        raise InputError(Problem("bad_slug", {"name": slug}, slug.strip()))
    if Game.objects.filter(slug=slug).exists():
        raise InputError(Problem("slug_taken", {"name": slug}))


@growing()
def create_game(
    blueprint: Blueprint,
    editor: User | None = None,
    progress: Progress | None = None,
) -> tuple[Game, Plan]:
    definition, bundle = blueprint.definition(), blueprint.sheet.bundle
    plan = blueprint.rehearse(progress=progress)
    if plan.errors:
        raise InputError(plan.errors)
    named = (c.header for c in blueprint.columns if c.use in SLOTS)
    cells = (text for header in named for text in blueprint.sheet.tallies[header])
    pictures = check_pictures(bundle, find_pictures(bundle, cells), progress)
    prepared = PreparedPlan(plan)
    with transaction.atomic():
        game, created = Game.objects.get_or_create(
            slug=definition.slug, defaults={"private": blueprint.private}
        )
        if not created:
            raise InputError(Problem("slug_taken", {"name": definition.slug}))
        with editing(game) as edit:
            write_definition(edit, definition, blueprint.tables())
            edit.put(game, import_choices=blueprint.choices().to_remember())
            edit.put(game, layout=blueprint.layout_text(definition))
            prepared.write(game)
            plan.notices += store_pictures(edit, bundle, pictures)
        if editor:
            game.editors.add(editor)
    return game, plan


def _heading(slug: str, name: str) -> dict[str, Any]:
    return {"format_version": FORMAT_VERSION, "slug": slug, "name": name}
