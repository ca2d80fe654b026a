"""Drawing steps as a PDF.

ReportLab keeps the pages and subsets the fonts. Forms, text and pictures are written here, as
its general way of writing them takes as long as laying out the cards.
"""

import zlib
from collections.abc import Container, Iterable
from functools import lru_cache
from io import BytesIO
from typing import Any, BinaryIO

from PIL import Image
from reportlab import rl_config
from reportlab.pdfbase import pdfdoc, pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from cardbase.printing.drawing.colors import Color
from cardbase.printing.drawing.steps import (
    POINT,
    Group,
    Paint,
    Picture,
    Placed,
    Rect,
    Step,
    TextLine,
)

# ASCII85 makes streams a quarter larger, and is slow.
rl_config.useA85 = 0
_SHORT_STREAM = 20_000


class Document:
    """A PDF that is drawn on in millimetres, from the top left of each page."""

    def __init__(
        self, out: BinaryIO, width: float, height: float, title: str, *, compress: bool = True
    ) -> None:
        self._out, self._height, self._compress = out, height, compress
        size = (width / POINT, height / POINT)
        self._canvas: Any = Canvas(out, size, pageCompression=compress, invariant=True)
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Cardbase")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._file = self._canvas._doc  # type: ignore[attr-defined]
        self._fonts = pdfdoc.PDFObjectReference(pdfdoc.BasicFonts).format(self._file).decode()
        self._shared: dict[Group, str] = {}
        self._pictures: dict[Picture, str] = {}
        self._references: dict[str, str] = {}

    def store(self, steps: Iterable[Step], bounds: Rect) -> str:
        """Keep steps once, under a name that any page can place."""
        steps = tuple(steps)
        for step in steps:
            if isinstance(step, Group) and step.shared and step not in self._shared:
                self._shared[step] = self.store(step.steps, bounds)
        used: dict[str, None] = {}
        content = f"1 j {self._draw(steps, used)}".encode("ascii")
        objects = "".join(f"/{pdfdoc.xObjectName(name)} {self._references[name]}" for name in used)
        box = f"{bounds.x:.3f} {bounds.y:.3f} {bounds.right:.3f} {bounds.bottom:.3f}"
        resources = f"/Font {self._fonts} /XObject <<{objects}>>"
        return self._add(f"/Subtype /Form /BBox [{box}] /Resources <<{resources}>>", content)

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
            canvas.addLiteral(f"q {sign} 0 0 {sign} {x:.3f} {y:.3f} cm {_use(name, used)} Q")
        canvas.addLiteral(self._draw(marks, used))
        canvas._formsinuse.extend(used)
        canvas.showPage()

    def save(self) -> None:
        self._canvas.save()

    def _draw(self, steps: Iterable[Step], used: dict[str, None]) -> str:
        """The steps as operators. The forms and pictures that they name are added to `used`."""
        drawn = []
        for step in steps:
            if isinstance(step, Paint):
                drawn.append(_paint(step))
            elif isinstance(step, TextLine):
                drawn.append(self._text(step))
            elif isinstance(step, Placed):
                drawn.append(self._picture(step, used))
            elif step.shared and (name := self._shared.get(step)):
                drawn.append(_use(name, used))
            else:
                drawn.append(self._group(step, used))
        return "\n".join(drawn)

    def _group(self, group: Group, used: dict[str, None]) -> str:
        clip = f"{group.clip}W n " if group.clip else ""
        matrix = "".join(f"{n:.4f} " for n in group.matrix) + "cm " if group.matrix else ""
        return f"q {clip}{matrix}{self._draw(group.steps, used)} Q"

    def _text(self, line: TextLine) -> str:
        shown = f"BT {_color(line.color)} rg 1 0 0 -1 {line.x:.3f} {line.baseline:.3f} Tm "
        for run in line.runs:
            font: Any = pdfmetrics.getFont(run.font)
            for subset, codes in font.splitString(run.text, self._file):
                name = font.getSubsetInternalName(subset, self._file)
                shown += f"{name} {line.size:.4f} Tf <{codes.hex()}> Tj "
        return f"{shown}ET"

    def _picture(self, placed: Placed, used: dict[str, None]) -> str:
        picture, rect = placed
        if picture not in self._pictures:
            self._pictures[picture] = self._add_picture(picture)
        matrix = f"{rect.width:.4f} 0 0 {-rect.height:.4f} {rect.x:.4f} {rect.bottom:.4f}"
        return f"q {matrix} cm {_use(self._pictures[picture], used)} Q"

    def _add_picture(self, picture: Picture) -> str:
        head = (
            f"/Subtype /Image /Width {picture.width} /Height {picture.height} /BitsPerComponent 8"
        )
        rgb = f"{head} /ColorSpace /DeviceRGB"
        if picture.is_jpeg:
            return self._add(rgb, picture.data, "/DCTDecode")
        with Image.open(BytesIO(picture.data)) as image:
            if image.has_transparency_data:
                alpha = image.convert("RGBA").getchannel("A").tobytes()
                mask = self._add(f"{head} /ColorSpace /DeviceGray", alpha)
                rgb += f" /SMask {self._references[mask]}"
            return self._add(rgb, image.convert("RGB").tobytes())

    def _add(self, entries: str, content: bytes, encoding: str = "") -> str:
        if self._compress and not encoding:
            # A card's few operators gain nothing from a hard search, but pixels do.
            level = 1 if len(content) < _SHORT_STREAM else 6
            content, encoding = zlib.compress(content, level), "/FlateDecode"
        if encoding:
            entries += f" /Filter {encoding}"
        name = f"f{len(self._references)}"
        stream = _Stream(entries, content, self._out)
        reference = self._file.Reference(stream, pdfdoc.xObjectName(name))
        self._references[name] = reference.format(self._file).decode()
        return name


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


def _use(name: str, used: dict[str, None]) -> str:
    used[name] = None
    return f"/{pdfdoc.xObjectName(name)} Do"


@lru_cache(maxsize=1024)
def _color(color: Color) -> str:
    return f"{color[0]:.3f} {color[1]:.3f} {color[2]:.3f}"


def _paint(paint: Paint) -> str:
    if not paint.path:
        return ""
    fill = f"{_color(paint.fill)} rg " if paint.fill else ""
    stroke = f"{_color(paint.stroke)} RG {paint.line:.2f} w " if paint.stroke else ""
    return f"{fill}{stroke}{paint.path}{'B' if fill and stroke else 'f' if fill else 'S'}"
