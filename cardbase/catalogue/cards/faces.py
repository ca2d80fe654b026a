"""Card faces as WebP, drawn once and then kept on disk, up to a size limit."""

from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from django.conf import settings

from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.files.cache import FileCache
from cardbase.printing import as_printed
from cardbase.printing.screen.orders import FaceImage, FaceOrder
from cardbase.printing.screen.workers import face_workers
from rules import Card, Printing

FACE_WIDTHS = (240, 360, 560, 840)

_turns: WeakValueDictionary[str, Lock] = WeakValueDictionary()
_finding_turn = Lock()


def face_image(snapshot: Snapshot, card: Card, printing: Printing | None, width: int) -> FaceImage:
    name, cache = _file_name(snapshot.face_key(card, printing), width), _faces()
    with _finding_turn:
        turn = _turns.setdefault(name, Lock())
    with turn:  # Whoever asks for a face that is being drawn waits for it.
        if kept := cache.read(name):
            return FaceImage(kept)
        image = draw_face(snapshot, card, printing, width)
        if image.lasting:
            cache.write(name, image.data)
        return image


def is_drawn(key: str, width: int) -> bool:
    return _faces().holds(_file_name(key, width))


def draw_face(snapshot: Snapshot, card: Card, printing: Printing | None, width: int) -> FaceImage:
    """Draw a face without keeping it."""
    card = as_printed(card, printing)
    pictures = snapshot.stored_paths(n for each in card.printings for n in (each.art, each.image))
    art = FileCache(Path(settings.CACHE_DIR) / "art", settings.LIMITS.art_cache_bytes, digits=1)
    return face_workers.draw(FaceOrder(snapshot.public.design, card, pictures, width, art))


def _faces() -> FileCache:
    return FileCache(Path(settings.CACHE_DIR) / "faces", settings.LIMITS.face_cache_bytes)


def _file_name(key: str, width: int) -> str:
    return f"{key}-{width}.webp"
