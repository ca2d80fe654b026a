"""A folder of files that can be made again, which drops the least used at its limit."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cardbase.core.files.atomic import write_atomic


@dataclass(frozen=True)
class FileCache:
    """Keeps files whose names start with a hash. Any number of processes may share it."""

    folder: Path
    most_bytes: int
    # So many hex digits name a subfolder. Each keeps to its share of the limit, so that no write
    # has to list the whole cache.
    digits: int = 2

    def holds(self, name: str) -> bool:
        with suppress(OSError):
            return self.path_of(name).stat().st_size > 0
        return False

    def read(self, name: str) -> bytes | None:
        path, kept = self.path_of(name), b""
        with suppress(OSError):
            kept = path.read_bytes()
            os.utime(path)
        return kept or None  # A power cut can leave an empty file.

    def write(self, name: str, data: bytes) -> None:
        path = self.path_of(name)
        with suppress(OSError):  # A full disk makes the site slow, but need not stop it.
            write_atomic(path, data)
            _drop_least_used(path.parent, self.most_bytes // 16**self.digits)

    def path_of(self, name: str) -> Path:
        return self.folder / name[: self.digits] / name


def _drop_least_used(folder: Path, room: int) -> None:
    files = [(path.stat(), path) for path in folder.iterdir()]
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
        room -= status.st_size
        if room < 0:
            path.unlink(missing_ok=True)
