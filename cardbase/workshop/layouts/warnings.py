"""What a layout may say, and is unlikely to mean."""

from cardbase.printing.layout.reading import Layout
from cardbase.workshop.definition.warnings import unknown_terms
from rules import CardPool, Problem

_ROUNDING = 0.05  # In millimetres.


def layout_warnings(layout: Layout, pool: CardPool) -> list[Problem]:
    problems = []
    for number, box in enumerate(layout.boxes, start=1):
        x, y, width, height = box.rect
        is_landscape = box.table.landscape
        across, down = layout.landscape_size if is_landscape else (layout.width, layout.height)
        size = {"width": f"{across:g}", "height": f"{down:g}"}
        if is_landscape and layout.landscape is None:
            problems.append(Problem("box_never_landscape", key=f"box.{number}.landscape"))
        for axis, start, length, side in (("x", x, width, across), ("y", y, height, down)):
            key = f"box.{number}.{axis}"
            if start >= side or start + length <= 0:
                problems.append(Problem("box_off_card", size, key=key))
            # A shape or a picture may run over the edge on purpose.
            elif box.table.kind == "text" and max(-start, start + length - side) > _ROUNDING:
                problems.append(Problem("box_over_edge", size, key=key))
    whens = {
        "box": [box.when for box in layout.boxes],
        "look": [look.when for look in layout.looks],
        "back": [back.when for back in layout.backs],
    }
    queries = (
        (f"{table}.{number}.when", when)
        for table, listed in whens.items()
        for number, when in enumerate(listed, start=1)
    )
    return problems + unknown_terms(pool.game, pool, [("landscape", layout.landscape), *queries])
