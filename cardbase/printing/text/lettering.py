"""Plain text on a page, in the fonts of the cards."""

from cardbase.printing.drawing.colors import BLACK, Color
from cardbase.printing.drawing.steps import Rect, TextLine
from cardbase.printing.text.typefaces import Typeface
from cardbase.printing.text.typesetting import Setting, fit, paragraphs

REGULAR = Typeface("sans", "regular")
BOLD = Typeface("sans", "bold")
TITLE = Typeface("serif", "bold")


def letter(
    text: str,
    rect: Rect,
    size: float,
    typeface: Typeface = REGULAR,
    color: Color = BLACK,
    align: str = "left",
) -> tuple[TextLine, ...]:
    """Text of this size in points, or of down to half of it where the box is too small."""
    setting = Setting(size, size / 2, color, align, "middle")
    return fit(paragraphs(text, typeface, None), rect, setting).lines
