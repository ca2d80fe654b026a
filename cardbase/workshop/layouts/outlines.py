"""Where a draft's boxes lie on one card's face, for the canvas to outline them."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardbase.printing.drawing.steps import Rect
from cardbase.printing.faces.lettering import subject_of
from cardbase.printing.layout.landscape import facing
from cardbase.printing.layout.reading import Layout
from cardbase.workshop.toml_lines import key_lines
from rules import Problem

_SCALED_KEYS = {"radius", "line", "padding", "min_size"}


def outlines(
    text: str,
    layout: Layout,
    is_landscape: bool,
    places: Sequence[Rect | None],
    problems: Sequence[Problem],
) -> Iterator[dict[str, Any]]:
    """The boxes that are drawn, given the place of each of the face's boxes."""
    lines = key_lines(text)
    cut = {each.values["field"] for each in problems if each.code == "text_overflow"}
    for index, place in zip(face_indexes(layout, is_landscape), places, strict=True):
        box, key = layout.boxes[index], f"box.{index + 1}"
        if place:
            says = box.table.text if isinstance(box.table.text, str) else " ".join(box.table.text)
            yield {
                "index": index,
                "key": key,
                "label": f"{key}: {box.table.kind} {says or box.table.file}".strip(),
                "rect": list(place),
                "line": lines.get(key),
                "lines": [lines.get(f"{key}.x"), lines.get(f"{key}.y")],
                "overflows": bool(box.text) and subject_of(box) in cut,
            }


def face_indexes(layout: Layout, is_landscape: bool) -> list[int]:
    """The indexes of the boxes that the upright or the landscape face is made of."""
    own = is_landscape and any(box.table.landscape for box in layout.boxes)
    return [index for index, box in enumerate(layout.boxes) if box.table.landscape == own]


def landscape_copies(layout: Layout) -> list[dict[str, Any]]:
    """The boxes that the landscape face borrows and fits, as it would have them for its own."""
    is_wide = (layout.width, layout.height) == layout.landscape_size
    if is_wide or any(box.table.landscape for box in layout.boxes):
        return []
    copies = []
    for box, upright in zip(facing(layout, True).boxes, layout.boxes, strict=True):
        scaled = box.table.model_dump(include=_SCALED_KEYS & upright.table.model_fields_set)
        lengths = {key: round(mm, 2) for key, mm in (box.rect._asdict() | scaled).items()}
        copies.append(upright.table.model_dump(exclude_unset=True) | lengths | {"landscape": True})
    return copies
