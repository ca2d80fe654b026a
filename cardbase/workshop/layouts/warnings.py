"""What a layout may say, and is unlikely to mean."""

from cardbase.printing.layout.reading import Layout
from cardbase.workshop.definition.warnings import unknown_terms
from rules import CardPool, Problem

_ROUNDING = 0.05  # In millimetres.


def layout_warnings(layout: Layout, pool: CardPool) -> list[Problem]:
    size = {"width": f"{layout.width:g}", "height": f"{layout.height:g}"}
    problems = []
    for number, box in enumerate(layout.boxes, start=1):
        x, y, width, height = box.rect
        for axis, start, length, side in (
            ("x", x, width, layout.width),
            ("y", y, height, layout.height),
        ):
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
    return problems + unknown_terms(pool.game, pool, queries)
