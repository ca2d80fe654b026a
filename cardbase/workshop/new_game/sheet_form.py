"""The first step's form, which takes files, a folder, a zip or a pasted table."""

from io import BytesIO
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from cardbase.core.files.decoding import USUAL_ENCODINGS
from cardbase.core.files.folders import GAME_FILE, ZIP_FAULTS
from cardbase.core.files.zips import open_zip
from cardbase.core.problems import describe_problem
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.uploads.receiving import received
from rules import InputError

_MOST_ERRORS = 20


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
            sources = received(files, folder, data["listing"])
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


def _is_game(source: Source) -> bool:
    limits = settings.LIMITS
    try:
        names = open_zip(BytesIO(source.data), limits.zip_entries, limits.zip_bytes).namelist()
    except (InputError, *ZIP_FAULTS):  # Reading the sheets says what is wrong with it.
        names = [source.name]
    return any(name.rpartition("/")[2] == GAME_FILE for name in names)
