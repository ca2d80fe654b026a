from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from cardbase.backups.writing import write_backup
from cardbase.management.base import SiteCommand


class Command(SiteCommand):
    help = "Write the database and the uploads to one archive. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--no-temporary", action="store_true", help="leave out pending imports and prints"
        )

    def run(self, **options: Any) -> None:
        self.write_notices(write_backup(options["file"], temporary=not options["no_temporary"]))
        self.stdout.write(_("Wrote %(file)s.") % {"file": options["file"]})
