"""Keeps copies of large pictures at the sizes that faces on a screen need."""

import threading
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from cardbase.core.files.cache import FileCache
from cardbase.printing.drawing.images import opened_picture
from cardbase.printing.drawing.profiles import in_srgb
from rules import InputError

# The shorter side of the copy that smaller ones are made from. It fills the widest face.
_MASTER = 1200
_decoding = threading.Lock()  # One large picture in memory at a time.


def read_scaled(path: Path, side: int, copies: FileCache) -> bytes | None:
    """Read an upload, or if it is a larger picture, a copy whose shorter side has this length."""
    try:
        return copies.read(_name(path, side)) or _first_reading(path, side, copies)
    except OSError:
        return None


def _name(path: Path, side: int) -> str:
    return f"{path.stem}-srgb-{side}"


def _first_reading(path: Path, side: int, copies: FileCache) -> bytes:
    with _decoding:
        master = side < _MASTER and copies.read(_name(path, _MASTER))
        data = master or path.read_bytes()
        for each in (side,) if master or side >= _MASTER else (_MASTER, side):
            if smaller := _scaled(data, each):
                copies.write(_name(path, each), data := smaller)
        return data


def _scaled(data: bytes, side: int) -> bytes | None:
    """Scale a picture down. Gives None for a small one, and for a font or a damaged file."""
    try:
        with opened_picture(data) as image:
            if min(image.size) <= side or image.mode not in ("RGB", "RGBA"):
                return None
            scale = side / min(image.size)
            size = round(image.width * scale), round(image.height * scale)
            image.thumbnail(size, Image.Resampling.LANCZOS, reducing_gap=1.25)
            return _encoded(in_srgb(ImageOps.exif_transpose(image)))
    except InputError:
        return None


def _encoded(image: Image.Image) -> bytes:
    out = BytesIO()
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        image.save(out, "PNG", compress_level=1, icc_profile=None)
    else:
        image.convert("RGB").save(out, "JPEG", quality=92, subsampling=0)
    return out.getvalue()
