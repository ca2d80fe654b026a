"""The files of a game folder, on disk or in a zip."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from django.conf import settings

from cardbase.core.files.zips import open_zip
from rules import InputError, Problem

GAME_FILE = "game.toml"
_SUBFOLDERS = ("decks", "art", "fonts")
_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")
_LONGEST_PATH = 500
_LEAVES_FOLDER = re.compile(r"^/.|^[A-Za-z]:/|(?:^|/)\.\.(?:/|$)")
_UTF8_FLAG = 0x800
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError)

_Opener = Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Folder:
    files: Mapping[str, _Opener]  # By path from the folder, with `/` between its parts.

    def under(self, subfolder: str) -> list[str]:
        return sorted(path for path in self.files if path.startswith(f"{subfolder}/"))

    def read(self, path: str, limit: int) -> bytes:
        if len(path) > _LONGEST_PATH:
            raise InputError(Problem("path_too_long", {"limit": _LONGEST_PATH}, file=path))
        try:
            with self.files[path]() as file:
                data = file.read(limit + 1)
        except (OSError, *ZIP_FAULTS) as error:
            detail = getattr(error, "strerror", None) or str(error)
            raise InputError(Problem("unreadable_file", {"detail": detail}, file=path)) from None
        if len(data) > limit:
            raise InputError(Problem("file_too_large", {"limit": limit}, file=path))
        return data


@contextmanager
def open_folder(path: Path) -> Iterator[Folder]:
    """A folder, its game.toml or its zip. Nothing is ever unpacked to disk."""
    if path.name == GAME_FILE and path.is_file():
        path = path.parent
    if path.is_dir():
        yield _folder(dict(_files_on_disk(path)), path)
        return
    with path.open("rb") as file:
        try:
            files = files_in_zip(file, path)
        except ZIP_FAULTS:
            raise InputError(Problem("not_a_game_folder", file=str(path))) from None
        yield _folder(files, path)


def _folder(files: Mapping[str, _Opener], path: Path) -> Folder:
    if GAME_FILE not in files:
        raise InputError(Problem("no_game_file", file=str(path)))
    # macOS decomposes the accents in file names, and a sheet does not.
    return Folder({unicodedata.normalize("NFC", name): opener for name, opener in files.items()})


def _files_on_disk(root: Path) -> Iterator[tuple[str, _Opener]]:
    nested = (path for name in _SUBFOLDERS for path in (root / name).rglob("*"))
    for path in (*root.iterdir(), *nested):
        name = path.relative_to(root).as_posix()
        if path.is_file() and not is_clutter(name):
            yield name, partial(_open_inside, root, path)


def _open_inside(root: Path, path: Path) -> IO[bytes]:
    # A link in somebody else's folder could otherwise publish any file of this computer.
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(root)):
        raise InputError(Problem("link_leaves_folder", file=path.relative_to(root).as_posix()))
    return path.open("rb")


def files_in_zip(file: IO[bytes], path: Path) -> dict[str, _Opener]:
    """They can be read while `file` is open. A damaged zip raises one of ZIP_FAULTS."""
    try:
        archive = open_zip(file, settings.LIMITS.zip_entries, settings.LIMITS.zip_bytes)
    except InputError as error:
        raise error.at(file=str(path)) from None
    named = {_name_of(e).replace("\\", "/").removeprefix("./"): e for e in archive.infolist()}
    if leaving := next(filter(_LEAVES_FOLDER.search, named), None):
        values = {"name": leaving[:_LONGEST_PATH]}
        raise InputError(Problem("zip_leaves_folder", values, file=str(path)))
    files = {n: entry for n, entry in named.items() if n[-1:] != "/" and not is_clutter(n)}
    # People zip the folder as often as its contents.
    roots = [n.removesuffix(GAME_FILE) for n in files if n.rpartition("/")[2] == GAME_FILE]
    if len(roots) > 1 and "" not in roots:
        raise InputError(Problem("several_games", {"names": roots}, file=str(path)))
    root = min(roots, default="")
    return {
        name.removeprefix(root): partial(archive.open, entry)
        for name, entry in files.items()
        if name.startswith(root)
    }


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then reads them as cp437."""
    if not entry.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode("utf-8")
    return entry.filename


def is_clutter(name: str) -> bool:
    return any(part.startswith(".") or part.lower() in _SYSTEM_FILES for part in name.split("/"))
