"""Defines the drawing steps that a card is laid out as, in millimetres from its top left."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cardbase.printing.drawing.colors import Color
from rules import Problem

POINT = 25.4 / 72
Matrix = tuple[float, float, float, float, float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


class Paint(NamedTuple):
    """A filled or outlined path. Always opaque, since printers blend transparency unevenly."""

    path: str
    fill: Color | None = None
    stroke: Color | None = None
    line: float = 0.2


class Run(NamedTuple):
    font: str
    text: str
    width: float = 0  # Of an inline icon, at a size of 1.
    thickened: bool = False  # Outlined too, to pass for bold in a font that has none.


class TextLine(NamedTuple):
    x: float
    baseline: float
    size: float
    color: Color
    runs: tuple[Run, ...]


@dataclass(frozen=True)
class Picture:
    """A JPEG or PNG that is fit to embed."""

    data: bytes = field(repr=False)
    width: int
    height: int
    is_jpeg: bool
    # Follows from its content, so a PDF can know the picture again without keeping it.
    stored_name: str | None = field(default=None, compare=False)

    def __hash__(self) -> int:
        return hash((len(self.data), self.data[-64:]))  # All of the data would take too long.


class Placed(NamedTuple):
    picture: Picture
    rect: Rect


@dataclass(frozen=True)
class Group:
    steps: tuple["Step", ...]
    clip: str = ""  # Applies before the matrix.
    matrix: Matrix | None = None
    shared: bool = False  # Many cards have this very group, so a PDF stores it once.
    reads_as: str = ""  # What searching and copying find, in place of the text that it shows.

    def __hash__(self) -> int:
        return hash((len(self.steps), self.steps[-1:], self.clip))  # A frame has many steps.


Step = Paint | TextLine | Placed | Group


@dataclass(frozen=True)
class Face:
    """One side of a card, laid out: the steps that draw it, and the problems found."""

    steps: tuple[Step, ...]
    problems: tuple[Problem, ...]
