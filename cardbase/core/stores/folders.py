"""A folder of a store, which is used in the same way wherever that store is."""

import json
import shutil
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from django.core.files import File
from django.core.files.base import ContentFile

from cardbase.core.stores.base import Store, Stored, store_named


@dataclass(frozen=True)
class StoredFolder:
    alias: str
    path: str = ""

    def __truediv__(self, name: str) -> "StoredFolder":
        return StoredFolder(self.alias, self._full(name))

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def store(self) -> Store:
        return store_named(self.alias)

    def has(self, name: str) -> bool:
        return self.store.exists(self._full(name))

    def open(self, name: str) -> "File[bytes]":
        """Raises FileNotFoundError."""
        return self.store.open(self._full(name))

    def read(self, name: str) -> bytes | None:
        with suppress(FileNotFoundError), self.open(name) as file:
            return bytes(file.read())
        return None

    def read_json(self, name: str) -> Any:
        """None if the file is not there, or was left damaged by a power cut."""
        with suppress(ValueError):
            return json.loads(self.read(name) or b"null")
        return None

    def write(self, name: str, content: "bytes | IO[bytes] | File[Any]") -> None:
        given = ContentFile(content) if isinstance(content, bytes) else content
        self.store.save(self._full(name), given)

    def write_json(self, name: str, value: object) -> None:
        self.write(name, json.dumps(value).encode())

    def take_file(self, path: Path) -> str:
        """Store a file of this machine, unless it is in place already, and say where it is."""
        if self.store.on_disk(name := self._full(path.name)) != path:
            with path.open("rb") as file:
                self.write(path.name, file)
            path.unlink()
        return self.store.describe(name)

    def local_path(self, name: str, scratch: Path) -> Path:
        """The file's own path, or that of a copy in `scratch`, for what reads only from a disk."""
        if path := self.store.on_disk(self._full(name)):
            return path
        with self.open(name) as file, (path := scratch / name).open("wb") as copy:
            shutil.copyfileobj(file, copy)
        return path

    def touch(self, name: str) -> None:
        self.store.touch(self._full(name))

    def changed_at(self, name: str) -> float:
        """0 if the file is not there."""
        with suppress(FileNotFoundError):
            return self.store.get_modified_time(self._full(name)).timestamp()
        return 0

    def remove(self, name: str) -> None:
        self.store.delete(self._full(name))

    def clear(self) -> None:
        self.store.remove_folder(self.path)

    def files(self) -> list[Stored]:
        """All those below this folder, named from it."""
        start = len(self._full(""))
        return [each._replace(name=each.name[start:]) for each in self.store.walk(self.path)]

    def last_changes(self, depth: int = 1) -> dict[str, float]:
        """For each folder so many levels down, when a file in it last changed."""
        times = defaultdict[str, float](float)
        for each in self.files():
            folder = "/".join(each.name.split("/")[:depth])
            times[folder] = max(times[folder], each.changed_at)
        return times

    def _full(self, name: str) -> str:
        return f"{self.path}/{name}" if self.path else name
