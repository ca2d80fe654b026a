from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from cardbase.management.arguments import add_id_arguments
from cardbase.management.base import SiteCommand
from cardbase.workshop.folders.loading import load_game
from cardbase.workshop.imports.reports import describe_plan


class Command(SiteCommand):
    help = "Add a game from its folder or zip, or update it in place."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", metavar="PATH", type=Path)
        add_id_arguments(parser)

    def run(self, **options: Any) -> None:
        loaded = load_game(
            options["path"],
            allow_renames=options["allow_renames"],
            ignore_ids=options["ignore_ids"],
        )
        self.write_notices(loaded.notices)
        self.stdout.write("\n".join(describe_plan(loaded.cards)))
        if loaded.created:
            line = _("Added %(name)s (%(slug)s).")
        elif loaded.changed:
            line = _("Updated %(name)s (%(slug)s).")
        else:
            line = _("%(name)s (%(slug)s) is already up to date.")
        self.stdout.write(line % {"name": loaded.game.name, "slug": loaded.game.slug})
