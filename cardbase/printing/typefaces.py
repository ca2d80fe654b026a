"""The bundled fonts: which one draws a character, and how wide a word is."""

import threading
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from cardbase.printing.steps import Run

_FOLDER = Path(__file__).parent / "fonts"
_STAND_IN = Run("SourceSans3-Regular", "□")
_SANS = ("SourceSans3-Regular", "NanumGothic")
_SANS_BOLD = ("SourceSans3-Bold", "NanumGothicBold")
# Each font of a chain is loaded only when those before it lack a character.
_CHAINS = {
    ("sans", "regular"): _SANS,
    ("sans", "bold"): _SANS_BOLD,
    ("sans", "italic"): ("SourceSans3-It", *_SANS),
    ("serif", "regular"): ("SourceSerif4-Regular", *_SANS),
    ("serif", "bold"): ("SourceSerif4-Bold", *_SANS_BOLD),
    ("serif", "italic"): ("SourceSerif4-It", "SourceSans3-It", *_SANS),
}

_lock = threading.Lock()
_widths: dict[str, dict[int, float]] = {}


class Typeface(NamedTuple):
    family: str
    style: str


class Shaped(NamedTuple):
    runs: tuple[Run, ...]
    width: float  # At a size of 1.
    missing: str = ""


class _SharedFont(TTFont):
    def addObjects(self, doc: Any) -> None:
        # Making a subset moves a read position that every document shares.
        with _lock:
            super().addObjects(doc)


def _widths_of(font: str) -> dict[int, float]:
    if font not in _widths:
        with _lock:
            if font not in _widths:
                loaded = _SharedFont(font, str(_FOLDER / f"{font}.ttf"), asciiReadable=False)
                pdfmetrics.registerFont(loaded)
                face: Any = loaded.face
                # ReportLab cannot map characters past U+FFFF back to text.
                drawn = (code for code, glyph in face.charToGlyph.items() if glyph and code < 65536)
                _widths[font] = {code: face.charWidths[code] / 1000 for code in drawn}
    return _widths[font]


@lru_cache(maxsize=20_000)
def shape(text: str, typeface: Typeface) -> Shaped:
    """A word as runs of one font each. A character that no font has becomes an empty square."""
    glyphs, missing = [], ""
    for character in text:
        font = next((f for f in _CHAINS[typeface] if ord(character) in _widths_of(f)), None)
        glyphs.append(Run(font, character) if font else _STAND_IN)
        missing += "" if font else character
    width = sum(_widths_of(glyph.font)[ord(glyph.text)] for glyph in glyphs)
    return Shaped(merged(glyphs), width, missing)


def merged(runs: list[Run]) -> tuple[Run, ...]:
    by_font = groupby(runs, key=lambda run: run.font)
    return tuple(Run(font, "".join(run.text for run in group)) for font, group in by_font)


def letter_of(glyph: Run) -> Shaped:
    """One character whose font is already chosen."""
    return Shaped((glyph,), _widths_of(glyph.font)[ord(glyph.text)])
