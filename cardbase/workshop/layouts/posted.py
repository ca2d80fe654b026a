"""Reads the draft that the editor's page sends."""

import re

from django.http import HttpRequest

from cardbase.workshop.toml_edits import apply_edits, read_edits

# `base` is the fingerprint of the saved layout that the draft would replace.
Draft = dict[str, str]

_NAMES = ("toml", "base", "sample", "query", "back", "low_ink", "remove")


def posted_draft(request: HttpRequest) -> Draft:
    # No database takes a NUL, and browsers send every line break as CRLF.
    return {
        name: request.POST.get(name, "").replace("\r\n", "\n").replace("\0", "") for name in _NAMES
    }


def write_edits(request: HttpRequest, draft: Draft) -> None:
    """Make the posted edits in the draft's text, or raise InputError and make none."""
    if edits := read_edits(request.POST.get("edits") or "[]"):
        draft["toml"] = apply_edits(draft["toml"], edits)


def posted_numbers(request: HttpRequest, name: str) -> list[int]:
    return [int(each) for each in re.findall(r"-?[0-9]{1,9}", request.POST.get(name, ""))]
