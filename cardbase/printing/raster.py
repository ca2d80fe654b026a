"""Bitmaps. Each is a PDF page rasterised, so that screen and paper cannot differ."""

import threading
from contextlib import closing
from io import BytesIO

import pypdfium2
from PIL import Image

# PDFium is not thread-safe, even across documents.
_lock = threading.Lock()


def rasterise(pdf: bytes, width: int) -> Image.Image:
    with _lock, closing(pypdfium2.PdfDocument(pdf)) as document:
        page = document[0]
        # The size is rounded up, so aim just short of the width.
        scale = (width - 0.01) / page.get_width()
        with closing(page.render(scale, prefer_bgrx=True, rev_byteorder=True)) as bitmap:
            image: Image.Image = bitmap.to_pil().convert("RGB")
            return image


def to_webp(image: Image.Image) -> bytes:
    out = BytesIO()
    image.save(out, "WEBP", quality=88, method=0)
    return out.getvalue()
