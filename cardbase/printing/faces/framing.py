"""Places a card's art in its box, panned and zoomed as its printing says."""

from cardbase.printing.drawing.paths import rectangle
from cardbase.printing.drawing.steps import Group, Picture, Placed, Rect, Step
from cardbase.printing.faces import placing
from cardbase.printing.faces.game_files import Findings
from cardbase.printing.layout.reading import Box
from rules.model.cards import Framing


def framed(art: Picture, box: Box, framing: Framing | None, findings: Findings) -> Step:
    """The caller clips it to the box. A framed picture is cut the same with bleed as without."""
    window, outer = box.rect, box.bled or box.rect
    rect = _panned(art, window, framing) if framing else placing.covering(art, outer).rect
    placed = findings.check_resolution(Placed(art, rect))
    if not framing or not box.bled:
        return placed
    x, y = max(rect.x, outer.x), max(rect.y, outer.y)
    seen = Rect(x, y, min(rect.right, outer.right) - x, min(rect.bottom, outer.bottom) - y)
    return Group(tuple(placing.mirrored(Group((placed,), rectangle(*seen)), seen, outer)))


def _panned(art: Picture, window: Rect, framing: Framing) -> Rect:
    least = placing.covering(art, window).rect
    width, height = least.width * framing.zoom / 100, least.height * framing.zoom / 100
    x = window.x - (width - window.width) * framing.x / 100
    y = window.y - (height - window.height) * framing.y / 100
    return Rect(x, y, width, height)
