"""The texts that a designer writes: game.toml, layout.toml and rules.md."""

from django.conf import settings

from rules import InputError, Problem


def check_document(text: str, file: str = "") -> None:
    if len(text.encode(errors="replace")) > (limit := settings.LIMITS.document_bytes):
        raise InputError(Problem("file_too_large", {"limit": limit}, file=file))
