"""Draws what a sheet has beside its cards: cut marks, the fold, and a legend with a ruler."""

from functools import cache

from django.utils.translation import gettext as _

from cardbase.printing.drawing.colors import BLACK, WHITE
from cardbase.printing.drawing.paths import line
from cardbase.printing.drawing.steps import Group, Paint, Rect, Step
from cardbase.printing.sheets.imposition import Grid
from cardbase.printing.sheets.options import PAPERS
from cardbase.printing.text.typesetting import letter

_HAIRLINE, _CROSS = 0.12, 1.2
_TICK_GAP, _TICK_REACH = 0.8, 6
_LEGEND_HEIGHT, _RULER = 3.2, 50


def cut_marks(grid: Grid) -> list[Step]:
    """Draw cut marks, for fronts only: on a back that is a little off, they would show."""
    marks = _fold(grid) if grid.options.backs == "gutterfold" else []
    if grid.options.marks == "none":
        return marks
    across, down = _cuts(grid.lefts, grid.card[0]), _cuts(grid.tops, grid.card[1])
    inked, reach = grid.inked, _reach(grid)
    if grid.options.backs == "gutterfold":
        reach = reach._replace(height=grid.paper[1] / 2 - reach.y)
        inked = inked._replace(height=down[-1] + grid.options.bleed - inked.y)
    # These lie among the cards, so they remain when the margin has been cut off.
    if grid.options.marks == "lines":
        inner = "".join(line([(x, reach.y), (x, reach.bottom)]) for x in across)
        inner += "".join(line([(reach.x, y), (reach.right, y)]) for y in down)
        outer = ""
    else:
        inner = "".join(_cross(x, y) for x in across for y in down)
        outer = _ticks(across, down, inked, reach)
    # Black on white shows on a border of any colour.
    return [*marks, Paint(inner, None, WHITE, 0.4), Paint(inner + outer, None, BLACK, _HAIRLINE)]


def legend(grid: Grid, page: int, pages: int) -> list[Step]:
    """Draw one line along the wider margin, unless the cards cover the whole paper."""
    (width, height), inked, edge = grid.paper, grid.inked, _legend_edge(grid)
    if edge < 0:
        return []
    if _legend_is_below(grid):
        length, matrix = inked.width, (1, 0, 0, 1, inked.x, height - edge - _LEGEND_HEIGHT)
    else:
        length, matrix = inked.height, (0, -1, 1, 0, width - edge - _LEGEND_HEIGHT, inked.bottom)
    parts = [paper_name(grid), _("Page %(page)s of %(pages)s") % {"page": page, "pages": pages}]
    if grid.options.duplex:
        parts.append(flip_name(grid))
    parts.append(_("Print at actual size: the ruler is 50 mm long"))
    box = Rect(_RULER + 5, 0, max(length - _RULER - 5, 40), _LEGEND_HEIGHT)
    return [Group((_ruler(2), *letter(" · ".join(parts), box, 6.5)), matrix=matrix)]


def paper_name(grid: Grid) -> str:
    if grid.options.paper in PAPERS:
        return grid.options.paper.title()
    return "{:g} × {:g} mm".format(*grid.options.paper_size)


def flip_name(grid: Grid) -> str:
    if grid.options.backs == "short":
        return _("Flip on the short edge")
    return _("Flip on the long edge")


def _cuts(starts: tuple[float, ...], side: float) -> list[float]:
    return sorted({round(start + offset, 4) for start in starts for offset in (0, side)})


def _cross(x: float, y: float) -> str:
    return line([(x - _CROSS, y), (x + _CROSS, y)]) + line([(x, y - _CROSS), (x, y + _CROSS)])


def _ticks(across: list[float], down: list[float], inked: Rect, reach: Rect) -> str:
    clear = inked.inset(-_TICK_GAP, -_TICK_GAP)
    upright = [(reach.y, clear.y), (clear.bottom, reach.bottom)]
    level = [(reach.x, clear.x), (clear.right, reach.right)]
    ticks = [line([(x, a), (x, b)]) for x in across for a, b in upright if a < b]
    return "".join(ticks + [line([(a, y), (b, y)]) for y in down for a, b in level if a < b])


def _reach(grid: Grid) -> Rect:
    """How far marks go into the margins. They stop short of the legend."""
    reach = grid.inked.inset(-_TICK_REACH, -_TICK_REACH)
    taken = _legend_edge(grid) + _LEGEND_HEIGHT + 0.3
    if _legend_is_below(grid):
        return reach._replace(height=min(reach.bottom, grid.paper[1] - taken) - reach.y)
    return reach._replace(width=min(reach.right, grid.paper[0] - taken) - reach.x)


def _fold(grid: Grid) -> list[Step]:
    reach, y = _reach(grid), grid.paper[1] / 2
    starts = range(round(reach.x), int(reach.right) - 2, 4)
    dashes = "".join(line([(x, y), (x + 2, y)]) for x in starts)
    box = Rect(grid.lefts[0] + 2, y - 3, grid.card[0] - 4, 2.8)
    return [Paint(dashes, None, BLACK, 0.2), *letter(_("Fold here, glue, then cut"), box, 5.5)]


def _legend_is_below(grid: Grid) -> bool:
    return grid.inked.y >= grid.inked.x


def _legend_edge(grid: Grid) -> float:
    """Measure from the paper's edge to the legend: past the marks, or where printers reach."""
    room = max(grid.inked.x, grid.inked.y) - _LEGEND_HEIGHT - 0.5
    return max(room - _TICK_REACH, min(grid.options.margin, room))


@cache
def _ruler(x: float) -> Paint:
    foot = _LEGEND_HEIGHT - 0.4
    heights = {n: 2.4 if n % 10 == 0 else 1.6 if n % 5 == 0 else 0.9 for n in range(_RULER + 1)}
    ticks = "".join(line([(x + n, foot), (x + n, foot - high)]) for n, high in heights.items())
    return Paint(line([(x, foot), (x + _RULER, foot)]) + ticks, None, BLACK, _HAIRLINE)
