"""Uploads on disk, named by their content.

A stored file never changes, so it can be written before the transaction that refers to it.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path

from django.conf import settings

from cardbase.core.files.atomic import write_atomic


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
    path, journal = path_of(stored_name), _journal.get()
    if read(stored_name) != data:
        write_atomic(path, data, durable=True)
        if journal:
            journal.note(stored_name)
    elif not journal or stored_name not in journal.names:
        # A file that no game has yet is now wanted again, so its time tells others to leave it.
        with suppress(PermissionError):
            os.utime(path)
    return stored_name


def read(stored_name: str) -> bytes | None:
    try:
        return path_of(stored_name).read_bytes()
    except OSError:
        return None


def path_of(stored_name: str) -> Path:
    name = Path(stored_name).name
    return Path(settings.MEDIA_ROOT) / name[:2] / name


def stored_before(moment: float) -> Iterator[str]:
    """The names of the files that nobody has stored since that time."""
    for path in Path(settings.MEDIA_ROOT).glob(f"??/{'[0-9a-f]' * 64}.*"):
        with suppress(OSError):
            if path.stat().st_mtime < moment:
                yield path.name


def remove(stored_name: str) -> None:
    with suppress(OSError):
        path_of(stored_name).unlink()


def _stamp(stored_name: str) -> str:
    return f"{stored_name} {path_of(stored_name).stat().st_mtime_ns}"
