"""Writing a file so that nobody ever reads a part of it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO


@contextmanager
def open_atomic(path: Path, *, durable: bool = False, private: bool = False) -> Iterator[BinaryIO]:
    """Open a file for writing. An earlier one stays until the new one is complete."""
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        with path.open("wb") as out:
            yield out
        return
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as out:
            yield out
            if durable:
                out.flush()
                os.fsync(out.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_atomic(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Write one of the site's own files, which other users of the machine may not read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_atomic(path, durable=durable, private=True) as out:
        out.write(data)
