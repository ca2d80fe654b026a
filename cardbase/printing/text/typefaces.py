"""Loads our fonts and a game's own, chooses one for each character, and measures words."""

import hashlib
import threading
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from reportlab.lib.rl_accel import fp_str
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import FF_NONSYMBOLIC, FF_SYMBOLIC, TTFont

from cardbase.printing.drawing.steps import Run
from cardbase.printing.text import scripts
from rules import InputError, Problem

ICON = ""  # As a run's font: the run is one inline icon, such as `{gold}`.

_FOLDER = Path(__file__).parents[1] / "fonts"
_SANS, _SANS_BOLD = "SourceSans3-Regular", "SourceSans3-Bold"
# Each font of a chain is loaded only when those before it lack a character.
_CHAINS: dict[tuple[str, str], tuple[str, ...]] = {
    ("sans", "regular"): (_SANS,),
    ("sans", "bold"): (_SANS_BOLD,),
    ("sans", "italic"): ("SourceSans3-It", _SANS),
    ("sans", "bold-italic"): ("SourceSans3-BoldIt", _SANS_BOLD),
    ("serif", "bold-italic"): ("SourceSans3-BoldIt", _SANS_BOLD),
    ("serif", "regular"): ("SourceSerif4-Regular", _SANS),
    ("serif", "bold"): ("SourceSerif4-Bold", _SANS_BOLD),
    ("serif", "italic"): ("SourceSerif4-It", "SourceSans3-It", _SANS),
}
_IDEOGRAPHS = "DroidSansFallback"  # It has no bold.
_SYMBOLS = ("DejaVuSans-Symbols", "Symbola-Symbols")
_STAND_IN = Run(_SANS, "□")

_LOOK, _TEXT = attrgetter("font", "thickened"), attrgetter("text")

_lock = threading.Lock()
_widths: dict[str, dict[int, float]] = {}


class Typeface(NamedTuple):
    family: str
    style: str
    own: str = ""  # A game's font, which comes before the family's.
    own_bold: str = ""
    own_italic: str = ""

    @property
    def strong(self) -> "Typeface":
        own = self.own if self.style == "bold" else self.own_bold
        return Typeface(self.family, "bold", own)

    def marked(self, bold: bool, italic: bool) -> "Typeface":
        """Add to this style what a card's markup asks for."""
        bold, italic = bold or self.style == "bold", italic or self.style == "italic"
        if bold and italic:
            return Typeface(self.family, "bold-italic")
        if italic and self.style != "italic":
            return Typeface(self.family, "italic", self.own_italic)
        return self.strong if bold else self


class Shaped(NamedTuple):
    runs: tuple[Run, ...]
    width: float  # At a size of 1.
    missing: str = ""  # The characters that no font has, and those that we cannot set rightly.


class Subset(NamedTuple):
    """A part of a font, as a PDF writes it."""

    name: str
    program: bytes
    widths: str
    metrics: str


def _widths_of(font: str) -> dict[int, float]:
    if font not in _widths:
        with _lock:
            if font not in _widths:
                _register(TTFont(font, str(_FOLDER / f"{font}.ttf")))
    return _widths[font]


def _register(font: TTFont) -> None:
    pdfmetrics.registerFont(font)
    _widths[font.fontName] = _measure(font.face)


def _measure(face: Any) -> dict[int, float]:
    drawn = (code for code, glyph in face.charToGlyph.items() if glyph)
    return {code: face.charWidths[code] / 1000 for code in drawn}


@lru_cache(maxsize=64)
def font_subset(font: str, characters: str) -> Subset:
    """Make a font of just these characters, numbered from 0."""
    loaded: Any = pdfmetrics.getFont(font)
    face, codes = loaded.face, [ord(character) for character in characters]
    with _lock:  # Making a subset moves a read position that every thread shares.
        program = face.makeSubset(codes)
    metrics = (
        f"/Flags {face.flags & ~FF_NONSYMBOLIC | FF_SYMBOLIC} /FontBBox [{fp_str(*face.bbox)}]"
        f" /Ascent {fp_str(face.ascent)} /Descent {fp_str(face.descent)}"
        f" /CapHeight {fp_str(face.capHeight)} /ItalicAngle {fp_str(face.italicAngle)}"
        f" /StemV {face.stemV}"
    )
    return Subset(face.name.decode(), program, fp_str(*map(face.getCharWidth, codes)), metrics)


def check_font(data: bytes) -> None:
    """Raises InputError unless this is a TrueType font that a PDF can hold."""
    _read_font("checked", data)


def register_font(data: bytes) -> str:
    """Make a game's font usable, under a name that follows its content. Raises InputError."""
    name = f"Game-{hashlib.sha256(data).hexdigest()[:16]}"
    if name not in _widths:
        font = _read_font(name, data)
        with _lock:
            if name not in _widths:
                _register(font)
    return name


def _read_font(name: str, data: bytes) -> TTFont:
    try:
        font = TTFont(name, BytesIO(data))
        face: Any = font.face
        face.makeSubset(list(_measure(face))[:5000])  # Damaged glyphs would only show on saving.
    except Exception as error:  # ReportLab's reader fails in many ways on a damaged file.
        code = "font_restricted" if "does not allow" in str(error) else "font_unreadable"
        raise InputError(Problem(code)) from None
    # ReportLab takes two fonts with one inner name for the same font.
    face.name = name.encode()
    return font


@lru_cache(maxsize=20_000)
def shape(text: str, typeface: Typeface) -> Shaped:
    """Split a word into runs of one font each. A character in no font becomes an empty square."""
    chain = _CHAINS[typeface.family, typeface.style]
    chain = (typeface.own, *chain) if typeface.own else chain
    missing = "" if text.isascii() else "".join(scripts.NEEDS_SHAPING.findall(text))
    with suppress(KeyError):  # Nearly every word is wholly in the first font.
        run = Run(chain[0], text)
        return Shaped((run,) if text else (), width_of(run), missing)
    found = [_glyph(character, chain, "bold" in typeface.style) for character in text]
    missing += "".join(character for character, glyph in zip(text, found, strict=True) if not glyph)
    glyphs = [glyph or _STAND_IN for glyph in found]
    return Shaped(merged(glyphs), sum(map(width_of, glyphs)), missing)


@lru_cache(maxsize=20_000)
def _glyph(character: str, chain: tuple[str, ...], bold: bool) -> Run | None:
    for font in (*chain, *_fallbacks(character, bold)):
        if ord(character) in _widths_of(font):
            return Run(font, character, thickened=bold and font == _IDEOGRAPHS)
    return None


def _fallbacks(character: str, bold: bool) -> tuple[str, ...]:
    """Put a script's own font first, so that its text has one look and loads no other."""
    korean = "NanumGothicBold" if bold else "NanumGothic"
    if scripts.HANGUL.match(character):
        return (korean,)
    if scripts.UNSPACED.match(character):
        return _IDEOGRAPHS, korean
    return () if scripts.NEEDS_SHAPING.match(character) else (*_SYMBOLS, korean, _IDEOGRAPHS)


def merged(runs: list[Run]) -> tuple[Run, ...]:
    joined: list[Run] = []
    for (font, thickened), alike in groupby(runs, key=_LOOK):
        if font == ICON:
            joined += alike
        else:
            joined.append(Run(font, "".join(map(_TEXT, alike)), 0, thickened))
    return tuple(joined)


def width_of(run: Run) -> float:
    if run.font == ICON:
        return run.width
    widths = _widths_of(run.font)
    return sum(map(widths.__getitem__, map(ord, run.text)))


def letter_of(glyph: Run) -> Shaped:
    """One icon, or one character whose font is already chosen."""
    return Shaped((glyph,), width_of(glyph))
