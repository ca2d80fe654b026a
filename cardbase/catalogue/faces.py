"""Card faces as WebP, drawn once and then kept on disk, up to a size limit."""

import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from cardbase.catalogue.media import write_whole
from cardbase.catalogue.snapshots import Snapshot
from rules import Card, Printing

FACE_WIDTHS = (240, 360, 560, 840)
# Each folder keeps to its share of the limit, so no write has to list the whole cache.
_FOLDERS = 256


def face_image(snapshot: Snapshot, card: Card, printing: Printing | None, width: int) -> bytes:
    key = snapshot.face_key(card, printing)
    path = Path(settings.CACHE_DIR) / "faces" / key[:2] / f"{key}-{width}.webp"
    with suppress(OSError):
        if kept := path.read_bytes():  # A power cut can leave an empty file.
            with suppress(OSError):
                os.utime(path)
            return kept
    image = snapshot.press.image(card, printing, width)
    with suppress(OSError):  # A full disk makes faces slow, but need not hide them.
        write_whole(path, image)
        _drop_least_used(path.parent, settings.LIMITS.face_cache_bytes // _FOLDERS)
    return image


def _drop_least_used(folder: Path, room: int) -> None:
    files = [(path.stat(), path) for path in folder.iterdir()]
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
        room -= status.st_size
        if room < 0:
            path.unlink(missing_ok=True)
