"""Writing a game's folder over an earlier export, without what the game has lost since."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from cardbase.core.files.atomic import open_atomic
from cardbase.core.files.folders import GAME_FILE, Folder, open_folder
from cardbase.workshop.folders.contents import is_game_file
from rules import InputError, Problem

# The SHA-256 of each file that an export wrote, by path. Loading passes over hidden files.
_RECORD = ".cardbase-export.json"


def rewrite_folder(path: Path, files: Mapping[str, bytes]) -> list[Problem]:
    """Write the files. Gives a notice if loading the folder would read others as well."""
    # First, since a file system may take an old name and a new one for the same file.
    others = _remove_earlier_files(path, files) if (path / GAME_FILE).is_file() else []
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        with open_atomic(path / name) as out:
            out.write(data)
    with open_atomic(path / _RECORD) as out:
        digests = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
        out.write(json.dumps(digests, indent=1, sort_keys=True).encode() + b"\n")
    values = {"count": len(others), "names": others}
    return [Problem("files_left", values, file=str(path))] if others else []


def _remove_earlier_files(path: Path, wanted: Mapping[str, bytes]) -> list[str]:
    """Remove the unwanted files that are just as an export wrote them, and give the others."""
    record, others = _read_record(path), []
    with open_folder(path) as folder:
        for name in sorted(folder.files.keys() - wanted.keys()):
            if name in record and _has_digest(folder, name, record[name]):
                (path / name).unlink(missing_ok=True)
            elif is_game_file(name):
                others.append(name)
    return others


def _read_record(path: Path) -> Mapping[str, object]:
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(record := json.loads((path / _RECORD).read_bytes()), dict):
            return record
    return {}


def _has_digest(folder: Folder, name: str, digest: object) -> bool:
    try:
        data = folder.read(name, max(settings.LIMITS.sheet_bytes, settings.LIMITS.image_bytes))
    except InputError:
        return False
    return hashlib.sha256(data).hexdigest() == digest
