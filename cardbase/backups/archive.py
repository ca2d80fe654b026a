"""A backup's file: a zip of rows and uploads, with a manifest that vouches for each of them."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from pydantic import BaseModel, ValidationError

from rules import InputError, Problem

FORMAT_VERSION = 1
_MANIFEST = "manifest.json"
_LARGEST_MANIFEST = 200_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


class _Version(BaseModel):
    format_version: int


class Manifest(_Version):
    made_at: str
    migrations: list[tuple[str, str]]  # The rows fit the tables that these make.
    checksums: dict[str, str]  # SHA-256, by member.


class ArchiveWriter:
    def __init__(self, file: BinaryIO) -> None:
        self._zip = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        self._checksums: dict[str, str] = {}

    def add(self, name: str, chunks: Iterable[bytes]) -> None:
        digest = hashlib.sha256()
        with self._zip.open(name, "w", force_zip64=True) as member:
            for chunk in chunks:
                digest.update(chunk)
                member.write(chunk)
        self._checksums[name] = digest.hexdigest()

    def finish(self, made_at: str, migrations: list[tuple[str, str]]) -> None:
        manifest = Manifest(
            format_version=FORMAT_VERSION,
            made_at=made_at,
            migrations=migrations,
            checksums=self._checksums,
        )
        self._zip.writestr(_MANIFEST, manifest.model_dump_json(indent=1))

    def close(self) -> None:
        self._zip.close()


@dataclass(frozen=True)
class Archive:
    zip: zipfile.ZipFile
    manifest: Manifest

    def names_in(self, folder: str) -> list[str]:
        return [name for name in self.manifest.checksums if name.startswith(f"{folder}/")]

    def rows(self, name: str) -> Iterator[list[object]]:
        with self.zip.open(name) as member:
            yield from map(json.loads, member)


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    """Reads the whole file first, so that a damaged one is refused before anything changes."""
    with path.open("rb") as file:
        try:
            opened = zipfile.ZipFile(file)
            manifest = _manifest(opened)
        except InputError as error:
            raise error.at(file=str(path)) from None
        except _DAMAGE:
            raise InputError(Problem("not_a_backup", file=str(path))) from None
        for name, checksum in manifest.checksums.items():
            if _checksum(opened, name) != checksum:
                raise InputError(Problem("backup_damaged", {"name": name}, file=str(path)))
        yield Archive(opened, manifest)


def _manifest(opened: zipfile.ZipFile) -> Manifest:
    with opened.open(_MANIFEST) as member:
        text = member.read(_LARGEST_MANIFEST)
    try:
        version = _Version.model_validate_json(text).format_version
        if version > FORMAT_VERSION:
            values = {"version": version, "supported": FORMAT_VERSION}
            raise InputError(Problem("newer_version", values))
        return Manifest.model_validate_json(text)
    except ValidationError:
        raise InputError(Problem("not_a_backup")) from None


def _checksum(opened: zipfile.ZipFile, name: str) -> str:
    digest = hashlib.sha256()
    try:
        with opened.open(name) as member:
            while chunk := member.read(1 << 20):
                digest.update(chunk)
    except _DAMAGE:
        return ""
    return digest.hexdigest()
