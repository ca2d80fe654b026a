"""Counting each client's requests, for all the processes of a site.

On one machine the counts have a SQLite file of their own. In the site's database every read would
be a write, and would wait for an import to end. Several machines count in PostgreSQL.
"""

import ipaddress
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error as DatabaseFault

from cardbase.core.coordination import run_sql

View = TypeVar("View", bound=Callable[..., Any])

COUNTED = "cardbase.counted"  # In the environ of a request that one process hands to another.

_MINUTE = 60
_SCHEMA = """
PRAGMA journal_mode=WAL;
PRAGMA synchronous=OFF;
CREATE TABLE IF NOT EXISTS counts (key TEXT PRIMARY KEY, ends REAL, count INTEGER);
CREATE INDEX IF NOT EXISTS by_end ON counts (ends);
"""
_COUNT_SHARED = """
INSERT INTO coordination_rates AS old VALUES (%s, now() + interval '1 minute', 1)
ON CONFLICT (key) DO UPDATE SET
    count = CASE WHEN old.ends > now() THEN old.count + 1 ELSE 1 END,
    ends = CASE WHEN old.ends > now() THEN old.ends ELSE excluded.ends END
RETURNING count, extract(epoch FROM ends - now())::float
"""
_local = threading.local()


def costly(view: View) -> View:
    """Marks a view, or its class, that may take seconds or send mail."""
    view.rate = "costly"  # type: ignore[attr-defined]
    return view


def picture(view: View) -> View:
    """Marks a view that one page calls dozens of times. Those calls are counted apart."""
    view.rate = "picture"  # type: ignore[attr-defined]
    return view


def rate_of(view: Callable[..., Any] | None) -> str:
    return str(getattr(getattr(view, "view_class", view), "rate", "usual"))


def seconds_to_wait(address: str, view: Callable[..., Any]) -> int:
    """Count a request. Gives 0 if it may go ahead."""
    rate, limits = rate_of(view), settings.LIMITS
    limit = limits.costly_requests_per_minute if rate == "costly" else limits.requests_per_minute
    count_in = _count_shared if settings.SEVERAL_MACHINES else _count
    try:
        count, seconds = count_in(f"{rate} {client_of(address)}")
    except DatabaseFault:  # The request itself will say what is wrong.
        return 0
    except (sqlite3.Error, OSError) as error:  # A full disk must not stop people from reading.
        _start_afresh(error)
        return 0
    return int(seconds) + 1 if count > limit else 0


def client_of(address: str) -> str:
    """One IPv6 household has a whole network of addresses to choose from."""
    with suppress(ValueError):
        six = ipaddress.IPv6Address(address)
        return str(six.ipv4_mapped or ipaddress.ip_network((six.packed, 64), strict=False))
    return address


def remove_ended_counts() -> None:
    if settings.SEVERAL_MACHINES:
        run_sql("DELETE FROM coordination_rates WHERE ends <= now()")


def _count_shared(key: str) -> tuple[int, float]:
    count, seconds = run_sql(_COUNT_SHARED, key)[0]
    return count, seconds


def _count(key: str) -> tuple[int, float]:
    """Gives the count, and the seconds until it starts again."""
    now = time.time()
    with _connection() as counts:
        counts.execute("DELETE FROM counts WHERE ends <= ?", [now])
        counts.execute(
            "INSERT INTO counts VALUES (?, ?, 1) ON CONFLICT (key) DO UPDATE SET count = count + 1",
            [key, now + _MINUTE],
        )
        count, ends = counts.execute("SELECT count, ends FROM counts WHERE key=?", [key]).fetchone()
    return count, ends - now


def _connection() -> sqlite3.Connection:
    if getattr(_local, "connection", None) is None:
        _path().parent.mkdir(exist_ok=True)
        opened = sqlite3.connect(_path(), timeout=2)
        opened.executescript(_SCHEMA)
        _local.connection = opened
    connection: sqlite3.Connection = _local.connection
    return connection


def _start_afresh(error: Exception) -> None:
    _local.connection = None
    if type(error) is sqlite3.DatabaseError:  # Damaged, as a power cut may leave it.
        with suppress(OSError):
            for path in _path().parent.glob(f"{_path().name}*"):
                path.unlink()


def _path() -> Path:
    return Path(settings.CACHE_DIR) / "rates.sqlite3"
