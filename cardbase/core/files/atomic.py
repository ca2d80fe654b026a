"""Writing a file so that nobody ever reads a part of it."""

import os
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

_PAUSES = (0.001, 0.005, 0.02, *[0.05] * 10, *[0.25] * 10)  # Three seconds in all.
_SECONDS_TO_CLAIM = 1

_Result = TypeVar("_Result")


@contextmanager
def open_atomic(path: Path, *, durable: bool = False, private: bool = False) -> Iterator[BinaryIO]:
    """Open a file for writing. An earlier one stays until the new one is complete."""
    if path.exists() and not path.is_file():  # A pipe or a device must not be replaced.
        with path.open("wb") as out:
            yield out
        return
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    opener = partial(os.open, mode=0o600 if private else 0o666)
    try:
        with ExitStack() as until_replaced:
            with open(draft, "xb", opener=opener) as out:
                with suppress(OSError):  # Some network drives have no locks.
                    until_replaced.enter_context(_claiming(out))
                yield out
                if durable:
                    out.flush()
                    os.fsync(out.fileno())
            _patiently(partial(draft.replace, target))
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def open_output(path: Path, *, durable: bool = False, private: bool = False) -> Iterator[BinaryIO]:
    """Open a command's file as `open_atomic` does, first clearing what a killed run left there."""
    remove_abandoned_drafts(path.resolve().parent)
    with open_atomic(path, durable=durable, private=private) as out:
        yield out


def write_atomic(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Write one of the site's own files, which other users of the machine may not read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_atomic(path, durable=durable, private=True) as out:
        out.write(data)


def remove_abandoned_drafts(folder: Path) -> None:
    """Remove the partial files in a folder whose writers were killed."""
    for draft in folder.glob(f".{'[0-9a-f]' * 16}.part"):
        with suppress(OSError):
            # A writer claims its draft just after making it.
            if draft.is_file() and time.time() - draft.stat().st_mtime > _SECONDS_TO_CLAIM:
                with draft.open("rb") as file, _claiming(file):
                    pass
                draft.unlink()


@contextmanager
def _claiming(file: BinaryIO) -> Iterator[None]:
    """Lock a draft, even past its closing. Raises OSError if another process has it."""
    if sys.platform == "win32":  # There, nobody can remove a file that is open.
        yield
    else:
        import fcntl

        with os.fdopen(os.dup(file.fileno()), "rb", buffering=0) as handle:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield


def open_replaceable(path: Path) -> BinaryIO:
    """Open a file that another process may be replacing just now."""
    return _patiently(lambda: path.open("rb"))


def _patiently(action: Callable[[], _Result]) -> _Result:
    """Windows refuses to replace a file that is open, and to open one that is being replaced."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()
