"""Adds ready-made forms, pictures and text to a PDF. Only this module uses ReportLab's internals.

Its public API is much slower at this, and holds more copies of the art in memory.
So ReportLab is pinned to one version: check this module when raising it.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from reportlab.pdfbase import pdfdoc, pdfmetrics

_SHORT_STREAM = 20_000
_PAST_FFFF = re.compile(r"<([0-9A-F]{5,6})>")


class PdfObjects:
    def __init__(self, canvas: Any, out: BinaryIO, compress: bool) -> None:
        self._canvas, self._file, self._out, self._compress = canvas, canvas._doc, out, compress
        self._fonts = pdfdoc.PDFObjectReference(pdfdoc.BasicFonts).format(self._file).decode()
        self.references: dict[str, str] = {}

    def add(self, entries: str, content: bytes, encoding: str = "") -> str:
        """Add a stream with these dictionary entries, and return its name."""
        if self._compress and not encoding:
            content, encoding = _compressed(content), "/FlateDecode"
        if encoding:
            entries += f" /Filter {encoding}"
        name = f"f{len(self.references)}"
        stream = _Stream(entries, content, self._out)
        reference = self._file.Reference(stream, pdfdoc.xObjectName(name))
        self.references[name] = reference.format(self._file).decode()
        return name

    def resources(self, used: Iterable[str]) -> str:
        objects = "".join(f"/{pdfdoc.xObjectName(name)} {self.references[name]}" for name in used)
        return f"/Resources <</Font {self._fonts} /XObject <<{objects}>>>>"

    def use(self, name: str, used: dict[str, None]) -> str:
        """Return the operator that draws a stream, and note its name in `used`."""
        used[name] = None
        return f"/{pdfdoc.xObjectName(name)} Do"

    def end_page(self, used: Iterable[str]) -> None:
        self._canvas._formsinuse.extend(used)
        self._canvas.showPage()

    def encode(self, text: str, font_name: str) -> Iterator[tuple[str, bytes]]:
        """Split text by the font's subsets, into each subset's name and its character codes."""
        font: Any = pdfmetrics.getFont(font_name)
        for subset, codes in font.splitString(text, self._file):
            yield font.getSubsetInternalName(subset, self._file), codes


def _compressed(content: bytes) -> bytes:
    """A card's few operators gain nothing from a hard search and large tables, but pixels do."""
    if len(content) >= _SHORT_STREAM:
        return zlib.compress(content)
    compressor = zlib.compressobj(level=1, wbits=11, memLevel=4)
    return compressor.compress(content) + compressor.flush()


def mend_text_maps(document: Any) -> None:
    """Write characters past U+FFFF in UTF-16, as ReportLab does not, so that they can be copied."""
    for name, stream in document.idToObject.items():
        if name.startswith("toUnicodeCMap:"):
            stream.content = _PAST_FFFF.sub(_in_utf16, stream.content)


def _in_utf16(code: re.Match[str]) -> str:
    return f"<{chr(int(code[1], 16)).encode('utf-16-be').hex()}>"


class _Stream(pdfdoc.PDFObject):
    def __init__(self, entries: str, content: bytes, out: BinaryIO) -> None:
        self._head = f"<</Type /XObject {entries} /Length {len(content)}>>\nstream\n".encode()
        self._content, self._out = content, out

    def format(self, document: Any) -> bytes:
        # ReportLab would gather the whole file and then join it: two more copies of all the art.
        gathered = document.__accum__.strings
        self._out.writelines(gathered)
        gathered.clear()
        return b"".join((self._head, self._content, b"\nendstream\n"))
