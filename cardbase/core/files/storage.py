"""Uploads on disk, named by their content.

A stored file never changes, so it can be written before the transaction that refers to it.
"""

import hashlib
import os
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.conf import settings


def store(data: bytes, suffix: str) -> str:
    """Keep these bytes, and give the name to read them by. `suffix` starts with its dot."""
    stored_name = hashlib.sha256(data).hexdigest() + suffix
    if read(stored_name) != data:
        write_whole(path_of(stored_name), data, durable=True)
    return stored_name


def read(stored_name: str) -> bytes | None:
    try:
        return path_of(stored_name).read_bytes()
    except OSError:
        return None


def path_of(stored_name: str) -> Path:
    name = Path(stored_name).name
    return Path(settings.MEDIA_ROOT) / name[:2] / name


def write_whole(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Write a file so that nobody ever reads a part of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False)  # noqa: SIM115
    try:
        with draft:
            draft.write(data)
            if durable:
                draft.flush()
                os.fsync(draft.fileno())
        Path(draft.name).replace(path)
    finally:
        Path(draft.name).unlink(missing_ok=True)
