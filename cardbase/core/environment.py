"""What the settings take from environment variables and from the data folder."""

import os
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from cardbase.core.files.atomic import write_atomic

_SQLITE = "django.db.backends.sqlite3"
_POSTGRESQL = "django.db.backends.postgresql"
_SWITCHES = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, default: bool = False) -> bool:
    value = text(name).lower()
    if value and value not in _SWITCHES:
        raise ImproperlyConfigured(f"{name} is '{value}'. Set it to 1 or 0.")
    return _SWITCHES.get(value, default)


def whole_number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} is '{value}'. Set it to a whole number.")
    return int(value)


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    try:
        ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        message = f"{name} is '{value}'. Set it to a time zone, such as America/Santiago."
        raise ImproperlyConfigured(message) from None
    return value


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def data_folder() -> Path:
    chosen = text("CARDBASE_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("cardbase", False)


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": folder / "cardbase.sqlite3"}
    if url := text("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError as error:
            raise ImproperlyConfigured(f"DATABASE_URL cannot be read: {error}") from None
    if config.get("ENGINE") not in (_SQLITE, _POSTGRESQL):
        raise ImproperlyConfigured("DATABASE_URL has to start with postgres:// or sqlite://.")
    if config["ENGINE"] == _POSTGRESQL:
        if find_spec("psycopg") is None:
            raise ImproperlyConfigured(
                "DATABASE_URL names PostgreSQL, so install Cardbase with its 'postgres' extra: "
                "uv tool install '.[postgres]', or uv run --extra postgres cardbase serve."
            )
        # Or a server that has gone silent would hold every thread for minutes.
        config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    else:
        # Without IMMEDIATE, a transaction that reads first fails when another one is writing.
        config["OPTIONS"] = {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
        }
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def secret_key(folder: Path) -> str:
    """The site's key, which the first start makes along with the data folder."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(folder / "secret-key.lock"):
                if not path.exists():
                    write_atomic(path, secrets.token_urlsafe(50).encode(), durable=True)
        return path.read_text(encoding="ascii").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use the data folder {folder}: {error.strerror}. "
            "Mend that, or set CARDBASE_DATA_DIR to a folder that you can write to."
        ) from None
