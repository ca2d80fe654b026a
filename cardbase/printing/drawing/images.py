"""Checks and normalises uploaded pictures."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import ExifTags, Image, ImageOps

from cardbase.printing.drawing.profiles import in_srgb, needs_converting
from cardbase.printing.drawing.steps import Picture
from rules import InputError, Problem

MOST_PIXELS = 50_000_000
# Drawing takes whatever a site with a higher limit has let in, as far as Pillow will open it.
_MOST_DRAWN_PIXELS = 178_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
_JPEG_END = b"\xff\xd9"


def check_image(data: bytes, most_pixels: int = MOST_PIXELS) -> tuple[bytes, str]:
    """Convert a picture to an upright sRGB JPEG or PNG, with its suffix. Raises InputError."""
    picture = read_picture(data, min(most_pixels, _MOST_DRAWN_PIXELS), thorough=True)
    return picture.data, ".jpg" if picture.is_jpeg else ".png"


def read_picture(
    data: bytes, most_pixels: int = _MOST_DRAWN_PIXELS, *, thorough: bool = False
) -> Picture:
    """Read a picture. A JPEG that ends properly is only decoded if `thorough`, as on upload."""
    with opened_picture(data, most_pixels) as image:
        return _normalised(image, data, thorough)


@contextmanager
def opened_picture(data: bytes, most_pixels: int = _MOST_DRAWN_PIXELS) -> Iterator[Image.Image]:
    """Open a picture. Damage that shows, then or on decoding it, is raised as InputError."""
    too_large = InputError(Problem("image_too_large", {"limit": f"{most_pixels / 1e6:g}"}))
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            if image.width * image.height > most_pixels:
                raise Image.DecompressionBombError
            yield image
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error):
        raise InputError(Problem("image_unreadable")) from None


def _normalised(image: Image.Image, data: bytes, thorough: bool) -> Picture:
    is_jpeg = image.format in ("JPEG", "MPO")
    upright = image.getexif().get(ExifTags.Base.Orientation, 1) == 1
    is_srgb = image.mode in ("RGB", "RGBA") and not needs_converting(image)
    if upright and is_srgb and (is_jpeg or image.format == "PNG"):
        picture = Picture(data, image.width, image.height, is_jpeg)
        if thorough or not (is_jpeg and data.endswith(_JPEG_END)):
            image.draft("RGB", (1, 1))  # Decoding a JPEG small is quick, and still finds damage.
            image.load()
        return picture
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I;16"):  # A plain conversion would clip it to white.
        image = image.point(lambda level: level / 256).convert("L")
    image = in_srgb(image)
    out = BytesIO()
    image.save(out, "JPEG" if is_jpeg else "PNG", quality=92, icc_profile=None)
    return Picture(out.getvalue(), image.width, image.height, is_jpeg)
