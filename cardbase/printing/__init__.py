"""Draws cards as faces, and writes those to PDF sheets and images. Knows no models."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules import Card, Printing

CardCopy = tuple[Card, Printing | None]  # One card to print. None is the card's first printing.
Progress = Callable[[int, int], object]  # Is told how much is done, and how much there is in all.


class Stack(NamedTuple):
    """Cards that lie together on a virtual table."""

    name: str
    copies: Sequence[CardCopy]
    face_up: bool = False


def as_printed(card: Card, printing: Printing | None = None) -> Card:
    """The card with only this printing, or else its first."""
    printings = (printing,) if printing else card.printings[:1]
    return card if printings == card.printings else replace(card, printings=printings)
