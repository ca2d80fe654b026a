"""What Cardbase asks of a store, beyond Django's own interface."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

from django.core.files.storage import Storage, storages

# The names in STORAGES.
MEDIA = "default"  # Pictures and fonts.
TEMPORARY = "temporary"  # Pending imports, and the files of jobs.
RECORDS = "records"  # Small notes that change often, such as a job's progress.
BACKUPS = "backups"  # Those that the site takes before a risky step.


class BucketError(Exception):
    """The bucket failed. It is no OSError, so that nothing mistakes it for a missing file."""


class Stored(NamedTuple):
    name: str
    size: int
    changed_at: float


class Store(Storage):
    """Saving replaces a file, and nobody ever reads a part of one."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def walk(self, folder: str) -> Iterator[Stored]:
        """Every file below a folder, named from the top of the store."""
        raise NotImplementedError

    def remove_folder(self, folder: str) -> None:
        for each in list(self.walk(folder)):
            self.delete(each.name)

    def touch(self, name: str) -> None:
        """Give a file the present time, if it is there."""
        raise NotImplementedError

    def on_disk(self, name: str) -> Path | None:
        """The file's path, in a store that is a folder of this machine."""
        return None

    def describe(self, name: str) -> str:
        """Where the site's owner would look for the file."""
        return str(self.on_disk(name))


def store_named(alias: str) -> Store:
    return cast(Store, storages[alias])
