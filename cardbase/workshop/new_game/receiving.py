"""The first step's form, which takes files, a folder, a zip or a pasted table."""

import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _
from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from cardbase.core.files.decoding import USUAL_ENCODINGS
from cardbase.core.files.folders import GAME_FILE, ZIP_FAULTS
from cardbase.core.files.zips import open_zip
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.reading.tables import Source
from rules import InputError, Problem
from rules.folding import tidy

_LONGEST_PATH = 500
_MOST_ERRORS = 20
# A browser sends no paths, and a server opens only so many files at once. So `upload.js` sends a
# folder as one file, and lists the path and the size of each of its parts.
_LISTING: TypeAdapter[list[tuple[str, int]]] = TypeAdapter(list[tuple[str, NonNegativeInt]])


def error_for(error: InputError) -> forms.ValidationError:
    problems = error.problems[:_MOST_ERRORS]
    return forms.ValidationError(
        [forms.ValidationError(describe_problem(p), p.code) for p in problems]
    )


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.Field):
    """Any number of files, of which some may be empty."""

    widget = _FilesInput


class SheetForm(forms.Form):
    file = _FilesField(
        label=_("Your sheets"),
        required=False,
        help_text=_("XLSX, ODS, CSV, TSV, JSON or YAML, with any pictures, or a zip of them."),
    )
    folder = _FilesField(
        label=_("Or a whole folder"), required=False, widget=_FilesInput({"webkitdirectory": True})
    )
    listing = forms.CharField(required=False, widget=forms.HiddenInput)
    pasted = forms.CharField(
        label=_("Or paste a table"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=[(name, name) for name in ("", *USUAL_ENCODINGS)],
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        files, folder = data["file"] or [], data["folder"] or []
        if bool(files or folder) == bool(data["pasted"].strip()):
            raise forms.ValidationError(_("Either choose a file or paste a table."))
        try:
            _check_upload(len(files), sum(file.size or 0 for file in (*files, *folder)))
            sources = [Source(*each) for each in _numbered(map(_read, files))]
            if folder:
                sources.append(_zipped(folder, data["listing"]))
            if any(map(_is_game, sources)):
                raise forms.ValidationError(_("This is a whole game, not its sheets."), "game")
        except InputError as error:
            raise error_for(error) from None
        return data | {"sources": sources or [Source("", data["pasted"].encode())]}

    @property
    def holds_game(self) -> bool:
        return self.has_error("__all__", "game")

    @property
    def needs_encoding(self) -> bool:
        return self.has_error("__all__", "bad_encoding")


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
        name, parts = str(_("Folder")), list(map(_read, files))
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


def _is_game(source: Source) -> bool:
    limits = settings.LIMITS
    try:
        names = open_zip(BytesIO(source.data), limits.zip_entries, limits.zip_bytes).namelist()
    except (InputError, *ZIP_FAULTS):  # Reading the sheets says what is wrong with it.
        names = [source.name]
    return any(name.rpartition("/")[2] == GAME_FILE for name in names)
