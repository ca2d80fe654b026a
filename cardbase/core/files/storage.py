"""Uploads on disk, named by their content.

A stored file never changes, so it can be written before the transaction that refers to it.
"""

import hashlib
from pathlib import Path

from django.conf import settings

from cardbase.core.files.atomic import write_atomic


def store(data: bytes, suffix: str) -> str:
    """Keep these bytes, and give the name to read them by. `suffix` starts with its dot."""
    stored_name = hashlib.sha256(data).hexdigest() + suffix
    if read(stored_name) != data:
        write_atomic(path_of(stored_name), data, durable=True)
    return stored_name


def read(stored_name: str) -> bytes | None:
    try:
        return path_of(stored_name).read_bytes()
    except OSError:
        return None


def path_of(stored_name: str) -> Path:
    name = Path(stored_name).name
    return Path(settings.MEDIA_ROOT) / name[:2] / name
