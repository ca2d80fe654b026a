"""Makes bitmaps by rasterising PDF pages, so that screen and paper cannot differ."""

import ctypes
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL import Image

# PDFium is not thread-safe, even across documents.
_lock = threading.Lock()


def rasterise(pdf: bytes, width: int, page_index: int = 0) -> Image.Image:
    with _lock, closing(pypdfium2.PdfDocument(pdf)) as document:
        page = document[page_index]
        return _render(page, (width, round(width * page.get_height() / page.get_width())))


def rasterise_over(pixels: bytearray, size: tuple[int, int], pdf: bytes) -> None:
    """Draw the first page on top of these pixels, which are RGBX."""
    raw, buffer = pypdfium2.raw, (ctypes.c_ubyte * len(pixels)).from_buffer(pixels)
    with (
        _lock,
        closing(pypdfium2.PdfDocument(pdf)) as document,
        closing(
            pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRx, buffer=buffer)
        ) as bitmap,
    ):
        raw.FPDF_RenderPageBitmap(bitmap, document[0], 0, 0, *size, 0, raw.FPDF_REVERSE_BYTE_ORDER)


def rasterise_all(pdf: Path, size: tuple[int, int], pages: int) -> Iterator[Image.Image]:
    """Rasterise each page at exactly this size, in another process, so the lock stays free."""
    # -P keeps this package's modules from hiding the standard library's.
    command = [sys.executable, "-P", __file__, str(pdf), *map(str, size)]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as worker:
        assert worker.stdout
        try:
            for _ in range(pages):
                yield Image.frombytes("RGB", size, worker.stdout.read(size[0] * size[1] * 3))
        finally:
            worker.kill()


def to_webp(image: Image.Image) -> bytes:
    out = BytesIO()
    image.save(out, "WEBP", quality=88, method=0)
    return out.getvalue()


def _render(page: pypdfium2.PdfPage, size: tuple[int, int]) -> Image.Image:
    """Render through the C interface, since `page.render` takes a scale and rounds the size up."""
    raw = pypdfium2.raw
    with closing(pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGRx)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, *size, 0, 0)
        image: Image.Image = bitmap.to_pil().convert("RGB")
        return image


def _write_pages(path: str, width: str, height: str) -> None:
    for page in pypdfium2.PdfDocument(path):
        with closing(page):
            sys.stdout.buffer.write(_render(page, (int(width), int(height))).tobytes())


if __name__ == "__main__":
    with suppress(BrokenPipeError):  # Whoever wanted the pages was killed.
        _write_pages(*sys.argv[1:])
