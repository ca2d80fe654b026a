"""Turns a layout into black lines on bare paper."""

from dataclasses import replace

from cardbase.printing.layout.reading import Box, Layout

LINE = 0.15
_INK, _PAPER = "#000000", "#ffffff"
_THINNEST = 1  # A thinner shape is an ornament, whose outline would be a smudge.


def in_low_ink(layout: Layout) -> Layout:
    boxes = tuple(_outlined(box) for box in layout.boxes if _is_needed(box))
    return replace(layout, border="", boxes=boxes)


def _is_needed(box: Box) -> bool:
    table = box.table
    if table.kind == "shape":
        return bool(table.fill or table.stroke) and min(box.rect[2:]) >= _THINNEST
    return table.kind != "image"


def _outlined(box: Box) -> Box:
    table = box.table
    is_solid = bool(table.fill) or table.kind == "art"
    changes = {
        "fill": _PAPER if is_solid else "",  # White takes no ink, and hides the lines beneath.
        "stroke": _INK if is_solid or table.stroke else "",
        "line": LINE,
        "pattern": "",
        "color": _INK,
    }
    return replace(box, table=table.model_copy(update=changes))
