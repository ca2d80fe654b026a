"""Writes a PDF's numbered objects as they come, so that a print never holds all of its art.

ReportLab's own writer keeps the whole file in memory, and takes longer to wrap one face than we
take to lay it out.
"""

import zlib
from typing import BinaryIO

_HEADER = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"  # The remark tells programs that the file is binary.
_TINY_STREAM, _SHORT_STREAM = 2_000, 20_000  # In bytes. A tiny one is not worth compressing.


class PdfObjects:
    """Each method gives the reference by which other objects name the new one."""

    def __init__(self, out: BinaryIO, compress: bool) -> None:
        self._out, self._compress = out, compress
        self._starts: dict[str, int] = {}
        self._size = out.write(_HEADER)

    def reserve(self) -> str:
        """For an object that others name before it can be written."""
        reference = f"{len(self._starts) + 1} 0 R"
        self._starts[reference] = 0
        return reference

    def dictionary(self, entries: str, reserved: str = "") -> str:
        return self._write(reserved or self.reserve(), f"<<{entries}>>".encode())

    def stream(self, entries: str, content: bytes, encoding: str = "") -> str:
        """`encoding` is the filter that the content already has."""
        if self._compress and not encoding and len(content) >= _TINY_STREAM:
            content, encoding = _compressed(content), "/FlateDecode"
        if encoding:
            entries += f" /Filter {encoding}"
        head = f"<<{entries} /Length {len(content)}>>\nstream\n".encode()
        return self._write(self.reserve(), head, content, b"\nendstream")

    def finish(self, trailer: str) -> None:
        table = "".join(f"{start:010} 00000 n \n" for start in self._starts.values())
        count = len(self._starts) + 1
        self._out.write(
            f"xref\n0 {count}\n0000000000 65535 f \n{table}"
            f"trailer\n<</Size {count} {trailer}>>\nstartxref\n{self._size}\n%%EOF\n".encode()
        )

    def _write(self, reference: str, *body: bytes) -> str:
        self._starts[reference] = self._size
        parts = (f"{reference[:-1]}obj\n".encode(), *body, b"\nendobj\n")
        self._size += sum(map(self._out.write, parts))
        return reference


def in_utf16(text: str) -> str:
    """Write text in hexadecimal, where nothing in it can be taken for an operator."""
    return text.encode("utf-16-be", "replace").hex()


def _compressed(content: bytes) -> bytes:
    """A frame's operators gain nothing from a hard search and large tables, but pixels do."""
    if len(content) >= _SHORT_STREAM:
        return zlib.compress(content)
    compressor = zlib.compressobj(level=1, wbits=11, memLevel=4)
    return compressor.compress(content) + compressor.flush()
