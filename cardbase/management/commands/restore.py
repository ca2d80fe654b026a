from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.utils.translation import gettext as _

from cardbase.backups.restoring import restore_backup
from cardbase.core import environment
from cardbase.hosting.startup import prepare_site, startup_lock
from cardbase.management.base import SiteCommand
from rules import Problem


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
        key_file = settings.DATA_DIR / "secret-key"
        if environment.text("CARDBASE_SECRET_KEY") not in ("", key_file.read_text("utf-8")):
            self.write_notices([Problem("other_secret_key", {"path": key_file})])
        self.stdout.write(_("Restored %(file)s.") % {"file": options["file"]})
