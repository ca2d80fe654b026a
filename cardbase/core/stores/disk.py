"""A store in the data folder, which needs no setting up."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File

from cardbase.core.files.atomic import open_atomic, open_replaceable
from cardbase.core.stores.base import Store, Stored


class DiskStore(Store):
    """Django's FileSystemStorage writes in place, which a crash or a reader may catch halfway."""

    def __init__(self, setting: str, below: str = "", durable: bool = False) -> None:
        self.setting, self.below, self.durable = setting, below, durable

    def on_disk(self, name: str) -> Path:
        return Path(getattr(settings, self.setting), self.below, name)

    def path(self, name: str) -> str:
        return str(self.on_disk(name))

    def _open(self, name: str, mode: str = "rb") -> "File[Any]":
        return File(open_replaceable(self.on_disk(name)))

    def _save(self, name: str, content: "File[Any]") -> str:
        (path := self.on_disk(name)).parent.mkdir(parents=True, exist_ok=True)
        with open_atomic(path, durable=self.durable, private=True) as out:
            out.writelines(content.chunks())
        return name

    def exists(self, name: str) -> bool:
        return self.on_disk(name).exists()

    def delete(self, name: str) -> None:
        with suppress(OSError):
            self.on_disk(name).unlink()

    def get_modified_time(self, name: str) -> datetime:
        return datetime.fromtimestamp(self.on_disk(name).stat().st_mtime, UTC)

    def touch(self, name: str) -> None:
        with suppress(OSError):
            os.utime(self.on_disk(name))

    def walk(self, folder: str) -> Iterator[Stored]:
        top = self.on_disk("")
        for parent, _folders, names in os.walk(top / folder):
            for path in (Path(parent, name) for name in names):
                with suppress(OSError):  # Another process may be removing it.
                    status = path.stat()
                    yield Stored(path.relative_to(top).as_posix(), status.st_size, status.st_mtime)

    def remove_folder(self, folder: str) -> None:
        shutil.rmtree(self.on_disk(folder), ignore_errors=True)
