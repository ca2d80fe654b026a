"""Draws a card's back: an uploaded picture, or a design made from a title and a figure.

The design keeps a wide, plain margin, so that a back printed a millimetre off still looks right.
"""

from collections.abc import Iterator
from random import Random

from cardbase.printing.art.figures import icon
from cardbase.printing.drawing import colors
from cardbase.printing.drawing.colors import BLACK, WHITE, Color, mix, shade
from cardbase.printing.drawing.paths import circle, polar, polygon, rectangle, star
from cardbase.printing.drawing.shapes import PATTERNS, SHAPES
from cardbase.printing.drawing.steps import Face, Group, Paint, Rect, Step
from cardbase.printing.faces.game_files import Findings, GameFiles
from cardbase.printing.faces.placing import uncropped, whole_card
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout import low_ink
from cardbase.printing.layout.schema import BackTable
from cardbase.printing.text.typefaces import Typeface
from cardbase.printing.text.typesetting import Setting, fit, paragraphs
from rules import Game

_SIDE = 63  # The figures below are for a card whose shorter side is this long.
_MARGIN = 5
_RAYS = 24
_SYMBOLS = ("star", "sun", "crown", "gem", "moon", "eye")


def draw_back(back: BackTable, game: Game, style: FaceStyle, files: GameFiles) -> Face:
    findings = Findings(back.title or game.name)
    card = Rect(0, 0, style.width, style.height)
    design = _Design(back, game, style, findings)
    found = findings.usable(files.kept_picture(back.file), back.file) if back.file else None
    steps: list[Step] = []
    if not style.low_ink:
        steps.append(Paint(rectangle(*card.inset(-style.bleed, -style.bleed)), design.deep))
    if found:
        steps += whole_card(findings.check_resolution(uncropped(found, card)), card, style.bleed)
    else:
        matrix = (design.scale, 0, 0, design.scale, *card.centre)
        steps.append(Group(tuple(design.steps()), matrix=matrix))
    return Face(tuple(steps), tuple(findings.problems))


class _Design:
    """Draws a generated back, about the card's centre."""

    def __init__(self, back: BackTable, game: Game, style: FaceStyle, findings: Findings) -> None:
        self.back, self.game, self.findings, self.plain = back, game, findings, style.low_ink
        self.scale = min(style.width, style.height) / _SIDE
        width, height = style.width / self.scale, style.height / self.scale
        self.panel = Rect(-width / 2, -height / 2, width, height).inset(_MARGIN, _MARGIN)
        self.tint = colors.from_hex(back.tint) if back.tint else colors.derived(game.name)
        self.deep = WHITE if self.plain else shade(self.tint, 0.11)
        self.ink = BLACK if self.plain else colors.from_hex(back.color)
        self.radius = min(17, self.panel.height * 0.23)
        self.middle = -7.5 if back.title else -5.5

    def steps(self) -> Iterator[Step]:
        outline = SHAPES["scooped"](self.panel, 4)
        if not self.plain:
            yield Group(tuple(self._field()), clip=outline)
            yield self._outlined(SHAPES["scooped"](self.panel.inset(1.2, 1.2), 3.9), None, 0.18)
            for x in (self.panel.x + 0.7, self.panel.right - 0.7):
                for y in (self.panel.y + 0.7, self.panel.bottom - 0.7):
                    yield Paint(star(x, y, 1.9, 0.6, 4), self.ink)
        yield self._outlined(outline, None, 0.55)
        yield from self._medallion()
        yield from self._titles()

    def _field(self) -> Iterator[Step]:
        ground, light = shade(self.tint, 0.22), shade(self.tint, 0.31)
        yield Paint(rectangle(*self.panel), ground)
        reach, y = self.panel.width + self.panel.height, self.middle
        turns = [((n - 0.25) / _RAYS, (n + 0.25) / _RAYS) for n in range(_RAYS)]
        rays = (polygon([(0, y), polar(0, y, reach, a), polar(0, y, reach, b)]) for a, b in turns)
        yield Paint("".join(rays), mix(ground, light, 0.45))
        if self.back.pattern:
            yield Paint(PATTERNS[self.back.pattern](self.panel), None, light, 0.16)

    def _medallion(self) -> Iterator[Step]:
        y, radius = self.middle, self.radius
        if not self.plain:
            yield self._outlined(star(0, y, radius * 1.3, radius * 0.98, 16), self.deep, 0.25)
            yield Paint(star(0, y, radius * 1.36, radius * 0.66, 8), self.ink)
        yield self._outlined(circle(0, y, radius), self.deep, 0.7)
        yield self._outlined(circle(0, y, radius * 0.84), None, 0.2)
        symbol = self.back.symbol or Random(self.game.name).choice(_SYMBOLS)
        if not self.plain:
            beads = (polar(0, y, radius * 0.915, n / 40) for n in range(40))
            yield Paint("".join(circle(*bead, radius / 50) for bead in beads), self.ink)
        yield icon(symbol, 0, y, radius * 1.25, self.ink, self.deep, hollow=self.plain)

    def _titles(self) -> Iterator[Step]:
        plate = Rect(-24, self.middle + self.radius * 1.42, 48, 10)
        if self.back.title:  # A pile's back also says which game it is from.
            small = Rect(-16, plate.bottom - 1, 32, 5.6)
            yield self._outlined(SHAPES["pointed"](small, 2), self.deep, 0.25)
            yield from self._words(self.game.name, Rect(-13.5, plate.bottom + 0.4, 27, 3.8), 7)
        yield self._outlined(SHAPES["pointed"](plate, 3), self.deep, 0.45)
        yield from self._words(self.back.title or self.game.name, plate.inset(4, 0.8), 15)

    def _words(self, text: str, rect: Rect, size: float) -> Iterator[Step]:
        words = paragraphs(text.upper(), Typeface("serif", "bold"), None)
        fitted = fit(words, rect, Setting(size, 4, self.ink, "center", "middle"))
        self.findings.check_glyphs(fitted.missing)
        if fitted.overflows:
            self.findings.report("text_overflow", field="title")
        yield from fitted.lines

    def _outlined(self, path: str, fill: Color | None, line: float) -> Paint:
        return Paint(path, fill, self.ink, low_ink.LINE if self.plain else line)
