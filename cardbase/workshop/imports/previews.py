"""All that an import would do to a game, worked out in memory, so that no writer has to wait."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from django.conf import settings

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.snapshots.definitions import definition_tables
from cardbase.catalogue.snapshots.soundness import check_layout
from cardbase.core.collector import growing
from cardbase.spreadsheets.card_rows.card_tables import card_tables, chosen_tables
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.later_sheets.additions import (
    Addition,
    extended_game,
    extended_pool,
    new_values,
)
from cardbase.spreadsheets.later_sheets.first_cells import first_kinds
from cardbase.spreadsheets.later_sheets.given_names import GivenNames
from cardbase.spreadsheets.later_sheets.new_columns import mappings_for, new_columns
from cardbase.spreadsheets.later_sheets.new_titles import new_titles
from cardbase.spreadsheets.later_sheets.outgrown_terms import outgrown_terms
from cardbase.spreadsheets.later_sheets.reading import read_for
from cardbase.spreadsheets.later_sheets.renamed_columns import moved_columns, renamed_names
from cardbase.spreadsheets.later_sheets.rival_columns import number_rivals, ousted_columns
from cardbase.spreadsheets.later_sheets.side_tables import side_tables
from cardbase.spreadsheets.later_sheets.unread_tables import UnreadTables
from cardbase.spreadsheets.planning.options import ImportOptions, Progress
from cardbase.spreadsheets.planning.planner import plan_tables
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.proposals.repeated_tables import left_out_notice, overlap_notices
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Table, table_name
from cardbase.workshop.imports.pictures import SLOTS, Pictures, find_pictures, new_pictures
from rules import CardPool, InputError, Problem
from rules.folding import fold

YES, NO = "yes", "no"


@dataclass(frozen=True)
class SheetImport:
    """Sheets, and what somebody chose for them."""

    bundle: Bundle
    options: ImportOptions
    optional_columns: Collection[str] = ()  # Mapped headers that the sheets need not have.
    extend: bool = False  # Whether the additions without an answer are taken.
    # By an addition's key: YES, NO, or a column's place.
    answers: Mapping[str, str] = field(default_factory=dict)
    wanted_tables: Collection[str] = ()  # Those to read although they seem to hold no cards.

    def insists_on(self, header: str) -> bool:
        """Whether a flag of this very run maps the column, and no remembered choice."""
        flagged = self.options.columns.keys() - self.optional_columns
        return fold(header) in map(fold, flagged)

    def taken(self, offered: Sequence[Addition]) -> list[Addition]:
        answers = (
            self.answers.get(each.key, YES if self.extend or each.is_presumed else NO)
            for each in offered
        )
        return [
            each.placed(answer)
            for each, answer in zip(offered, answers, strict=True)
            if answer != NO
        ]


@dataclass
class Preview:
    revision: str  # Of the game that it was planned against.
    pool: CardPool  # With the additions that are taken.
    plan: Plan = field(default_factory=Plan)
    bundle: Bundle = field(default_factory=lambda: Bundle([]))
    tables: list[Table] = field(default_factory=list)
    side_tables: list[str] = field(default_factory=list)  # Names, whether wanted or not.
    offered: list[Addition] = field(default_factory=list)
    taken: list[Addition] = field(default_factory=list)
    definition: dict[str, Any] = field(default_factory=dict)  # The game file's tables, before.
    mapped: dict[str, str] = field(default_factory=dict)  # For new, renamed and declined columns.
    pictures: Pictures = field(default_factory=Pictures)  # Those that the game may lack.

    @property
    def changes_anything(self) -> bool:
        return self.plan.changes_anything or bool(self.taken or self.pictures.paths)


@growing()
def preview_import(
    game: Game, snapshot: Snapshot, given: SheetImport, progress: Progress | None = None
) -> Preview:
    """Mistakes in the files go into the plan. Only a mistake in the options raises InputError."""
    pool, bundle = snapshot.pool, given.bundle
    tables, unreadable = read_for(pool, bundle.sheets, given.options, settings.LIMITS)
    preview = Preview(snapshot.revision, pool, bundle=bundle, tables=tables)
    preview.definition = definition_tables(game)
    options = _without_absent_columns(given, tables)
    names = renamed_names(pool, tables, options)
    ousted = ousted_columns(pool, tables, options)
    number_rivals(pool, tables, replace(options, columns={**options.columns, **names, **ousted}))
    options = _without_absent_columns(given, tables)  # A choice may be for a numbered header.
    options = replace(options, columns={**options.columns, **names, **ousted})
    unread = UnreadTables(pool, tables, options)
    named = {each.name: "name" for each in _offer(unread.name_columns(), given, preview, pool)}
    options = replace(options, columns={**options.columns, **named})
    options, left_out = _without_side_tables(preview, given, options)
    options = _with_given_names(preview, given, options)
    options = _with_new_titles(preview, given, options)
    if moved := moved_columns(pool, tables, options):
        # No row is planned, but the preview must show which field each column would fill.
        card_tables(pool, tables, ColumnMatcher(pool.game, options), options, read := Plan())
        preview.plan = Plan(errors=unreadable + moved, headers=read.headers, columns=read.columns)
        return preview

    # Columns come first, since their cells may bring new terms.
    columns = _offer(new_columns(pool, tables, options), given, preview, pool)
    added = mappings_for(columns, pool.game, preview.pool.game, tables, options)
    # A column that was turned down is not offered again.
    asked = (each for each in preview.offered if each.kind == "column")
    declined = {each.name: "" for each in asked if given.answers.get(each.key) == NO}
    preview.mapped |= names | named | added | declined
    options = replace(options, columns={**options.columns, **preview.mapped})
    kinds = [
        *first_kinds(preview.pool, tables, options),
        *outgrown_terms(preview.pool, tables, options),
    ]
    _offer([each for each in kinds if _bears(game, preview, each)], given, preview, pool)
    pictures = find_pictures(bundle, _picture_cells(preview, options))
    preview.pictures = new_pictures(bundle, pictures, snapshot, add_only=options.add_only)
    options = replace(options, pictures={*snapshot.files, *pictures.paths})

    def make_plan() -> Plan:
        taken = (Problem("taken_as_names", {"name": header}) for header in names)
        notices = [*bundle.notices, *taken, *left_out, *unread.notices(), *pictures.notices]
        start = Plan(errors=list(unreadable), notices=notices)
        return plan_tables(preview.pool, tables, options, progress, start)

    preview.plan = make_plan()
    values = new_values(preview.pool.game, preview.plan, partial(_bears, game, preview))
    if _offer(values, given, preview, pool):
        preview.plan = make_plan()
    return preview


def _offer(
    additions: list[Addition], given: SheetImport, preview: Preview, stored: CardPool
) -> list[Addition]:
    """Put these additions in the preview, and give those that are taken."""
    preview.offered += additions
    if taken := given.taken(additions):
        preview.taken += taken
        preview.pool = extended_pool(stored, preview.definition, preview.taken)
    return taken


def _with_given_names(
    preview: Preview, given: SheetImport, options: ImportOptions
) -> ImportOptions:
    """Cards that went by their text take the names of a new column, or that column is skipped."""
    stored = preview.pool
    found = GivenNames(stored, preview.tables, options)
    offered = found.additions()
    taken = {each.name: "name" for each in _offer(offered, given, preview, stored)}
    preview.mapped |= taken
    waiting = [h for each in offered if (h := each.name) not in taken and found.can_wait(h)]
    skipped = [header for header in waiting if not given.insists_on(header)]
    for header, naming in found.namings.items():
        options = options if header in waiting else naming.added_to(options)
    return replace(options, columns={**options.columns, **taken, **dict.fromkeys(skipped, "")})


def _with_new_titles(preview: Preview, given: SheetImport, options: ImportOptions) -> ImportOptions:
    """Cards that went by an id or a figure take their names. Unanswered, that column waits."""
    if not (found := new_titles(preview.pool, preview.tables, options)):
        return options
    header, old = found.addition.name, found.addition.old_label
    if _offer([found.addition], given, preview, preview.pool):
        preview.mapped |= {header: "name", old: found.old_field}
        # The stored game lacks the old column's field, so that is mapped with the new columns.
        columns = {**options.columns, header: "name", old: ""}
        return found.naming.added_to(replace(options, columns=columns))
    if given.insists_on(header) or found.addition.key in given.answers:
        return options
    return replace(options, columns={**options.columns, header: ""})


def _without_side_tables(
    preview: Preview, given: SheetImport, options: ImportOptions
) -> tuple[ImportOptions, list[Problem]]:
    found, repeats = side_tables(preview.pool, preview.tables, options)
    preview.side_tables = list(map(table_name, found))
    unwanted = [table for table in found if table_name(table) not in given.wanted_tables]
    notices = [*(left_out_notice(table, repeats) for table in unwanted), *overlap_notices(repeats)]
    skipped = [*options.skipped_tables, *map(table_name, unwanted)]
    return replace(options, skipped_tables=skipped), notices


def _without_absent_columns(given: SheetImport, tables: Sequence[Table]) -> ImportOptions:
    headers = {fold(header) for table in tables for header in table.header}
    columns = {
        header: name
        for header, name in given.options.columns.items()
        if fold(header) in headers or header not in given.optional_columns
    }
    return replace(given.options, columns=columns)


def _picture_cells(preview: Preview, options: ImportOptions) -> list[str]:
    matcher = ColumnMatcher(preview.pool.game, options)
    cells = [text for name, text in matcher.constants.items() if name in SLOTS]
    for table in chosen_tables(preview.tables, options):
        with suppress(InputError):  # The plan reports a table without names.
            places = matcher.match(table).places
            cells += [
                row[places[slot]] for slot in SLOTS if slot in places for _, row in table.rows
            ]
    return cells


def _bears(game: Game, preview: Preview, addition: Addition) -> bool:
    """Whether the game's rules and layout can still be read with this addition."""
    try:
        additions = [*preview.taken, addition]
        extended = extended_game(preview.pool, preview.definition, additions)
        if game.layout:
            check_layout(game, extended)
    except InputError:
        return False
    return True
