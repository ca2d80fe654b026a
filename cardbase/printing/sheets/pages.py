"""Cards on sheets of paper. The drawing libraries are imported only to draw."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import TYPE_CHECKING, BinaryIO

from cardbase.printing.drawing.steps import Rect
from cardbase.printing.sheets.imposition import Grid, plan_grid
from cardbase.printing.sheets.options import CARD_SIZES, PAPERS, SheetOptions, read_sheet_options
from rules import Card, InputError, Printing, Problem

if TYPE_CHECKING:
    from cardbase.printing.drawing.pdf import Document
    from cardbase.printing.faces.fronts import Face
    from cardbase.printing.layout.reading import Layout
    from cardbase.printing.press import Press

__all__ = [
    "CARD_SIZES",
    "PAPERS",
    "PrintReport",
    "SheetCount",
    "SheetOptions",
    "calibration_sheet",
    "count_sheets",
    "print_sheets",
    "read_sheet_options",
]

Item = tuple[Card, Printing | None]


@dataclass(frozen=True)
class PrintReport:
    """What was drawn."""

    pages: int
    cards: int
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class SheetCount:
    per_page: int
    pages: int
    sheets: int  # Of paper.


def count_sheets(layout: Layout, options: SheetOptions, cards: int) -> SheetCount:
    """Raises InputError if a card does not fit the paper."""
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
    press: Press,
    items: Sequence[Item],
    out: BinaryIO,
    options: SheetOptions,
    progress: Callable[[int, int], object] | None = None,
    pages: range | None = None,
) -> PrintReport:
    """`pages` counts from 0. `progress` is told the pages done and the pages to do in all."""
    from cardbase.printing.drawing.pdf import Document
    from cardbase.printing.sheets.margins import cut_marks, legend

    total = count_sheets(press.layout, options, len(items)).pages
    wanted = [page for page in range(total) if pages is None or page in pages]
    if not wanted:
        raise InputError(Problem("nothing_to_print"))
    grid = _grid(press.layout, options)
    document = Document(out, *grid.paper, press.game.name)
    plates, marks = _Plates(press, document, options), cut_marks(grid)
    cards_on: dict[int, int] = {}
    for done, page in enumerate(wanted, 1):
        sheet, is_reverse = divmod(page, 2) if options.duplex else (page, 0)
        batch = items[sheet * grid.per_page : (sheet + 1) * grid.per_page]
        placed = [] if is_reverse else [*zip(map(plates.front, batch), grid.fronts, strict=False)]
        if is_reverse or options.backs == "gutterfold":
            placed += zip(map(plates.back, batch), grid.backs, strict=False)
        document.add_page(
            [(name, place.rect) for name, place in placed],
            [*([] if is_reverse else marks), *legend(grid, page + 1, total)],
            upside_down={place.rect for _, place in placed if place.upside_down},
        )
        cards_on[sheet] = len(batch)
        if progress:
            progress(done, len(wanted))
    document.save()
    return PrintReport(len(wanted), sum(cards_on.values()), tuple(plates.problems.values()))


class _Plates:
    """Draws each distinct front and back once, and gives the name that it is stored under."""

    def __init__(self, press: Press, document: Document, options: SheetOptions) -> None:
        self._press, self._document = press, document
        self._style = style = options.style(press.layout)
        self._bounds = Rect(0, 0, style.width, style.height).inset(-style.bleed, -style.bleed)
        self._fronts: dict[str, str] = {}
        self._backs: dict[Hashable, str] = {}
        self.problems: dict[str, Problem] = {}

    def front(self, item: Item) -> str:
        key = self._press.fingerprint(*item)
        if key not in self._fronts:
            self._fronts[key] = self._store(self._press.face(*item, self._style))
        return self._fronts[key]

    def back(self, item: Item) -> str:
        key = self._press.back_key(*item)
        if key not in self._backs:
            self._backs[key] = self._store(self._press.back(*item, self._style))
        return self._backs[key]

    def _store(self, face: Face) -> str:
        # A problem holds a dict, so it cannot be a key itself.
        self.problems |= {repr(problem): problem for problem in face.problems}
        return self._document.store(face.steps, self._bounds)


def _grid(layout: Layout | None, options: SheetOptions) -> Grid:
    own = (layout.width, layout.height) if layout else CARD_SIZES["standard"]
    return plan_grid(options.card_size(own), options)
