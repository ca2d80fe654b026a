"""Opening a zip that somebody gave us."""

import zipfile
from functools import partial
from typing import IO

from rules import InputError, Problem

_ENTRY_MARK = b"PK\x01\x02"
_CHUNK = 1 << 20
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def open_zip(file: IO[bytes], most_entries: int, most_bytes: int) -> zipfile.ZipFile:
    """Entries are counted first, as zipfile holds them all in memory, at ten times the size."""
    file.seek(0)
    entries, tail = 0, b""
    for chunk in iter(partial(file.read, _CHUNK), b""):
        entries += (tail + chunk).count(_ENTRY_MARK)
        tail = chunk[1 - len(_ENTRY_MARK) :]
        # The mark also turns up inside files, so this count is only a rough one.
        if entries > 2 * most_entries:
            raise InputError(Problem("zip_too_many", {"limit": most_entries}))
    archive = zipfile.ZipFile(file)
    if len(archive.infolist()) > most_entries:
        raise InputError(Problem("zip_too_many", {"limit": most_entries}))
    if sum(entry.file_size for entry in archive.infolist()) > most_bytes:
        raise InputError(Problem("zip_too_large", {"limit": most_bytes}))
    # zipfile unpacks the other methods a whole block at once, whatever size the entry claims.
    if any(entry.compress_type not in _METHODS for entry in archive.infolist()):
        raise InputError(Problem("zip_method"))
    return archive
