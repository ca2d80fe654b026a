"""Chooses the boxes of a layout's upright face, or those of its landscape one."""

from dataclasses import replace

from cardbase.printing.layout.reading import Layout
from cardbase.printing.layout.resizing import resized


def facing(layout: Layout, is_landscape: bool) -> Layout:
    """Keep one face's boxes. Without any of its own, a landscape face borrows the upright ones."""
    upright = replace(layout, boxes=tuple(b for b in layout.boxes if not b.table.landscape))
    if not is_landscape:
        return upright
    width, height = layout.landscape_size
    own = tuple(box for box in layout.boxes if box.table.landscape)
    # The card is no smaller on its side, so its type shrinks only where it has to.
    borrowed = (
        replace(box, table=box.table.model_copy(update={"size": old.table.size}))
        for box, old in zip(resized(upright, width, height).boxes, upright.boxes, strict=True)
    )
    return replace(layout, width=width, height=height, boxes=own or tuple(borrowed))
