"""Works out where fronts and backs go on a page."""

from dataclasses import dataclass
from math import floor
from typing import NamedTuple

from cardbase.printing.drawing.steps import Rect
from cardbase.printing.sheets.options import SheetOptions, Size
from rules import InputError, Problem

_GUTTER = 3  # On each side of a fold, as cards cut from the crease itself would be ragged.


class Place(NamedTuple):
    rect: Rect  # The trimmed card.
    upside_down: bool = False


@dataclass(frozen=True)
class Grid:
    """As many cards as fit the paper at their true size, centred."""

    options: SheetOptions
    paper: Size  # As the page lies.
    card: Size
    lefts: tuple[float, ...]
    tops: tuple[float, ...]

    @property
    def per_page(self) -> int:
        return len(self.lefts) * len(self.tops)

    @property
    def is_landscape(self) -> bool:
        return self.paper[0] > self.paper[1]

    @property
    def fronts(self) -> list[Place]:
        return [Place(Rect(x, y, *self.card)) for y in self.tops for x in self.lefts]

    @property
    def backs(self) -> list[Place]:
        """The place behind each front, once the paper is turned over or folded."""
        options, (width, height) = self.options, self.paper
        right, down = (options.offset_x, options.offset_y) if options.duplex else (0, 0)
        fronts = [place.rect for place in self.fronts]
        if options.backs == ("short" if self.is_landscape else "long"):  # Turns like a book.
            return [Place(r._replace(x=width - r.right + right, y=r.y + down)) for r in fronts]
        # Turns like a wall calendar, which stands the far side on its head.
        return [Place(r._replace(x=r.x + right, y=height - r.bottom + down), True) for r in fronts]

    @property
    def inked(self) -> Rect:
        """The area that a full page covers, with the bleed and with any backs beyond the fold."""
        bleed = self.options.bleed
        return Rect(0, 0, *self.paper).inset(self.lefts[0] - bleed, self.tops[0] - bleed)


def plan_grid(card: Size, options: SheetOptions) -> Grid:
    """Fit cards to the paper. Raises InputError if not even one card fits."""
    short, long = options.paper_size
    papers = {"portrait": (short, long), "landscape": (long, short)}
    allowed = [paper for way, paper in papers.items() if options.orientation in (way, "auto")]
    grid = max((_fill(paper, card, options) for paper in allowed), key=lambda each: each.per_page)
    if not grid.per_page:
        values = {"width": f"{card[0]:g}", "height": f"{card[1]:g}", "paper": options.paper}
        raise InputError(Problem("card_larger_than_paper", values))
    return grid


def _fill(paper: Size, card: Size, options: SheetOptions) -> Grid:
    (width, height), margin = paper, options.margin
    lefts = _row(margin, width - margin, card[0], options)
    if options.backs == "gutterfold":
        tops = _row(margin, height / 2 - _GUTTER, card[1], options, spare_before=1)
    else:
        tops = _row(margin, height - margin, card[1], options)
    return Grid(options, paper, card, lefts, tops)


def _row(
    start: float, end: float, side: float, options: SheetOptions, spare_before: float = 0.5
) -> tuple[float, ...]:
    """Where each card begins, with this share of the spare room before the first."""
    pitch, room = side + 2 * options.bleed + options.gap, end - start + options.gap
    count = floor(room / pitch + 1e-9)  # An exact fit must survive rounding.
    first = start + (room - count * pitch) * spare_before + options.bleed
    return tuple(first + n * pitch for n in range(count))
