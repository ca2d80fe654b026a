from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from cardbase.catalogue.access import game_for_command
from cardbase.management.arguments import add_encoding_argument, read_source
from cardbase.management.base import SiteCommand
from cardbase.workshop.imports.importing import import_banlists


class Command(SiteCommand):
    help = "Add dated ban lists from a sheet with the columns format, from, card and max."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("file", metavar="FILE")
        add_encoding_argument(parser)

    def run(self, **options: Any) -> None:
        game = game_for_command(options["game"])
        lists, notices = import_banlists(game, read_source(options["file"], options["encoding"]))
        self.write_notices(notices)
        for banlist in lists:
            values = {"format": banlist.format, "date": banlist.since, "count": len(banlist.limits)}
            self.stdout.write(_("%(format)s from %(date)s: %(count)s listed.") % values)
        if not lists:
            self.stdout.write(_("The sheet holds no lists."))
