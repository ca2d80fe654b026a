"""Turns a designer's font into TrueType, the only kind that ReportLab puts in a PDF."""

from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from cardbase.printing.text.typefaces import check_font
from rules import InputError, Problem

_PACKED = (b"wOFF", b"wOF2")
_UNPACKED_SIZE = slice(16, 20)  # In the header of either.
_EMBEDDING, _RESTRICTED = 0b1110, 0b0010  # The bits in which a font's maker says what is allowed.
_TOLERANCE = 1 / 2000  # Of the type size: how far a redrawn curve may stray.


def as_truetype(data: bytes, most_bytes: int) -> bytes:
    """Give a TrueType font as it is, and convert OpenType/CFF and WOFF. Raises InputError."""
    too_large = InputError(Problem("font_too_large", {"limit": most_bytes // 10**6}))
    if data.startswith(_PACKED) and int.from_bytes(data[_UNPACKED_SIZE]) > most_bytes:
        raise too_large
    if data.startswith((b"OTTO", *_PACKED)):
        try:
            font = TTFont(BytesIO(data), recalcTimestamp=False)  # One font, one result.
            rights, data = font["OS/2"].fsType, _converted(font)
        except Exception:  # fontTools fails in many ways on a damaged file.
            raise InputError(Problem("font_unreadable")) from None
        if rights & _EMBEDDING == _RESTRICTED:
            raise InputError(Problem("font_restricted"))
    if len(data) > most_bytes:
        raise too_large
    check_font(data)
    return data


def _converted(font: TTFont) -> bytes:
    out = BytesIO()
    font.flavor = None
    (font if "glyf" in font else _redrawn(font)).save(out)
    return out.getvalue()


def _redrawn(font: TTFont) -> TTFont:
    """Draw again, in quadratic curves, the glyphs that a character can ask for."""
    characters, shapes, em = font.getBestCmap(), font.getGlyphSet(), font["head"].unitsPerEm
    glyphs = {}
    for name in dict.fromkeys([font.getGlyphName(0), *characters.values()]):
        pen = TTGlyphPen(None)
        shapes[name].draw(Cu2QuPen(pen, em * _TOLERANCE, reverse_direction=True))
        glyphs[name] = pen.glyph()
    builder = FontBuilder(em)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(characters)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({n: (shapes[n].width, each.xMin) for n, each in glyphs.items()})
    builder.setupHorizontalHeader(ascent=font["hhea"].ascent, descent=font["hhea"].descent)
    builder.setupPost(keepGlyphNames=False)
    head = font["head"]
    builder.updateHead(created=head.created, modified=head.modified, macStyle=head.macStyle)
    # These hold its maker's notices, and whether a PDF may embed it.
    builder.font["name"], builder.font["OS/2"] = font["name"], font["OS/2"]
    return builder.font
