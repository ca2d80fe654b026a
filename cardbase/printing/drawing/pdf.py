"""Writes drawing steps as a PDF. ReportLab keeps the pages and subsets the fonts."""

from collections.abc import Container, Iterable
from typing import Any, BinaryIO

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from cardbase.printing.drawing.forms import Forms
from cardbase.printing.drawing.pdf_objects import PdfObjects
from cardbase.printing.drawing.steps import POINT, Rect, Step

# ASCII85 makes streams a quarter larger, and is slow.
rl_config.useA85 = 0


class Document(Forms):
    """A PDF that is drawn on in millimetres, from the top left of each page."""

    def __init__(
        self, out: BinaryIO, width: float, height: float, title: str, *, compress: bool = True
    ) -> None:
        self._height = height
        size = (width / POINT, height / POINT)
        self._canvas: Any = Canvas(out, size, pageCompression=compress, invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Cardbase")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._file = PdfObjects(self._canvas, out, compress)
        super().__init__(self._file)

    def ask_for_duplex(self, edge: str) -> None:
        """Have print dialogs start with both sides, turned on the "long" or the "short" edge."""
        self._canvas.setViewerPreference("Duplex", f"DuplexFlip{edge.title()}Edge")

    def trim_to(self, card: Rect, bleed: float) -> None:
        """Tell a print shop's software where the next page is cut, and how far it bleeds."""
        self._canvas.setTrimBox(self._corners(card))
        self._canvas.setBleedBox(self._corners(card.inset(-bleed, -bleed)))

    def _corners(self, rect: Rect) -> tuple[float, ...]:
        sides = (rect.x, self._height - rect.bottom, rect.right, self._height - rect.y)
        return tuple(side / POINT for side in sides)

    def add_page(
        self,
        placed: Iterable[tuple[str, Rect]],
        marks: Iterable[Step] = (),
        upside_down: Container[Rect] = (),
    ) -> None:
        canvas = self._canvas
        used: dict[str, None] = {}
        canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, self._height / POINT)
        for name, place in placed:
            turned = place in upside_down
            sign, x, y = (-1, place.right, place.bottom) if turned else (1, place.x, place.y)
            form = self._file.use(name, used)
            canvas.addLiteral(f"q {sign} 0 0 {sign} {x:.3f} {y:.3f} cm {form} Q")
        canvas.addLiteral(self._draw(marks, used))
        self._file.end_page(used)

    def save(self) -> None:
        self._canvas.save()
