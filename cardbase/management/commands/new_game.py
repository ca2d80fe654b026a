from argparse import ArgumentParser, BooleanOptionalAction
from dataclasses import replace
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from cardbase.core.collector import growing
from cardbase.management.arguments import add_encoding_argument, read_bundle
from cardbase.management.base import SiteCommand
from cardbase.printing.layout.starters import STARTERS
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.proposals.corrections import Corrections, corrected_columns
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.workshop.imports.reports import describe_counts, plan_as_json
from cardbase.workshop.new_game.creating import Blueprint, check_slug, create_game
from cardbase.workshop.new_game.reports import blueprint_as_json, describe_blueprint
from rules import InputError, Problem
from rules.definition.vocabulary import label_for


class Command(SiteCommand):
    help = "Make a game from sheets of cards, with fields proposed from their columns."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("sources", metavar="SOURCE", nargs="+")
        for flag, shape, text in (
            ("--tab", "NAME", _("read the cards from this tab or file")),
            ("--map", "COLUMN=FIELD", _("read a column as this field; a blank field skips it")),
            ("--kind", "COLUMN=KIND", _("read a column as number, text, terms or flag")),
            ("--show", "COLUMN=WHERE", _("where a column shows: face, off or private")),
            ("--printing", "COLUMN", _("let this column differ between a card's printings")),
            ("--identity", "FIELD", _("tell cards of one name apart by this field")),
        ):
            parser.add_argument(flag, metavar=shape, action="append", default=[], help=text)
        parser.add_argument("--name", help=_("the game's name"))
        parser.add_argument("--layout", choices=STARTERS, help=_("the layout to start from"))
        parser.add_argument(
            "--header", action=BooleanOptionalAction, help=_("whether the sheets have a header")
        )
        parser.add_argument(
            "--lists",
            action=BooleanOptionalAction,
            help=_("whether each column is a list of cards"),
        )
        parser.add_argument(
            "--markup",
            choices=("markdown", "html", "none"),
            help=_("how the cells mark bold and italic"),
        )
        for flag, text in (
            ("--plain", _("take one row as the header, and every row below it as a card")),
            ("--private", _("let only its editors and playtesters see the game")),
            ("--dry-run", _("say what would change, and change nothing")),
            ("--skip-bad-rows", _("import the sound rows, and list the others")),
            ("--json", _("write the result as JSON")),
        ):
            parser.add_argument(flag, action="store_true", help=text)
        add_encoding_argument(parser)

    @growing()
    def run(self, **options: Any) -> None:
        check_slug(options["slug"])
        try:
            blueprint = _blueprint(options)
            plan = blueprint.rehearse() if options["dry_run"] else create_game(blueprint)[1]
            if plan.errors:
                raise InputError(plan.errors)
        except InputError as error:
            if options["json"]:
                self.write_json(plan_as_json(Plan(errors=list(error.problems)), applied=False))
            raise
        if options["json"]:
            result = plan_as_json(plan, applied=not options["dry_run"])
            self.write_json(result | blueprint_as_json(blueprint, plan))
            return
        self.write_notices(plan.notices)
        self.stdout.write("\n".join([*describe_blueprint(blueprint, plan), describe_counts(plan)]))
        if options["dry_run"]:
            self.stdout.write(_("This was a dry run: nothing was saved."))
        else:
            self.stdout.write(_("The game is at /games/%(slug)s/.") % {"slug": blueprint.slug})


def _blueprint(options: dict[str, Any]) -> Blueprint:
    bundle = read_bundle(options["sources"], options["encoding"])
    sheets = [replace(s, header=options["header"], plain=options["plain"]) for s in bundle.sheets]
    sheet = Sheet(replace(bundle, sheets=sheets), settings.LIMITS, options["tab"], options["lists"])
    said = Corrections(
        fields=_by_column(options["map"], "COLUMN=FIELD"),
        kinds=_by_column(options["kind"], "COLUMN=KIND"),
        shown=_by_column(options["show"], "COLUMN=WHERE"),
        on_printing=options["printing"],
        identity=[name.strip() for each in options["identity"] for name in each.split(",")],
    )
    return Blueprint(
        options["slug"],
        options["name"] or label_for(options["slug"]),
        sheet,
        corrected_columns(sheet, said),
        private=options["private"],
        skip_bad_rows=options["skip_bad_rows"],
        markup="" if options["markup"] == "none" else options["markup"],
        layout=options["layout"] or "",
    )


def _by_column(texts: list[str], shape: str) -> dict[str, str]:
    # A header may hold an equals sign, and what follows it never does.
    pairs = [text.rpartition("=") for text in texts]
    for parts in pairs:
        if not parts[0].strip():
            raise InputError(Problem("bad_pair", {"name": "".join(parts), "shape": shape}))
    return {header.strip(): value.strip() for header, _sign, value in pairs}
