"""How a face or a back is to be drawn, whatever the card."""

from dataclasses import dataclass


@dataclass(frozen=True)
class FaceStyle:
    """The trimmed size and the bleed around it are in millimetres."""

    width: float
    height: float
    bleed: float = 0
    low_ink: bool = False
    reminders: bool = False
