"""Where cards and cut marks go on a page."""

from dataclasses import dataclass

from cardbase.printing.colors import BLACK, WHITE
from cardbase.printing.paths import line
from cardbase.printing.steps import Paint, Rect
from rules import InputError, Problem
from rules.folding import suggest

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}

_MARGIN = 5  # What home printers cannot reach.
_MARK_GAP, _MARK_LENGTH, _CROSS = 0.8, 6, 1.2


@dataclass(frozen=True)
class SheetOptions:
    paper: str = "a4"

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            values = {"name": self.paper, "choices": list(PAPERS)}
            raise InputError(Problem("not_a_choice", values, suggest(self.paper, PAPERS)))


@dataclass(frozen=True)
class PrintReport:
    pages: int
    cards: int
    problems: tuple[Problem, ...]


class Grid:
    """As many cards as fit the paper at their true size, centred."""

    def __init__(self, width: float, height: float, options: SheetOptions) -> None:
        self.paper = PAPERS[options.paper]
        self._across = _cuts(self.paper[0], width)
        self._down = _cuts(self.paper[1], height)
        self.places = [
            Rect(x, y, width, height) for y in self._down[:-1] for x in self._across[:-1]
        ]
        if not self.places:
            values = {"width": width, "height": height, "paper": options.paper}
            raise InputError(Problem("card_larger_than_paper", values))

    def cut_marks(self) -> list[Paint]:
        """Ticks in the margin, and a cross on each corner for when the margin has been cut off."""
        across, down = self._across, self._down
        ticks = [line([(x, a), (x, b)]) for x in across for a, b in _beyond(down)]
        ticks += [line([(a, y), (b, y)]) for y in down for a, b in _beyond(across)]
        crosses = "".join(
            line([(x - _CROSS, y), (x + _CROSS, y)]) + line([(x, y - _CROSS), (x, y + _CROSS)])
            for x in across
            for y in down
        )
        # Black on white shows on a border of any colour.
        return [
            Paint(crosses, None, WHITE, 0.45),
            Paint(crosses + "".join(ticks), None, BLACK, 0.12),
        ]


def _cuts(paper: float, card: float) -> list[float]:
    count = int((paper - 2 * _MARGIN) // card)
    return [(paper - count * card) / 2 + n * card for n in range(count + 1)]


def _beyond(cuts: list[float]) -> list[tuple[float, float]]:
    first, last = cuts[0], cuts[-1]
    return [(first - _MARK_LENGTH, first - _MARK_GAP), (last + _MARK_GAP, last + _MARK_LENGTH)]
