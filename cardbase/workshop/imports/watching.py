"""Noticing that somebody has saved a sheet. Polling works on every system and network drive."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from time import sleep

from django.conf import settings

_SECONDS_BETWEEN_LOOKS = 0.5


def saves(paths: Sequence[str]) -> Iterator[None]:
    """Yield at once, and again whenever these files or folders have changed and come to rest.

    A program may write a file in pieces, or remove it and put another in its place.
    """
    imported = seen = _look(paths)
    with _noticing_lost_interrupts() as interrupted:
        yield
        while not interrupted.is_set():
            sleep(_SECONDS_BETWEEN_LOOKS)
            before, seen = seen, _look(paths)
            if seen == before and seen != imported:
                imported = seen
                yield


@contextmanager
def _noticing_lost_interrupts() -> Iterator[Event]:
    """Python drops a Ctrl-C that comes in a finaliser, such as those that follow an import."""
    interrupted, usual = Event(), sys.unraisablehook

    def notice(lost: "sys.UnraisableHookArgs") -> None:
        if lost.exc_type is KeyboardInterrupt:
            interrupted.set()
        else:
            usual(lost)

    sys.unraisablehook = notice
    try:
        yield interrupted
    finally:
        sys.unraisablehook = usual


def _look(paths: Sequence[str]) -> dict[Path, tuple[int, int, int]]:
    """What an import itself writes does not count: the site's data, and a file of its output."""
    state, outputs = {}, []
    for descriptor in (1, 2):
        with suppress(OSError):
            outputs.append(os.fstat(descriptor))
    for file in (file for path in paths for file in _files(Path(path))):
        with suppress(OSError):
            found = file.stat()
            if not any(os.path.samestat(found, each) for each in outputs):
                state[file] = found.st_mtime_ns, found.st_size, found.st_ino
    return state


def _files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    data = Path(settings.DATA_DIR).resolve()
    for folder, folders, names in os.walk(path):
        folders[:] = [n for n in folders if n[0] != "." and Path(folder, n).resolve() != data]
        yield from (Path(folder, name) for name in names if not name.startswith((".", "~$")))
