"""Arguments that the importing commands share."""

import os
from argparse import ArgumentParser
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from cardbase.management.base import read_input
from cardbase.spreadsheets.reading.bundles import Bundle, Gatherer
from cardbase.spreadsheets.reading.tables import Source


def add_id_arguments(parser: ArgumentParser) -> None:
    ids = parser.add_mutually_exclusive_group()
    ids.add_argument(
        "--allow-renames", action="store_true", help=_("let ids rename more than five cards")
    )
    ids.add_argument(
        "--ignore-ids", action="store_true", help=_("skip the id column, and match cards by name")
    )


def add_encoding_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", help=_("the file's encoding, such as cp949"))


def read_source(path: str, encoding: str | None) -> Source:
    return Source(path, read_input(path, settings.LIMITS.sheet_bytes), encoding)


def read_bundle(paths: Iterable[str], encoding: str | None, tab: str | None = None) -> Bundle:
    """Gather the sheets and pictures of files, folders and zips. `-` is standard input."""
    gatherer = Gatherer(settings.LIMITS)
    for path in paths:
        source = Source(path, b"", encoding, tab)
        if path not in ("", "-") and os.path.isdir(path):  # noqa: PTH112 (it never raises)
            # A folder's name is that of its table, and `.` is none.
            name = str(Path(path).resolve()) if Path(path).name in ("", "..") else path
            gatherer.add_folder(replace(source, name=name), Path(path))
        elif not _add_zip(gatherer, source):
            gatherer.add_file(replace(source, data=read_source(path, encoding).data))
            if path != "-" and Path(path).is_file():
                gatherer.offer_pictures_beside(path)
    return gatherer.bundle()


def _add_zip(gatherer: Gatherer, source: Source) -> bool:
    """Leave a zip on the disk, since with its pictures it may be far larger than any sheet."""
    # Reading the file as a sheet will say what is wrong with it.
    with suppress(OSError), ExitStack() as stack:
        path = Path(source.name)
        if path.is_file() and gatherer.add_zip(source, stack.enter_context(path.open("rb"))):
            stack.pop_all()
            return True
    return False
