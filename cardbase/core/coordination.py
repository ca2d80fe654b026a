"""Locks and shared notes: in the data folder, or in PostgreSQL for a site on several machines.

The tables hold nothing that lasts, so they have no models, and are in no backup.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import Error as DatabaseFault
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock

_TABLES = (
    "TABLE IF NOT EXISTS coordination_records "
    '(name text COLLATE "C" PRIMARY KEY, content bytea, changed_at timestamptz)',
    "UNLOGGED TABLE IF NOT EXISTS coordination_rates "
    "(key text PRIMARY KEY, ends timestamptz, count integer)",
)


def create_tables() -> None:
    for table in _TABLES:
        run_sql(f"CREATE {table}")
    call_command("createcachetable", verbosity=0)


def run_sql(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """Takes effect at once, even while this thread is in a transaction."""
    with _connection().cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall()) if cursor.description else []


@contextmanager
def lock(kind: str, subject: str = "") -> Iterator[None]:
    """Excludes every process of the site, and ends with its holder. Never nest two of one kind."""
    digest = hashlib.sha256(f"{kind} {subject}".encode()).digest()
    if not settings.SEVERAL_MACHINES:
        # Subjects share some files, so that there is no file for each to clear away.
        with FileLock(Path(settings.CACHE_DIR) / "locks" / f"{kind}-{digest[0]}"):
            yield
        return
    with _connection().cursor() as cursor:
        key = [int.from_bytes(digest[:8], signed=True)]
        cursor.execute("SELECT pg_advisory_lock(%s)", key)
        try:
            yield
        finally:
            with suppress(DatabaseFault):  # A lost connection has let go of it.
                cursor.execute("SELECT pg_advisory_unlock(%s)", key)


def _connection() -> BaseDatabaseWrapper:
    return connections["coordination" if connections["default"].in_atomic_block else "default"]
