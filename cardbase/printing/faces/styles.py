"""Says how a face is to be drawn, whatever the card."""

from dataclasses import dataclass

from cardbase.printing.drawing.steps import Rect


@dataclass(frozen=True)
class FaceStyle:
    """The size, bleed and ink of a face. The size is the trimmed one, in millimetres."""

    width: float
    height: float
    bleed: float = 0
    low_ink: bool = False
    reminders: bool = False

    @property
    def bounds(self) -> Rect:
        """The card with its bleed, from the trimmed corner."""
        return Rect(0, 0, self.width, self.height).inset(-self.bleed, -self.bleed)
