"""Says how a face is to be drawn, whatever the card."""

from dataclasses import dataclass, replace

from cardbase.printing.drawing.steps import Rect


@dataclass(frozen=True)
class FaceStyle:
    """The size, bleed and ink of a face. The size is the trimmed one, in millimetres."""

    width: float
    height: float
    bleed: float = 0
    low_ink: bool = False
    reminders: bool = False
    safe: float = 0  # How far from the cut a print shop wants all text to stay.

    @property
    def bounds(self) -> Rect:
        """The card with its bleed, from the trimmed corner."""
        return Rect(0, 0, self.width, self.height).inset(-self.bleed, -self.bleed)

    @property
    def landscape(self) -> "FaceStyle":
        """The same card, lying on its longer side."""
        sides = self.width, self.height
        return replace(self, width=max(sides), height=min(sides))
