"""Sorting files, folders and zips into sheets and pictures."""

import io
import os
import re
import weakref
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from cardbase.core.files.folders import GAME_FILE, ZIP_FAULTS, Folder, files_in_zip, is_clutter
from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.file_forms import ZIP_MARK, Source, holds_table
from rules import InputError, Problem
from rules.folding import compose
from rules.query.results import natural_key

Pictures = Mapping[str, Callable[[], bytes]]

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".xls")
_SHEET_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".yaml", ".yml")
_PROSE_SUFFIXES = (".txt", ".md")
_WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "content.xml"}
_NEVER_CARDS = re.compile(
    r"(?:^|/)(?:package(?:-lock)?|[tj]sconfig|composer|(?:[^/]*[._])?schema)\.json$", re.IGNORECASE
)
_BESIDE_GAME = ("banlists.csv", "decks/", "fonts/")  # What a game folder holds, other than cards.


@dataclass(frozen=True)
class Bundle:
    sheets: Sequence[Source]
    # Each reads one picture. By its path, which starts as the names of the sheets beside it do.
    pictures: Pictures = field(default_factory=dict)
    notices: Sequence[Problem] = ()


class Gatherer:
    """Makes one bundle of all that is added. Its methods raise InputError past a limit."""

    def __init__(self, limits: SiteLimits) -> None:
        self._limits = limits
        self._sheets: list[Source] = []
        self._pictures: dict[str, Callable[[], bytes]] = {}
        self._beside: dict[str, Path] = {}  # The folders of single sheets, by their prefix.
        self._skipped: list[str] = []
        self._files = self._bytes = 0

    def bundle(self) -> Bundle:
        notices = [Problem("files_skipped", {"names": self._skipped})] if self._skipped else []
        if not self._sheets:
            raise InputError([Problem("no_sheets"), *notices])
        if not self._beside:
            return Bundle(self._sheets, self._pictures, notices)
        return Bundle(self._sheets, _Nearby(self._pictures, self._beside, self._limits), notices)

    def add_file(self, source: Source, *, as_found: bool = False) -> None:
        """Add a sheet, a picture or a zip. `as_found` treats it as one of a folder's files."""
        if self.add_zip(source, io.BytesIO(source.data)):
            return
        if _suffix(source.name) in _PICTURE_SUFFIXES and not as_found:
            self._count_files(1, source.name)
            self._pictures[compose(source.name)] = lambda: source.data
        elif as_found:
            self._add_all(Folder({source.name: partial(io.BytesIO, source.data)}), "", source)
        else:
            self._count_files(1, source.name)
            self._add_sheet(source)

    def add_zip(self, source: Source, file: IO[bytes]) -> bool:
        """Add the file if it is a zip and no workbook. It is then closed with the bundle."""
        if _suffix(source.name) in _WORKBOOK_SUFFIXES or file.read(len(ZIP_MARK)) != ZIP_MARK:
            return False
        try:
            folder = Folder(files_in_zip(file, Path(source.name)))
        except (*ZIP_FAULTS, OSError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            if _suffix(source.name) != ".zip":
                return False
            raise InputError(Problem("zip_damaged", file=source.name)) from None
        if not _WORKBOOK_PARTS.isdisjoint(folder.files):
            return False
        weakref.finalize(folder, file.close)
        self._add_all(folder, f"{source.name}/", source)
        return True

    def add_folder(self, source: Source, root: Path) -> None:
        try:
            # Each file counts, and a limit on folders keeps an empty maze from taking for ever.
            entries = list(islice(_walk(root), 2 * self._limits.sheet_files + 1))
        except OSError as error:
            place = str(error.filename or source.name)
            raise InputError(
                Problem("cannot_read", {"cause": error.strerror}, file=place)
            ) from None
        if len(entries) > 2 * self._limits.sheet_files:
            self._count_files(len(entries), source.name)
        folder = _on_disk(root, entries)
        self._add_all(folder, f"{source.name.rstrip('/')}/", source)

    def offer_pictures_beside(self, name: str) -> None:
        """Offer the pictures in the folder of a sheet's file, and in the folders below it."""
        self._beside[name.removesuffix(Path(name).name)] = Path(name).parent

    def _add_all(self, folder: Folder, prefix: str, like: Source) -> None:
        paths = [path for path in folder.files if not _is_clutter(path)]
        self._count_files(len(paths), like.name)
        for path in sorted(paths, key=lambda each: [*map(natural_key, each.lower().split("/"))]):
            name, suffix = compose(prefix + path), _suffix(path)
            if suffix in _PICTURE_SUFFIXES:
                self._pictures[name] = partial(
                    _read, folder, prefix, path, self._limits.image_bytes
                )
            elif _may_be_sheet(path, folder):
                data = _read(folder, prefix, path, self._limits.sheet_bytes)
                self._count_bytes(len(data), name)
                if suffix not in _PROSE_SUFFIXES or holds_table(data):
                    self._sheets.append(replace(like, name=name, data=data, found=True))
                else:
                    self._skipped.append(path)
            else:
                self._skipped.append(path)

    def _add_sheet(self, source: Source) -> None:
        # The reader refuses one file that is too large, in its own words.
        self._count_bytes(min(len(source.data), self._limits.sheet_bytes), source.name)
        self._sheets.append(source)

    def _count_files(self, count: int, name: str) -> None:
        self._files += count
        if self._files > (limit := self._limits.sheet_files):
            raise InputError(Problem("too_many_sheet_files", {"limit": limit}, file=name))

    def _count_bytes(self, count: int, name: str) -> None:
        self._bytes += count
        if self._bytes > (limit := self._limits.sheet_bytes):
            raise InputError(Problem("sheets_too_large", {"limit": limit}, file=name))


class _Nearby(Mapping[str, Callable[[], bytes]]):
    """Pictures that are looked for only when asked for: the folder may be all of a disk."""

    def __init__(self, given: Pictures, folders: Mapping[str, Path], limits: SiteLimits) -> None:
        self._given, self._folders, self._limits = given, folders, limits

    @cached_property
    def _all(self) -> Pictures:
        found: dict[str, Callable[[], bytes]] = {}
        for prefix, root in self._folders.items():
            entries = islice(_walk(root, OSError), self._limits.sheet_files)
            folder = _on_disk(root, list(entries))
            found |= {
                compose(prefix + path): partial(
                    _read, folder, prefix, path, self._limits.image_bytes
                )
                for path in folder.files
                if _suffix(path) in _PICTURE_SUFFIXES
            }
        return {**found, **self._given}

    def __getitem__(self, path: str) -> Callable[[], bytes]:
        return self._all[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


def _walk(root: Path, *ignored: type[OSError]) -> Iterator[tuple[str, bool]]:
    """Give each path below the folder, nearest first, and whether it is a file. No link is one."""
    waiting = deque([""])
    while waiting:
        inner = waiting.popleft()
        with suppress(*ignored), os.scandir(root / inner) as entries:
            for entry in entries:
                if not _is_clutter(entry.name):
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(f"{inner}{entry.name}/")
                    yield inner + entry.name, entry.is_file(follow_symlinks=False)


def _on_disk(root: Path, entries: list[tuple[str, bool]]) -> Folder:
    # A name that is not Unicode could be neither shown nor stored.
    return Folder(
        {
            path.encode(errors="replace").decode(): partial(_open, root, path)
            for path, is_file in entries
            if is_file
        }
    )


def _open(root: Path, path: str) -> IO[bytes]:
    return (root / path).open("rb")


def _read(folder: Folder, prefix: str, path: str, limit: int) -> bytes:
    try:
        return folder.read(path, limit)
    except InputError as error:
        raise error.at(file=prefix + path) from None


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _is_clutter(path: str) -> bool:
    parts = path.split("/")
    return is_clutter(path) or parts[-1].startswith("~$") or "node_modules" in parts


def _may_be_sheet(path: str, folder: Folder) -> bool:
    if _NEVER_CARDS.search(path) or (GAME_FILE in folder.files and path.startswith(_BESIDE_GAME)):
        return False
    return _suffix(path) in (*_SHEET_SUFFIXES, *_WORKBOOK_SUFFIXES, *_PROSE_SUFFIXES)
