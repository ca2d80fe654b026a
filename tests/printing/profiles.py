"""Small colour profiles, made from the numbers that define them."""

import struct
from itertools import product

_D50 = (0.9642, 1.0, 0.8249)


def _fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def _xyz(*numbers):
    return b"XYZ \0\0\0\0" + _fixed(*numbers)


def _profile(spaces, tags):
    tags = {b"wtpt": _xyz(*_D50), **tags}
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, data in tags.items():
        table += name + struct.pack(">II", start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    head = struct.pack(">III", start + len(body), 0, 0x02100000) + spaces + bytes(12) + b"acsp"
    head = (head.ljust(68, b"\0") + _fixed(*_D50)).ljust(128, b"\0")
    return head + struct.pack(">I", len(tags)) + table + body


def wide_rgb():
    """The primaries and the gamma of Adobe RGB."""
    curves = dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), b"curv" + struct.pack(">IIH", 0, 1, 563))
    primaries = {
        b"rXYZ": _xyz(0.60974, 0.31111, 0.01947),
        b"gXYZ": _xyz(0.20528, 0.62567, 0.06087),
        b"bXYZ": _xyz(0.14919, 0.06322, 0.74457),
    }
    return _profile(b"mntrRGB XYZ ", curves | primaries)


def inks(green):
    """A press on which cyan and yellow together give this Lab colour."""
    lightness, a, b = green
    corners = {(0, 0, 0, 0): (255, 128, 128), (1, 0, 1, 0): (lightness * 2.55, a + 128, b + 128)}
    grid = (corners.get(ink, (0, 128, 128)) for ink in product((0, 1), repeat=4))
    table = b"mft1\0\0\0\0\4\3\2\0" + _fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + bytes(range(256)) * 4
    table += bytes(round(level) for lab in grid for level in lab) + bytes(range(256)) * 3
    return _profile(b"prtrCMYKLab ", {b"A2B0": table, b"A2B1": table})
