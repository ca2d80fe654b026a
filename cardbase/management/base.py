"""What all of our commands share: a site that is ready, exit statuses, and plain errors."""

import json
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseFault
from django.utils.translation import gettext as _

from cardbase.catalogue.access import game_for_command
from cardbase.catalogue.snapshots import Snapshot, editor_snapshot_of
from cardbase.cli import UNUSABLE
from cardbase.core.faults import fault_of
from cardbase.core.problems import describe_problem
from cardbase.core.stores.base import BucketError
from cardbase.hosting.startup import prepare_site
from rules import InputError, Problem

ANSWER_IS_NO = 1


class SiteCommand(BaseCommand):
    """Subclasses write `run`, and raise InputError for input that they cannot use."""

    # The checks import every view, which would double the time that a command takes to start.
    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def prepare(self) -> None:
        prepare_site()

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.prepare()
            self.run(**options)
        except InputError as error:
            message = "\n".join(map(describe_problem, error.problems))
            raise CommandError(message, returncode=UNUSABLE) from None
        except BrokenPipeError:
            raise
        except (OSError, DatabaseFault, BucketError) as error:
            if fault := fault_of(error):
                message = describe_problem(fault)
            elif isinstance(error, OSError):
                message = ": ".join(
                    map(str, filter(None, (error.filename, error.strerror or error)))
                )
            else:
                raise
            raise CommandError(message, returncode=UNUSABLE) from None

    def snapshot(self, slug: str) -> Snapshot:
        return editor_snapshot_of(game_for_command(slug))

    def write_json(self, data: object) -> None:
        self.stdout.write(json.dumps(data, ensure_ascii=False))

    def write_notices(self, notices: Iterable[Problem]) -> None:
        """Notices go to standard error, which leaves standard output to the result."""
        for notice in notices:
            line = _("Note: %(notice)s") % {"notice": describe_problem(notice)}
            self.stderr.write(line, style_func=str)

    def answer_no(self) -> NoReturn:
        sys.exit(ANSWER_IS_NO)


def read_input(path: str, limit: int) -> bytes:
    """A file's bytes, or those of standard input for `-`."""
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(Problem("cannot_read", {"cause": error.strerror}, file=path)) from None
    if len(data) > limit:
        raise InputError(Problem("file_too_large", {"limit": limit}, file=path))
    return data
