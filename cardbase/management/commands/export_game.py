from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from cardbase.catalogue.access import game_for_command
from cardbase.management.base import SiteCommand
from cardbase.workshop.folders.exporting import export_game


class Command(SiteCommand):
    help = "Write a game as a folder, or as a .zip of one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", metavar="GAME")
        parser.add_argument("path", metavar="PATH", type=Path)

    def run(self, **options: Any) -> None:
        self.write_notices(export_game(game_for_command(options["game"]), options["path"]))
        self.stdout.write(_("Wrote %(file)s.") % {"file": options["path"]})
