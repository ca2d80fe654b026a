"""Keeps a face's text inside a print shop's safe zone, or says that it is not."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from math import ceil

from reportlab.pdfbase.pdfmetrics import stringWidth

from cardbase.printing.drawing.steps import Face, Group, Rect, Step, TextLine
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout.landscape import facing
from cardbase.printing.layout.reading import Layout
from rules import Problem

_WIDEST_ADDED_BORDER = 2.5  # In millimetres. Beyond that, it is no longer the card as designed.
_ASCENT, _DESCENT = 0.72, 0.22  # Of the type's size.
_SLACK = 0.05


def drawn_in(draw: Callable[[FaceStyle], Face], layout: Layout, style: FaceStyle) -> Face:
    """Draw a front smaller within a wider border, as far as the layout's text needs."""
    if not (added := _added_border(layout, style.safe)):
        return draw(style)
    width, height = style.width - 2 * added, style.height - 2 * added
    face = draw(replace(style, width=width, height=height, bleed=style.bleed + added))
    return replace(face, steps=(Group(face.steps, matrix=(1, 0, 0, 1, added, added)),))


def checked(face: Face, name: str, style: FaceStyle) -> Face:
    """Add a problem that names the text nearest to the cut, if that is outside the safe zone."""
    distances = (
        (min(x, y, style.width - x, style.height - y), text) for x, y, text in _corners(face.steps)
    )
    distance, text = min(distances, default=(style.safe, ""))
    if distance >= style.safe - _SLACK:
        return face
    lengths = {"distance": f"{max(distance, 0):.1f}", "wanted": f"{style.safe:.1f}"}
    problem = Problem("text_near_cut", {"name": name, "text": text[:40], **lengths})
    return replace(face, problems=(*face.problems, problem))


@lru_cache(maxsize=32)
def _added_border(layout: Layout, safe: float) -> float:
    """Measure the layout and not the card, so that all cards get the same border."""
    ways = (False, True) if layout.landscape else (False,)
    return max(_needed_border(facing(layout, is_landscape), safe) for is_landscape in ways)


def _needed_border(layout: Layout, safe: float) -> float:
    card = Rect(0, 0, layout.width, layout.height)
    if any(box.table.kind == "image" and _gap(box.rect, card) < 1 for box in layout.boxes):
        return 0  # An uploaded frame would show its reflection inside the cut.
    nearest = min((_gap(box.rect, card) for box in layout.boxes if box.text), default=2 * safe)
    # The smaller card has smaller gaps too.
    return min(max(ceil((safe - nearest * 0.95) * 10) / 10, 0), _WIDEST_ADDED_BORDER)


def _gap(rect: Rect, card: Rect) -> float:
    return min(rect.x, rect.y, card.width - rect.right, card.height - rect.bottom)


def _corners(steps: Iterable[Step]) -> Iterator[tuple[float, float, str]]:
    """Give two opposite corners of each line of text, each with that text."""
    for step in steps:
        if isinstance(step, TextLine) and (text := "".join(r.text for r in step.runs).strip()):
            width = sum(stringWidth(run.text, run.font, step.size) for run in step.runs)
            yield step.x, step.baseline - step.size * _ASCENT, text
            yield step.x + width, step.baseline + step.size * _DESCENT, text
        elif isinstance(step, Group):
            a, b, c, d, right, down = step.matrix or (1, 0, 0, 1, 0, 0)
            for x, y, text in _corners(step.steps):
                yield a * x + c * y + right, b * x + d * y + down, text
