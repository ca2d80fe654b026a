"""Sheets that somebody uploaded, kept between requests for that person alone, and for a while."""

import json
import re
import secrets
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from cardbase.catalogue.access import Reader
from cardbase.core.files.atomic import write_atomic
from cardbase.spreadsheets.reading.tables import Source

_KEPT_SECONDS = 6 * 60 * 60
_MOST_FOR_EACH_USER = 20
_INDEX = "index.json"


def keep_upload(user: Reader, sources: Iterable[Source]) -> str:
    """Keep these sheets, and give the key to fetch them by: 32 hexadecimal digits."""
    _make_room(user)
    remove_expired_uploads()
    key = secrets.token_hex(16)
    folder = _folder_of(user) / key
    index = []
    for place, source in enumerate(sources):
        write_atomic(folder / str(place), source.data)
        index.append({name: value for name, value in vars(source).items() if name != "data"})
    write_atomic(folder / _INDEX, json.dumps(index).encode())
    return key


def kept_sources(user: Reader, key: str) -> list[Source]:
    """The sheets under this key, or none if it is unknown, expired or somebody else's."""
    folder = upload_folder(user, key)
    with suppress(OSError, ValueError):
        if folder and not _expired(folder):
            index = json.loads((folder / _INDEX).read_bytes())
            return [
                Source(data=(folder / str(place)).read_bytes(), **details)
                for place, details in enumerate(index)
            ]
    return []


def upload_folder(user: Reader, key: str) -> Path | None:
    """Where to put files that should expire with an upload."""
    return _folder_of(user) / key if re.fullmatch("[0-9a-f]{32}", key) else None


def remove_expired_uploads() -> None:
    with suppress(OSError):  # Another request may be removing the same folders.
        for folder in filter(_expired, list(_all_uploads().glob("*/*"))):
            shutil.rmtree(folder, ignore_errors=True)


def _folder_of(user: Reader) -> Path:
    return _all_uploads() / str(user.pk)


def _all_uploads() -> Path:
    return Path(settings.CACHE_DIR) / "uploads"


def _expired(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > _KEPT_SECONDS


def _make_room(user: Reader) -> None:
    with suppress(OSError):
        own = sorted(_folder_of(user).glob("*"), key=lambda each: -each.stat().st_mtime)
        for folder in own[_MOST_FOR_EACH_USER - 1 :]:
            shutil.rmtree(folder, ignore_errors=True)
