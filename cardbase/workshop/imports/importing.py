"""Importing card sheets and ban lists into a game."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from django.conf import settings

import rules
from cardbase.catalogue.models import BanList, BanListEntry, Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.core.collector import growing
from cardbase.spreadsheets.banlists import read_banlists
from cardbase.spreadsheets.planning.options import ImportOptions, Progress
from cardbase.spreadsheets.planning.planner import plan_import
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.editing import Edit, editing
from cardbase.workshop.imports.applying import apply_plan
from cardbase.workshop.imports.previews import Preview, SheetImport, preview_import
from cardbase.workshop.imports.storing import store_preview
from cardbase.workshop.reviewing import ChangedMeanwhileError


@growing()
def import_cards(
    game: Game, given: SheetImport, *, dry_run: bool = False, progress: Progress | None = None
) -> Preview:
    """Plan the import, and apply it unless the plan has errors.

    Planning takes no lock, so it starts again if somebody changed the game meanwhile.
    """
    while True:
        game.refresh_from_db()
        preview = preview_import(game, editor_snapshot_of(game), given, progress)
        with suppress(ChangedMeanwhileError):
            if preview.changes_anything and not preview.plan.errors and not dry_run:
                store_preview(game, preview)
            if progress:
                progress(100, 100)
            return preview


def import_banlists(game: Game, source: Source) -> tuple[list[rules.BanList], list[rules.Problem]]:
    lists, notices = read_banlists(editor_snapshot_of(game).pool, source, settings.LIMITS)
    with editing(game) as edit:
        for banlist in lists:
            store_banlist(edit, banlist)
    return lists, notices


def add_cards(edit: Edit, sources: Iterable[Source], options: ImportOptions) -> Plan:
    """Import sheets as they are, within a larger change."""
    options = replace(options, pictures=set(edit.game.files.values_list("path", flat=True)))
    plan = plan_import(edit.read_pool(), sources, options, settings.LIMITS)
    if plan.changes_anything and not plan.errors:
        apply_plan(edit.game, plan)
        edit.changed = True
    return plan


def add_banlists(edit: Edit, source: Source) -> tuple[list[rules.BanList], list[rules.Problem]]:
    """Each of the sheet's lists replaces any list of the same format and date."""
    lists, notices = read_banlists(edit.read_pool(), source, settings.LIMITS)
    for banlist in lists:
        store_banlist(edit, banlist)
    return lists, notices


def store_banlist(edit: Edit, banlist: rules.BanList) -> None:
    row, new = BanList.objects.get_or_create(
        game=edit.game, format=banlist.format, since=banlist.since
    )
    if new or sorted(row.entries.values_list("name", "max")) != sorted(banlist.limits.items()):
        row.entries.all().delete()
        BanListEntry.objects.bulk_create(
            BanListEntry(banlist=row, name=name, max=most) for name, most in banlist.limits.items()
        )
        edit.changed = True
