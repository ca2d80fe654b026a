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

    def run(self, **options: Any) -> None:
        self.write_notices(write_backup(options["file"]))
        self.stdout.write(_("Wrote %(file)s.") % {"file": options["file"]})
