"""Drawing steps with ReportLab."""

from collections.abc import Container, Iterable
from functools import lru_cache
from io import BytesIO
from typing import BinaryIO

from reportlab import rl_config
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from cardbase.printing.colors import Color
from cardbase.printing.steps import POINT, Group, Paint, Picture, Placed, Rect, Step, TextLine

# ASCII85 makes pictures a quarter larger, and is slow.
rl_config.useA85 = 0


class Document:
    """A PDF that is drawn on in millimetres, from the top left of each page."""

    def __init__(
        self, out: BinaryIO, width: float, height: float, title: str, *, compress: bool = True
    ) -> None:
        self._height = height
        size = (width / POINT, height / POINT)
        self._canvas = Canvas(out, size, pageCompression=compress, invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Cardbase")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._shared: dict[Group, str] = {}
        self._jpegs: dict[bytes, int] = {}
        self._forms = 0

    def store(self, steps: Iterable[Step], bounds: Rect) -> str:
        """Keep steps once, under a name that any page can place."""
        steps = tuple(steps)
        for step in steps:
            if isinstance(step, Group) and step.shared and step not in self._shared:
                self._shared[step] = self.store(step.steps, bounds)
        self._forms += 1
        name = f"f{self._forms}"
        self._canvas.beginForm(name, bounds.x, bounds.y, bounds.right, bounds.bottom)  # type: ignore[arg-type]
        self._canvas.setLineJoin(1)
        self._draw(steps)
        self._canvas.endForm()
        return name

    def add_page(
        self,
        placed: Iterable[tuple[str, Rect]],
        marks: Iterable[Step] = (),
        upside_down: Container[Rect] = (),
    ) -> None:
        canvas = self._canvas
        canvas.transform(1 / POINT, 0, 0, -1 / POINT, 0, self._height / POINT)
        for name, place in placed:
            turned = place in upside_down
            sign, x, y = (-1, place.right, place.bottom) if turned else (1, place.x, place.y)
            canvas.addLiteral(f"q {sign} 0 0 {sign} {x:.3f} {y:.3f} cm")
            canvas.doForm(name)
            canvas.addLiteral("Q")
        self._draw(marks)
        canvas.showPage()

    def save(self) -> None:
        self._canvas.save()

    def _draw(self, steps: Iterable[Step]) -> None:
        for step in steps:
            if isinstance(step, Paint):
                self._canvas.addLiteral(_paint(step))
            elif isinstance(step, TextLine):
                self._text(step)
            elif isinstance(step, Placed):
                self._picture(step)
            elif step.shared and step in self._shared:
                self._canvas.doForm(self._shared[step])
            else:
                self._group(step)

    def _group(self, group: Group) -> None:
        clip = f"{group.clip}W n " if group.clip else ""
        matrix = "".join(f"{n:.4f} " for n in group.matrix) + "cm" if group.matrix else ""
        self._canvas.addLiteral(f"q {clip}{matrix}")
        self._draw(group.steps)
        self._canvas.addLiteral("Q")

    def _text(self, line: TextLine) -> None:
        """Written directly, as ReportLab's text objects take longer than laying out the card."""
        shown = f"BT {_color(line.color)} rg 1 0 0 -1 {line.x:.3f} {line.baseline:.3f} Tm "
        document = self._canvas._doc  # type: ignore[attr-defined]
        for run in line.runs:
            font = pdfmetrics.getFont(run.font)
            for subset, codes in font.splitString(run.text, document):
                name = font.getSubsetInternalName(subset, document)
                shown += f"{name} {line.size:.4f} Tf <{codes.hex()}> Tj "
        self._canvas.addLiteral(f"{shown}ET")

    def _picture(self, placed: Placed) -> None:
        picture, rect, canvas = placed.picture, placed.rect, self._canvas
        if picture.is_jpeg:
            number = self._jpegs.setdefault(picture.data, len(self._jpegs))
            reader: ImageReader = _Jpeg(picture, number)
        else:
            reader = ImageReader(BytesIO(picture.data))
        canvas.addLiteral(f"q 1 0 0 -1 {rect.x:.3f} {rect.bottom:.3f} cm")
        canvas.drawImage(reader, 0, 0, rect.width, rect.height, mask="auto")
        canvas.addLiteral("Q")


class _Jpeg(ImageReader):
    """ReportLab embeds a JPEG as it is, but would decode it just to name it by its pixels."""

    def __init__(self, picture: Picture, number: int) -> None:
        self._jpeg, self._number, self._dataA = picture.data, number, None

    def jpeg_fh(self) -> BytesIO:  # type: ignore[override]
        return BytesIO(self._jpeg)

    def getRGBData(self) -> bytes:
        return b"JPEG %d" % self._number


@lru_cache(maxsize=1024)
def _color(color: Color) -> str:
    return f"{color[0]:.3f} {color[1]:.3f} {color[2]:.3f}"


def _paint(paint: Paint) -> str:
    if not paint.path:
        return ""
    fill = f"{_color(paint.fill)} rg " if paint.fill else ""
    stroke = f"{_color(paint.stroke)} RG {paint.line:.2f} w " if paint.stroke else ""
    return f"{fill}{stroke}{paint.path}{'B' if fill and stroke else 'f' if fill else 'S'}"
