import time
from argparse import ArgumentParser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.db import Error as DatabaseFault
from django.db import close_old_connections
from django.utils.translation import gettext as _
from tqdm import tqdm

from cardbase.catalogue.access import game_for_command
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.core.faults import fault_of
from cardbase.core.problems import describe_problem
from cardbase.management.arguments import add_encoding_argument, add_id_arguments, read_bundle
from cardbase.management.base import SiteCommand
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.workshop.imports.choices import recall
from cardbase.workshop.imports.flags import (
    describe_remembered,
    not_overruled,
    read_flags,
    with_remembered,
)
from cardbase.workshop.imports.importing import import_cards
from cardbase.workshop.imports.previews import Preview, SheetImport
from cardbase.workshop.imports.reports import (
    describe_additions,
    describe_choices,
    describe_pictures,
    describe_plan,
    describe_reshaping,
    preview_as_json,
)
from cardbase.workshop.imports.watching import saves
from rules import InputError, Problem


class Command(SiteCommand):
    help = "Add and update a game's cards from sheets, all or nothing. No card is removed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument(
            "files", metavar="SOURCE", nargs="+", help=_("a sheet, a folder or a zip")
        )
        for flag, shape, text in (
            ("--map", "COLUMN=FIELD", _("read a column as this field; a blank field skips it")),
            ("--set", "FIELD=VALUE", _("give every row this value")),
            (
                "--map-term",
                "FIELD:TERM=TERM",
                _("use the second term where the sheet has the first"),
            ),
            ("--block", "EDITION=BLOCK", _("put an edition of the sheet in this block")),
            ("--apart", "NAME", _("keep this spelling of a name as a card of its own")),
            ("--rename", "OLD=NEW", _("take the row with the new name as that card, renamed")),
            ("--same", "NAME", _("take this row as the known card, however much it differs")),
            ("--distinct", "NAME", _("take this row as another card, where that is in doubt")),
            (
                "--erase",
                "FIELD",
                _("erase this field from the cards whose sheet has no column for it"),
            ),
        ):
            parser.add_argument(flag, metavar=shape, action="append", default=[], help=text)
        parser.add_argument("--tab", help=_("read only this tab of a workbook"))
        for flag, text in (
            ("--extend", _("add the sheets' new columns, terms and symbols to the game")),
            ("--watch", _("import again whenever a source is saved")),
            ("--ignore-remembered", _("do not use the choices that the game remembers")),
            ("--plain", _("take one row as the header, and every row below it as a card")),
            ("--sort-tags", _("turn tags that are types, colours, rarities or tribes into those")),
            ("--retire-absent", _("retire the cards that the sheets do not have")),
            ("--replace-printings", _("take a card's other printings out of the box")),
            ("--hide-samples", _("retire the sample cards that the sheets do not have")),
            ("--add-only", _("add cards and printings, and only list other differences")),
            ("--dry-run", _("say what would change, and change nothing")),
            ("--skip-bad-rows", _("import the sound rows, and list the others")),
            ("--json", _("write the result as JSON")),
        ):
            parser.add_argument(flag, action="store_true", help=text)
        add_id_arguments(parser)
        add_encoding_argument(parser)

    def run(self, **options: Any) -> None:
        flags = read_flags(options)
        if options["watch"]:
            with suppress(KeyboardInterrupt):
                self._watch(flags, options)
        else:
            self._import(flags, options)

    def _watch(self, flags: ImportOptions, options: dict[str, Any]) -> None:
        # What no saving of a sheet can mend stops the command at once.
        game_for_command(options["game"])
        for path in options["files"]:
            if path == "-":
                raise InputError(Problem("cannot_watch_input"))
            Path(path).stat()
        for _save in saves(options["files"]):
            try:
                self._import(flags, options)
            except InputError as error:
                self.stderr.write("\n".join(map(describe_problem, error.problems)))
            except BrokenPipeError:
                raise
            except (OSError, DatabaseFault) as error:
                fault = fault_of(error)
                self.stderr.write(describe_problem(fault) if fault else str(error))
                close_old_connections()
            self.stdout.flush()
            line = _("%(time)s Waiting for the next save. Ctrl-C stops.")
            self.stderr.write(line % {"time": time.strftime("%H:%M:%S")}, style_func=str)

    def _import(self, flags: ImportOptions, options: dict[str, Any]) -> None:
        game = game_for_command(options["game"])
        bundle = read_bundle(options["files"], options["encoding"], options["tab"])
        definition = editor_snapshot_of(game).game
        kept = recall({} if options["ignore_remembered"] else game.import_choices, definition)
        kept = not_overruled(kept, flags, definition)
        chosen = with_remembered(flags, kept, definition)
        reading = replace(kept, plain=True, headerless=False) if options["plain"] else kept
        given = SheetImport(reading.reading(bundle), chosen, kept.columns, options["extend"])
        shape = "{percentage:3.0f}%|{bar}| {elapsed}"
        with tqdm(
            total=100, bar_format=shape, leave=False, disable=not self.stderr.isatty()
        ) as bar:

            def advance(done: int, total: int) -> None:
                bar.update(100 * done // total - bar.n)

            preview = import_cards(game, given, dry_run=options["dry_run"], progress=advance)
        plan, saved = preview.plan, not preview.plan.errors and not options["dry_run"]
        used = list(describe_remembered(kept, preview))
        if options["json"]:
            self.write_json(preview_as_json(preview, applied=saved) | {"remembered": used})
        else:
            if used:
                line = _("Remembered choices, which --ignore-remembered leaves out: %(choices)s.")
                self.stderr.write(line % {"choices": "; ".join(used)}, style_func=str)
            self._report(preview, chosen, dry_run=options["dry_run"])
        if plan.errors:
            raise InputError(plan.errors)

    def _report(self, preview: Preview, chosen: ImportOptions, *, dry_run: bool) -> None:
        plan = preview.plan
        lines = [] if plan.errors and preview.taken else list(describe_additions(preview))
        if not plan.errors:
            self.write_notices(plan.notices)
            lines += [*describe_choices(plan, chosen), *describe_pictures(preview)]
            lines += describe_reshaping(t for t in preview.tables if t.file in plan.headers)
            if preview.side_tables:
                lines.append(
                    _("To import a table that was left out, use --tab or name its file alone.")
                )
            lines += describe_plan(plan)
            if dry_run:
                lines.append(_("This was a dry run: nothing was saved."))
        for line in lines:
            self.stdout.write(line)
