"""Uploaded pictures and fonts, named by their content.

A stored file never changes, so it can be written before the transaction that refers to it.
"""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings

from cardbase.core.files.cache import FileCache
from cardbase.core.stores.base import MEDIA
from cardbase.core.stores.folders import StoredFolder

_MEDIA = StoredFolder(MEDIA)
_STORED = r"../([0-9a-f]{64}\..*)"


@dataclass
class Journal:
    """Lists the files that some work adds, on disk, so that they can go even if it is killed."""

    path: Path
    names: set[str] = field(default_factory=set)

    @contextmanager
    def recording(self) -> Iterator[None]:
        token = _journal.set(self)
        try:
            yield
        finally:
            _journal.reset(token)

    def note(self, stored_name: str) -> None:
        self.names.add(stored_name)
        with self.path.open("a", encoding="ascii") as out:
            out.write(f"{_stamp(stored_name)}\n")

    def own_names(self) -> Iterator[str]:
        """The files that the work added, and that nobody else has stored since."""
        for line in self.path.read_text(encoding="ascii").splitlines():
            with suppress(OSError):
                if line == _stamp(stored_name := line.partition(" ")[0]):
                    yield stored_name


_journal = ContextVar[Journal | None]("journal", default=None)


def store(data: bytes, suffix: str) -> str:
    """Keep these bytes, and give the name to read them by. `suffix` starts with its dot."""
    stored_name = hashlib.sha256(data).hexdigest() + suffix
    journal = _journal.get()
    if settings.BUCKET:
        # Its times are too coarse for a journal, and only a new upload changes one.
        _MEDIA.write(_place(stored_name), data)
        _copies().write(stored_name, data)
    elif read(stored_name) != data:
        _MEDIA.write(_place(stored_name), data)
        if journal:
            journal.note(stored_name)
    elif not journal or stored_name not in journal.names:
        # A file that no game has yet is now wanted again, so its time tells others to leave it.
        _MEDIA.touch(_place(stored_name))
    return stored_name


def read(stored_name: str) -> bytes | None:
    """None if the file is lost. Raises BucketError."""
    if settings.BUCKET and (data := _copies().read(stored_name)):
        return data
    with suppress(OSError):
        if (data := _MEDIA.read(_place(stored_name))) and settings.BUCKET:
            _copies().write(stored_name, data)
        return data
    return None


def has(stored_name: str) -> bool:
    return _MEDIA.has(_place(stored_name))


def path_of(stored_name: str) -> Path:
    """For what reads only from a disk. A file in a bucket is copied there first."""
    if path := _MEDIA.store.on_disk(_place(stored_name)):
        return path
    if not _copies().holds(stored_name):
        read(stored_name)
    return _copies().path_of(stored_name)


def stored_before(moment: float) -> Iterator[str]:
    """The names of the files that nobody has stored since that time."""
    for each in _MEDIA.files():
        if each.changed_at < moment and (found := re.fullmatch(_STORED, each.name)):
            yield found[1]


def remove(stored_name: str) -> None:
    _MEDIA.remove(_place(stored_name))


def _place(stored_name: str) -> str:
    name = Path(stored_name).name
    return f"{name[:2]}/{name}"


def _copies() -> FileCache:
    """A file never changes, so each machine may keep those that it has read from the bucket."""
    folder = Path(settings.CACHE_DIR) / "bucket"
    return FileCache(folder, settings.LIMITS.bucket_cache_bytes, digits=1)


def _stamp(stored_name: str) -> str:
    return f"{stored_name} {path_of(stored_name).stat().st_mtime_ns}"
