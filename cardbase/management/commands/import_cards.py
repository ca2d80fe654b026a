from argparse import ArgumentParser
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from tqdm import tqdm

from cardbase.catalogue.access import game_for_command
from cardbase.management.arguments import add_encoding_argument, add_id_arguments, read_source
from cardbase.management.base import SiteCommand
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.workshop.imports.importing import import_cards
from cardbase.workshop.imports.reports import describe_choices, describe_plan, plan_as_json
from rules import InputError, Problem


class Command(SiteCommand):
    help = "Add and update a game's cards from sheets, all or nothing. No card is removed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("files", metavar="FILE", nargs="+")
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
        ):
            parser.add_argument(flag, metavar=shape, action="append", default=[], help=text)
        parser.add_argument("--tab", help=_("read only this tab of a workbook"))
        for flag, text in (
            ("--sort-tags", _("turn tags that are types, colours, rarities or tribes into those")),
            ("--retire-absent", _("retire the cards that the sheets do not have")),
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
        game = game_for_command(options["game"])
        sources = [read_source(path, options["encoding"]) for path in options["files"]]
        sources = [replace(source, tab=options["tab"]) for source in sources]
        chosen = _import_options(options)
        shape = "{percentage:3.0f}%|{bar}| {elapsed}"
        with tqdm(
            total=100, bar_format=shape, leave=False, disable=not self.stderr.isatty()
        ) as bar:

            def advance(done: int, total: int) -> None:
                bar.update(100 * done // total - bar.n)

            plan = import_cards(game, sources, chosen, dry_run=options["dry_run"], progress=advance)
        if options["json"]:
            self.write_json(plan_as_json(plan, applied=not plan.errors and not options["dry_run"]))
        if plan.errors:
            raise InputError(plan.errors)
        if not options["json"]:
            self.write_notices(plan.notices)
            self.stdout.write("\n".join([*describe_choices(plan, chosen), *describe_plan(plan)]))
            if options["dry_run"]:
                self.stdout.write(_("This was a dry run: nothing was saved."))


def _import_options(options: dict[str, Any]) -> ImportOptions:
    return ImportOptions(
        # A header or a value may hold an equals sign, and a field's name never does.
        columns=_pairs([text.rpartition("=") for text in options["map"]], "COLUMN=FIELD"),
        constants=_pairs([text.partition("=") for text in options["set"]], "FIELD=VALUE"),
        terms=_terms(options["map_term"]),
        blocks=_pairs([text.partition("=") for text in options["block"]], "EDITION=BLOCK"),
        apart=tuple(options["apart"]),
        sort_tags=options["sort_tags"],
        retire_absent=options["retire_absent"],
        hide_samples=options["hide_samples"],
        add_only=options["add_only"],
        skip_bad_rows=options["skip_bad_rows"],
        allow_renames=options["allow_renames"],
        ignore_ids=options["ignore_ids"],
    )


def _terms(texts: list[str]) -> dict[str, dict[str, str]]:
    terms: dict[str, dict[str, str]] = {}
    for text in texts:
        field, _colon, pair = text.partition(":")
        old, sign, new = pair.partition("=")
        if not (field.strip() and old.strip() and sign):
            raise InputError(Problem("bad_pair", {"name": text, "shape": "FIELD:TERM=TERM"}))
        terms.setdefault(field.strip(), {})[old.strip()] = new.strip()
    return terms


def _pairs(partitions: list[tuple[str, str, str]], shape: str) -> dict[str, str]:
    for parts in partitions:
        if not parts[0].strip() or not parts[1]:
            raise InputError(Problem("bad_pair", {"name": "".join(parts), "shape": shape}))
    return {left.strip(): right.strip() for left, _sign, right in partitions}
