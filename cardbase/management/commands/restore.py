from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from cardbase.backups.restoring import restore_backup
from cardbase.hosting.startup import prepare_site, startup_lock
from cardbase.management.base import SiteCommand


class Command(SiteCommand):
    help = "Verify a backup and restore it, to SQLite or to PostgreSQL. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--force", action="store_true", help="replace a site that is there")

    def prepare(self) -> None:
        """Setting up would make the very site that a restore refuses to overwrite."""

    def run(self, **options: Any) -> None:
        with startup_lock():
            kept = restore_backup(options["file"], overwrite=options["force"])
        prepare_site()
        if kept:
            self.stdout.write(_("The site that was here is kept in %(file)s.") % {"file": kept})
        self.stdout.write(_("Restored %(file)s.") % {"file": options["file"]})
