"""Laying out one card: a layout and a card in, drawing steps and problems out."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from cardbase.printing import colors, templates, typesetting
from cardbase.printing.art.figures import icon
from cardbase.printing.art.pictures import generate_art
from cardbase.printing.colors import Color
from cardbase.printing.images import read_picture
from cardbase.printing.keywords import bold_pattern
from cardbase.printing.layout import CARD_SYMBOL, Box, Layout, Look
from cardbase.printing.paths import rectangle
from cardbase.printing.shapes import PATTERNS, SHAPES, split_fill
from cardbase.printing.steps import Group, Paint, Picture, Placed, Rect, Step
from cardbase.printing.typefaces import Typeface
from rules import Card, Game, InputError, Printing, Problem, Query
from rules.query.index import CardIndex

ReadFile = Callable[[str], bytes | None]
_LOWEST_DPI = 150


@dataclass(frozen=True)
class Face:
    steps: tuple[Step, ...]
    problems: tuple[Problem, ...]


def lay_out(card: Card, game: Game, layout: Layout, read_file: ReadFile, bleed: float = 0) -> Face:
    """The face of a card that has at most one printing. `bleed` widens its border."""
    composer = _Composer(card, game, layout, read_file)
    steps = tuple(composer.steps(bleed))
    return Face(steps, tuple(composer.problems))


class _Composer:
    def __init__(self, card: Card, game: Game, layout: Layout, read_file: ReadFile) -> None:
        self.card, self.game, self.layout, self.read_file = card, game, layout, read_file
        self.printing = card.printings[0] if card.printings else Printing(0)
        self.whole = Rect(0, 0, layout.width, layout.height)
        self.index = CardIndex(game, [card])
        self.problems: list[Problem] = []
        self.look = _combined([look for look in layout.looks if self._matches(look.when)])
        tint = self.look.tint
        self.tints = (colors.from_hex(tint),) if tint else colors.card_tints(card, game)

    def steps(self, bleed: float) -> Iterator[Step]:
        if border := colors.resolve(self.layout.border, self.tints):
            yield Paint(rectangle(*self.whole.inset(-bleed, -bleed)), border[0])
        if finished := self._picture(self.printing.image, self.whole):
            yield Group((finished,), clip=rectangle(*self.whole))
            return
        shown = (box for box in self.layout.boxes if self._matches(box.when))
        for is_frame, boxes in groupby(shown, key=lambda box: box.table.kind == "shape"):
            if is_frame:
                yield _frame(tuple(boxes), self.tints, self.whole)
            else:
                yield from (step for box in boxes for step in self._box(box))

    def _matches(self, query: Query | None) -> bool:
        return query is None or bool(self.index.select(query.root, self.index.everything))

    def _report(self, code: str, /, **values: object) -> None:
        problem = Problem(code, {"name": self.card.name, **values})
        if problem not in self.problems:
            self.problems.append(problem)

    def _box(self, box: Box) -> Iterator[Step]:
        if box.table.kind in ("art", "image"):
            yield from _background(box, self.tints, self.whole)
            yield Group(self._art(box), clip=_outline(box))
            yield from _edge(box, self.tints)
            return
        text = self._paragraphs(box)
        symbol = self.look.symbol if box.table.icon == CARD_SYMBOL else box.table.icon
        if not text and (box.text or not symbol):
            return
        if box.table.fill or box.table.stroke:
            yield _frame((box,), self.tints, self.whole)
        padding = min(box.table.padding, box.rect.width / 3)
        rect = box.rect.inset(padding, 0)
        if symbol:
            side = min(rect.width, rect.height * 0.7) if text else min(rect.width, rect.height)
            x = rect.x + side / 2 if text else rect.centre[0]
            behind = colors.resolve(box.table.fill, self.tints) or (colors.BLACK,)
            yield icon(symbol, x, rect.centre[1], side, self._ink(box), behind[0])
            rect = Rect(rect.x + side, rect.y, max(rect.width - side, 1), rect.height)
        if text:
            yield from self._text(box, text, rect)

    def _ink(self, box: Box) -> Color:
        return colors.resolve(box.table.color, self.tints)[0]

    def _paragraphs(self, box: Box) -> list[typesetting.Paragraph]:
        table = box.table
        language = self.look.language or self.game.language
        *parts, flavor = (
            templates.fill(template, self.card, self.game, language, table.join)
            for template in (*box.text, box.flavor)
        )
        text = table.separator.join(filter(None, parts))
        style = table.style or ("bold" if table.kind == "badge" else "regular")
        return typesetting.paragraphs(
            text.upper() if table.capitals else text,
            Typeface(table.font, style),
            _bold_pattern(box, self.game),
        ) + typesetting.flavor_paragraphs(flavor)

    def _text(self, box: Box, text: list[typesetting.Paragraph], rect: Rect) -> Iterator[Step]:
        table = box.table
        align = table.align or ("center" if table.kind == "badge" else "left")
        ink = self._ink(box)
        setting = typesetting.Setting(table.size, table.min_size, ink, align, table.valign)
        fitted = typesetting.fit(text, rect, setting)
        if fitted.overflows:
            slots = (p for parts in box.text for p in parts if isinstance(p, templates.Slot))
            self._report("text_overflow", field=next((s.field.label for s in slots), table.kind))
        for character in fitted.missing:
            self._report("missing_glyph", character=character, code=f"U+{ord(character):04X}")
        yield from fitted.lines

    def _art(self, box: Box) -> tuple[Step, ...]:
        is_art = box.table.kind == "art"
        if placed := self._picture(self.printing.art if is_art else box.table.file, box.rect):
            return (placed,)
        if not is_art:
            return ()
        return (generate_art(self.card, self.look.motifs, self.look.scenes, self.tints, box.rect),)

    def _picture(self, file: str, rect: Rect) -> Placed | None:
        if not file:
            return None
        data = self.read_file(file)
        if data is None:
            self._report("art_missing", file=file)
            return None
        try:
            placed = _covering(read_picture(data), rect)
        except InputError:
            self._report("art_unreadable", file=file)
            return None
        dpi = round(placed.picture.width / placed.rect.width * 25.4)
        if dpi < _LOWEST_DPI:
            self._report("art_low_resolution", dpi=dpi, wanted=_LOWEST_DPI)
        return placed


def _combined(looks: list[Look]) -> Look:
    return Look(
        when=None,
        tint=next((look.tint for look in looks if look.tint), ""),
        symbol=next((look.symbol for look in looks if look.symbol), ""),
        motifs=next((look.motifs for look in looks if look.motifs), ()),
        scenes=next((look.scenes for look in looks if look.scenes), ()),
        language=next((look.language for look in looks if look.language), ""),
    )


def _covering(picture: Picture, rect: Rect) -> Placed:
    scale = max(rect.width / picture.width, rect.height / picture.height)
    width, height = picture.width * scale, picture.height * scale
    return Placed(picture, rect.inset((rect.width - width) / 2, (rect.height - height) / 2))


@lru_cache(maxsize=256)
def _bold_pattern(box: Box, game: Game) -> re.Pattern[str] | None:
    keywords = game.terms["keyword"] if box.table.keywords else ()
    return bold_pattern(keywords, box.table.bold)


@lru_cache(maxsize=512)
def _frame(boxes: tuple[Box, ...], tints: tuple[Color, ...], whole: Rect) -> Group:
    steps = (s for box in boxes for s in (*_background(box, tints, whole), *_edge(box, tints)))
    return Group(tuple(steps), shared=True)


def _outline(box: Box) -> str:
    return SHAPES[box.table.shape](box.rect, box.table.radius)


def _background(box: Box, tints: tuple[Color, ...], whole: Rect) -> Iterator[Step]:
    table = box.table
    if fills := colors.resolve(table.fill, tints):
        yield split_fill(_outline(box), fills, whole)
    if table.pattern:
        inks, lines = colors.resolve(table.color, tints), PATTERNS[table.pattern](box.rect)
        width = whole.width / len(inks)
        strips = [rectangle(n * width, 0, width, whole.height) for n in range(len(inks))]
        pairs = zip(inks, strips, strict=True)
        parts = (Group((Paint(lines, None, ink, table.line),), strip) for ink, strip in pairs)
        yield Group(tuple(parts), clip=_outline(box))


def _edge(box: Box, tints: tuple[Color, ...]) -> Iterator[Step]:
    if strokes := colors.resolve(box.table.stroke, tints):
        color = colors.mix(strokes[0], strokes[-1], 0.5)
        yield Paint(_outline(box), None, color, box.table.line)
