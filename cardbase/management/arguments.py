"""Arguments that the importing commands share."""

from argparse import ArgumentParser
from collections.abc import Iterable
from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext as _

from cardbase.management.base import read_input
from cardbase.spreadsheets.reading.sources import Bundle, unpack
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
    sources = (replace(read_source(path, encoding), tab=tab) for path in paths)
    return unpack(sources, settings.LIMITS)
