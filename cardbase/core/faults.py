"""Telling a fault of the disk, the bucket or the database from a mistake in the code."""

import errno
import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import connections
from django.utils import translation

from cardbase.core.problems import describe_problem
from cardbase.core.stores.base import BucketError
from rules import Problem

_ERRNO_CODES = {
    errno.ENOSPC: "disk_full",
    errno.EDQUOT: "disk_full",
    errno.EFBIG: "disk_full",
    errno.EROFS: "disk_read_only",
    errno.EACCES: "disk_read_only",
}
# By the start of SQLite's name for an error, or of PostgreSQL's SQLSTATE.
_DATABASE_CODES = {
    ("SQLITE_FULL", "SQLITE_IOERR", "53100"): "disk_full",
    ("SQLITE_READONLY", "SQLITE_CANTOPEN", "25006"): "disk_read_only",
    ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX"): "database_damaged",
    ("SQLITE_BUSY", "SQLITE_LOCKED", "40", "55P03"): "database_busy",
    ("08", "53", "57"): "database_away",
}

_logger = logging.getLogger(__name__)


def fault_of(error: BaseException | None) -> Problem | None:
    """The fault as the site's owner should hear of it, or None if the error is not one."""
    code, cause = None, str(error).strip().partition("\n")[0]
    if isinstance(error, OSError):
        code = _ERRNO_CODES.get(error.errno or 0)
    elif isinstance(error, BucketError):
        code = "bucket_away"
    elif isinstance(error, DatabaseFault):
        code = _database_code(error.__cause__)
    return Problem(code, {"cause": cause, "folder": settings.DATA_DIR}) if code else None


def report_fault(fault: Problem, during: str) -> Problem:
    """Log it, and give what a visitor may be told, which names no path and no server."""
    with translation.override(settings.LANGUAGE_CODE):
        _logger.error("%s: %s", during, describe_problem(fault))
    if fault.code == "bucket_away":
        return Problem("files_unavailable")
    return Problem("cannot_store" if fault.code.startswith("disk") else "unavailable")


@contextmanager
def outlasting_faults() -> Iterator[None]:
    """For a thread that tries again in a moment, and then needs a new connection."""
    try:
        yield
    except (OSError, DatabaseFault):
        connections.close_all()


def _database_code(cause: BaseException | None) -> str | None:
    given = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    if given:
        return next((c for starts, c in _DATABASE_CODES.items() if given.startswith(starts)), None)
    # A connection that fails or is lost has no code, since no server gave one.
    lost = type(cause).__name__ in ("OperationalError", "ConnectionTimeout")
    return "database_away" if lost else None
