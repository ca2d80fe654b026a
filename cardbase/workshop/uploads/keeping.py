"""Sheets that somebody uploaded, kept between requests for that person alone, and for a while."""

import re
import secrets
import time
from collections.abc import Iterable

from cardbase.catalogue.access import Reader
from cardbase.core.stores.base import TEMPORARY
from cardbase.core.stores.folders import StoredFolder
from cardbase.spreadsheets.reading.tables import Source

UPLOADS = StoredFolder(TEMPORARY, "uploads")
_KEPT_SECONDS = 6 * 60 * 60
_MOST_FOR_EACH_USER = 20
_INDEX = "index.json"
_LARGE_BYTES = 200_000  # Less is read sooner than a process is started.


def keep_upload(user: Reader, sources: Iterable[Source]) -> str:
    """Keep these sheets, and give the key to fetch them by: 32 hexadecimal digits."""
    own, key = UPLOADS / str(user.pk), secrets.token_hex(16)
    times = own.last_changes()
    for older in sorted(times, key=times.__getitem__, reverse=True)[_MOST_FOR_EACH_USER - 1 :]:
        (own / older).clear()
    remove_expired_uploads()
    index = []
    for place, source in enumerate(sources):
        (own / key).write(str(place), source.data)
        index.append({name: value for name, value in vars(source).items() if name != "data"})
    (own / key).write_json(_INDEX, index)
    return key


def kept_sources(user: Reader, key: str) -> list[Source]:
    """The sheets under this key, or none if it is unknown, expired or somebody else's."""
    if not (folder := upload_folder(user, key)) or not is_kept(folder):
        return []
    index = folder.read_json(_INDEX) or []
    sheets = [folder.read(str(place)) for place in range(len(index))]
    kept = [
        Source(data=data, **each)
        for data, each in zip(sheets, index, strict=True)
        if data is not None
    ]
    return kept if len(kept) == len(index) else []


def upload_folder(user: Reader, key: str) -> StoredFolder | None:
    """Where to put files that should expire with an upload."""
    return UPLOADS / str(user.pk) / key if re.fullmatch("[0-9a-f]{32}", key) else None


def is_kept(folder: StoredFolder) -> bool:
    return any(time.time() - each.changed_at <= _KEPT_SECONDS for each in folder.files())


def is_large(folder: StoredFolder) -> bool:
    """Whether reading these sheets would hold up the pages of the process that does it."""
    return sum(each.size for each in folder.files() if each.name.isdecimal()) > _LARGE_BYTES


def remove_expired_uploads() -> None:
    for folder, changed_at in UPLOADS.last_changes(depth=2).items():
        if time.time() - changed_at > _KEPT_SECONDS:
            (UPLOADS / folder).clear()
