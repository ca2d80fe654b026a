"""Card faces as WebP, drawn once and then kept on disk."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from cardbase.catalogue.media import write_whole
from cardbase.catalogue.snapshots import Snapshot
from rules import Card, Printing

FACE_WIDTHS = (240, 360, 560, 840)


def face_image(snapshot: Snapshot, card: Card, printing: Printing | None, width: int) -> bytes:
    key = snapshot.face_key(card, printing)
    path = Path(settings.CACHE_DIR) / "faces" / key[:2] / f"{key}-{width}.webp"
    with suppress(OSError):
        if kept := path.read_bytes():  # A power cut can leave an empty file.
            return kept
    image = snapshot.press.image(card, printing, width)
    with suppress(OSError):  # A full disk makes faces slow, but need not hide them.
        write_whole(path, image)
    return image
