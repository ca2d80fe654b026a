"""Uploaded files and folders, as the sources of a first import or a later one."""

import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.reading.tables import Source
from rules import InputError, Problem
from rules.folding import tidy

_LONGEST_PATH = 500
# A browser sends no paths, and a server opens only so many files at once. So `upload.js` sends a
# folder as one file, and lists the path and the size of each of its parts.
_LISTING: TypeAdapter[list[tuple[str, int]]] = TypeAdapter(list[tuple[str, NonNegativeInt]])


def upload_limits() -> dict[str, Any]:
    """Give what `upload_limits.html` needs, for a browser to refuse too much before the wait."""
    limit = settings.LIMITS.upload_bytes
    return {
        "most_files": settings.DATA_UPLOAD_MAX_NUMBER_FILES - 1,
        "most_bytes": limit,
        "too_large": describe_problem(Problem("upload_too_large", {"limit": limit})),
    }


def received(files: list[UploadedFile], folder: list[UploadedFile], listing: str) -> list[Source]:
    """Raises InputError where there is too much, or a folder is incomplete."""
    _check_upload(len(files), sum(file.size or 0 for file in (*files, *folder)))
    sources = [Source(*each) for each in _numbered(map(_read, files))]
    return [*sources, _zipped(folder, listing)] if folder else sources


def _check_upload(count: int, size: int) -> None:
    limits = settings.LIMITS
    if count > limits.sheet_files:
        raise InputError(Problem("too_many_sheet_files", {"limit": limits.sheet_files}))
    if size > limits.upload_bytes:
        raise InputError(Problem("upload_too_large", {"limit": limits.upload_bytes}))


def _read(file: UploadedFile) -> tuple[str, bytes]:
    return tidy(file.name or ""), file.read()


def _numbered(files: Iterable[tuple[str, bytes]]) -> list[tuple[str, bytes]]:
    """Put a number before each name that came before, so that no file hides another."""
    named: dict[str, bytes] = {}
    for number, (name, data) in enumerate(files, start=1):
        while name in named:
            name = f"{number}-{name}"
        named[name] = data
    return list(named.items())


def _zipped(files: list[UploadedFile], listing: str) -> Source:
    """Pack a folder as a zip, which is then read as any other."""
    if listing:
        parts = list(_parts(files[0], listing))
        name = parts[0][0].partition("/")[0]
        parts = [(path.removeprefix(f"{name}/"), data) for path, data in parts]
    else:
        name, parts = _("Folder"), list(map(_read, files))
    out = BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for path, data in _numbered(parts):
            archive.writestr(zipfile.ZipInfo(path), data)
    return Source(tidy(name), out.getvalue())


def _parts(file: UploadedFile, listing: str) -> Iterator[tuple[str, bytes]]:
    try:
        listed = _LISTING.validate_json(listing)
    except ValidationError:
        listed = []
    _check_upload(len(listed), 0)
    if not listed or sum(size for _path, size in listed) != file.size:
        raise InputError(Problem("folder_incomplete"))
    for path, size in listed:
        if len(path) > _LONGEST_PATH:
            shown = path[:_LONGEST_PATH]
            raise InputError(Problem("path_too_long", {"limit": _LONGEST_PATH}, file=shown))
        yield path, file.read(size)
