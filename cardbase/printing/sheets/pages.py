"""Counts sheets of cards, and writes them as a PDF. ReportLab is imported only to draw."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import BinaryIO, NamedTuple

from cardbase.printing import CardCopy, Progress
from cardbase.printing.drawing.steps import Face
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout.reading import Layout
from cardbase.printing.sheets.imposition import Grid, plan_grid
from cardbase.printing.sheets.options import CARD_SIZES, SheetOptions
from rules import Card, InputError, Printing, Problem


class Side(NamedTuple):
    """Draws fronts, or backs. Cards with the same key share one drawing."""

    key: Callable[[Card, Printing | None], Hashable]
    draw: Callable[[Card, Printing | None, FaceStyle], Face]


@dataclass(frozen=True)
class PrintReport:
    pages: int
    cards: int
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class SheetCount:
    per_page: int
    pages: int
    sheets: int  # Of paper.


def count_sheets(layout: Layout, options: SheetOptions, cards: int) -> SheetCount:
    """Count the pages and the paper. Raises InputError if a card does not fit."""
    per_page = _grid(layout, options).per_page
    sheets = ceil(cards / per_page)
    return SheetCount(per_page, sheets * (2 if options.duplex else 1), sheets)


def calibration_sheet(out: BinaryIO, options: SheetOptions, layout: Layout | None = None) -> None:
    """Write a PDF for finding the duplex offset, on paper that lies as the layout's sheets do."""
    from cardbase.printing.sheets.calibration import draw_calibration

    draw_calibration(
        out, _grid(layout, options if options.duplex else replace(options, backs="long"))
    )


def print_sheets(
    layout: Layout,
    title: str,
    sides: tuple[Side, Side],
    copies: Sequence[CardCopy],
    out: BinaryIO,
    options: SheetOptions,
    progress: Progress | None,
    pages: range | None,
) -> PrintReport:
    """Write the copies as a PDF, with `sides` drawing their fronts and their backs."""
    from cardbase.printing.drawing.pdf import Document
    from cardbase.printing.sheets.margins import cut_marks, legend

    total = count_sheets(layout, options, len(copies)).pages
    wanted = [page for page in range(total) if pages is None or page in pages]
    if not wanted:
        raise InputError(Problem("nothing_to_print"))
    grid = _grid(layout, options)
    document, style = Document(out, *grid.paper, title), options.style(layout)
    if options.duplex:
        document.ask_for_duplex(options.backs)
    stored: dict[tuple[Side, Hashable], str] = {}
    problems: dict[str, Problem] = {}  # A problem holds a dict, so it cannot be a key itself.

    def store(side: Side, copy: CardCopy) -> str:
        if (key := (side, side.key(*copy))) not in stored:
            face = side.draw(*copy, style)
            problems.update({repr(problem): problem for problem in face.problems})
            stored[key] = document.store(face.steps, style.bounds)
        return stored[key]

    front, back = (partial(store, side) for side in sides)
    marks = cut_marks(grid)
    cards_on: dict[int, int] = {}
    for done, page in enumerate(wanted, 1):
        sheet, is_reverse = divmod(page, 2) if options.duplex else (page, 0)
        batch = copies[sheet * grid.per_page : (sheet + 1) * grid.per_page]
        placed = [] if is_reverse else [*zip(map(front, batch), grid.fronts, strict=False)]
        if is_reverse or options.backs == "gutterfold":
            placed += zip(map(back, batch), grid.backs, strict=False)
        if grid.per_page == len(placed) == 1:
            document.trim_to(placed[0][1].rect, options.bleed)
        document.add_page(
            [(name, place.rect) for name, place in placed],
            [*([] if is_reverse else marks), *legend(grid, page + 1, total)],
            upside_down={place.rect for _, place in placed if place.upside_down},
        )
        cards_on[sheet] = len(batch)
        if progress:
            progress(done, len(wanted))
    document.save()
    return PrintReport(len(wanted), sum(cards_on.values()), tuple(problems.values()))


def _grid(layout: Layout | None, options: SheetOptions) -> Grid:
    own = (layout.width, layout.height) if layout else CARD_SIZES["standard"]
    return plan_grid(options.card_size(own), options)
