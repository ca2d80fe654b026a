from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

import rules
from cardbase.management.arguments import add_encoding_argument, read_source
from cardbase.management.base import SiteCommand
from cardbase.spreadsheets.proposals.columns import KNOWN_FIELDS, Sheet, propose
from cardbase.workshop.imports.reports import describe_counts
from cardbase.workshop.new_game.creating import Blueprint, check_slug, create_game
from rules.definition.vocabulary import label_for


class Command(SiteCommand):
    help = "Make a game from a sheet of cards, with fields proposed from its columns."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG")
        parser.add_argument("file", metavar="FILE")
        parser.add_argument(
            "--skip-bad-rows",
            action="store_true",
            help=_("import the sound rows, and list the others"),
        )
        add_encoding_argument(parser)

    def run(self, **options: Any) -> None:
        slug = options["slug"]
        check_slug(slug)
        sheet = Sheet(read_source(options["file"], options["encoding"]), settings.LIMITS)
        blueprint = Blueprint(
            slug, label_for(slug), sheet, propose(sheet), skip_bad_rows=options["skip_bad_rows"]
        )
        self.stdout.write("\n".join(_describe(blueprint)))
        game, plan = create_game(blueprint)
        self.write_notices(plan.notices)
        self.stdout.write(describe_counts(plan))
        self.stdout.write(_("The game is at /games/%(slug)s/.") % {"slug": game.slug})


def _describe(blueprint: Blueprint) -> Iterator[str]:
    game = blueprint.definition()
    fields = {**KNOWN_FIELDS, **game.fields}
    for header, names in blueprint.schema.fields.items():
        uses = [f"{n} ({'; '.join(_details(fields[n]))})" for n in names.split("/") if n]
        yield f"{header}: {', '.join(uses) or _('skipped')}"
    yield _("Cards are told apart by: %(fields)s.") % {"fields": ", ".join(game.identity)}
    if colors := [f"{color.name} {color.hex}".strip() for color in game.terms["color"]]:
        yield _("Colours: %(names)s.") % {"names": ", ".join(colors)}


def _details(field: rules.Field) -> Iterator[str]:
    yield field.kind.value
    if field.symbols:
        yield _("symbols %(symbols)s") % {"symbols": " ".join(field.symbols)}
    if field.separator:
        yield _("split on “%(mark)s”") % {"mark": field.separator}
    if field.case_sensitive:
        yield _("case matters")
