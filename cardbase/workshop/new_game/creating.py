"""Making a new game from a sheet: the game with all of its cards, or nothing."""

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
from cardbase.spreadsheets.planning.columns import ColumnMatcher
from cardbase.spreadsheets.planning.options import ImportOptions, Progress
from cardbase.spreadsheets.planning.planner import plan_import
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.proposals.columns import Column, Sheet, headers_met
from cardbase.spreadsheets.proposals.fields import Schema, write_schema
from cardbase.workshop.definition.storing import write_definition
from cardbase.workshop.editing import editing
from cardbase.workshop.imports.importing import import_cards
from cardbase.workshop.new_game.presets import Presets, preset_tables
from rules import InputError, Problem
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

    @cached_property
    def schema(self) -> Schema:
        return write_schema(self.sheet, self.columns)

    def tables(self) -> dict[str, Any]:
        return _heading(self.slug, self.name) | self.schema.tables | preset_tables(self.presets)

    def definition(self) -> rules.Game:
        return rules.parse_game(self.tables(), limits=settings.LIMITS)

    def options(self) -> ImportOptions:
        """Maps only the columns that their headers alone would send elsewhere."""
        met = headers_met(ColumnMatcher(self.definition(), ImportOptions()), self.schema.fields)
        columns = {
            header: name
            for header, name in self.schema.fields.items()
            if not name or met.get(header) != name
        }
        return ImportOptions(columns=columns, skip_bad_rows=self.skip_bad_rows)

    def rehearse(self) -> Plan:
        """What the import would do, without touching the database."""
        pool = rules.CardPool(self.definition(), [], limits=settings.LIMITS)
        return plan_import(pool, [self.sheet.source], self.options(), settings.LIMITS)


def may_create_games(user: Reader) -> bool:
    return isinstance(user, User) and (user.is_superuser or user.edited_games.exists())


def check_slug(slug: str) -> None:
    """Raise InputError unless a new game can have this slug."""
    if rules.parse_game(_heading(slug, "New")).slug != slug:
        raise InputError(Problem("bad_slug", {"name": slug}, slug.strip()))
    if Game.objects.filter(slug=slug).exists():
        raise InputError(Problem("slug_taken", {"name": slug}))


def create_game(
    blueprint: Blueprint,
    editor: User | None = None,
    progress: Progress | None = None,
) -> tuple[Game, Plan]:
    definition, options = blueprint.definition(), blueprint.options()
    with transaction.atomic():
        game, created = Game.objects.get_or_create(
            slug=definition.slug, defaults={"private": blueprint.private}
        )
        if not created:
            raise InputError(Problem("slug_taken", {"name": definition.slug}))
        with editing(game) as edit:
            write_definition(edit, definition, blueprint.tables())
            if options.columns:
                edit.put(game, import_choices={"columns": dict(options.columns)})
        plan = import_cards(game, [blueprint.sheet.source], options, progress=progress)
        if plan.errors:
            raise InputError(plan.errors)
        if not plan.added:
            raise InputError([*plan.notices, Problem("no_cards", file=blueprint.sheet.source.name)])
        if editor:
            game.editors.add(editor)
    return game, plan


def _heading(slug: str, name: str) -> dict[str, Any]:
    return {"format_version": FORMAT_VERSION, "slug": slug, "name": name}
