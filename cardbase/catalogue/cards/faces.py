"""Card faces as WebP, drawn once and then kept on disk, up to a size limit."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.files.atomic import write_atomic
from rules import Card, Printing, Problem

FACE_WIDTHS = (240, 360, 560, 840)
# Each folder keeps to its share of the limit, so no write has to list the whole cache.
_FOLDERS = 256


class FaceImage(NamedTuple):
    data: bytes
    lasting: bool = True


def face_image(snapshot: Snapshot, card: Card, printing: Printing | None, width: int) -> FaceImage:
    key = snapshot.face_key(card, printing)
    path = Path(settings.CACHE_DIR) / "faces" / key[:2] / f"{key}-{width}.webp"
    with suppress(OSError):
        if kept := path.read_bytes():  # A power cut can leave an empty file.
            with suppress(OSError):
                os.utime(path)
            return FaceImage(kept)
    face = snapshot.press.face(card, printing)
    image = snapshot.press.image_of(face, width)
    # An upload that the disk has lost comes back under the same key, so this must not be kept.
    if any(snapshot.stored_name(name) for name in _files_left_out(face.problems)):
        return FaceImage(image, lasting=False)
    with suppress(OSError):  # A full disk makes faces slow, but need not hide them.
        write_atomic(path, image)
        _drop_least_used(path.parent, settings.LIMITS.face_cache_bytes // _FOLDERS)
    return FaceImage(image)


def _files_left_out(problems: Iterable[Problem]) -> list[str]:
    return [str(p.values["file"]) for p in problems if p.code in ("art_missing", "art_unreadable")]


def _drop_least_used(folder: Path, room: int) -> None:
    files = [(path.stat(), path) for path in folder.iterdir()]
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
        room -= status.st_size
        if room < 0:
            path.unlink(missing_ok=True)
