"""Lays out a card's front as drawing steps, and notes its problems."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby

from cardbase.printing.art.figures import figures, icon
from cardbase.printing.art.pictures import generate_art
from cardbase.printing.drawing import colors
from cardbase.printing.drawing.colors import BLACK, WHITE, Color
from cardbase.printing.drawing.paths import rectangle
from cardbase.printing.drawing.steps import POINT, Face, Group, Paint, Picture, Rect, Step
from cardbase.printing.drawing.tints import card_tints
from cardbase.printing.faces import column, frames, placing, stats
from cardbase.printing.faces.column import Content
from cardbase.printing.faces.entries import Entry, choose_entries
from cardbase.printing.faces.game_files import Findings, GameFiles
from cardbase.printing.faces.stats import Plate
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout import templates
from cardbase.printing.layout.low_ink import in_low_ink
from cardbase.printing.layout.reading import CARD_SYMBOL, Box, Layout, Look, matches
from cardbase.printing.layout.resizing import resized, with_bleed
from cardbase.printing.text import typesetting
from cardbase.printing.text.inline_icons import with_icons
from cardbase.printing.text.keywords import bold_pattern, reminders
from cardbase.printing.text.reflow import reflowed
from cardbase.printing.text.typefaces import Typeface
from cardbase.printing.text.typesetting import BOLD, letter
from rules import Card, Game, Printing
from rules.markup import Span
from rules.query.index import CardIndex

_LEGIBLE = 5  # In points.


def lay_out(card: Card, game: Game, layout: Layout, files: GameFiles, style: FaceStyle) -> Face:
    """Lay out the front of a card that has at most one printing."""
    composer = _Composer(card, game, _styled(layout, style), files, style)
    steps = tuple(composer.steps())
    return Face(steps, tuple(composer.findings.problems))


@lru_cache(maxsize=32)
def _styled(layout: Layout, style: FaceStyle) -> Layout:
    layout = with_bleed(resized(layout, style.width, style.height), style.bleed)
    return in_low_ink(layout) if style.low_ink else layout


class _Composer:
    def __init__(
        self, card: Card, game: Game, layout: Layout, files: GameFiles, style: FaceStyle
    ) -> None:
        self.card, self.game, self.layout = card, game, layout
        self.files, self.style = files, style
        self.printing = card.printings[0] if card.printings else Printing(0)
        self.whole = Rect(0, 0, layout.width, layout.height)
        self.index = CardIndex(game, [card])
        self.findings = Findings(card.name)
        self.look = _combined([look for look in layout.looks if matches(look.when, self.index)])
        self.language = self.look.language or game.language
        tint = self.look.tint
        self.tints = (colors.from_hex(tint),) if tint else card_tints(card, game)

    def steps(self) -> Iterator[Step]:
        bleed = self.style.bleed
        if border := colors.resolve(self.layout.border, self.tints):
            yield Paint(rectangle(*self.whole.inset(-bleed, -bleed)), border[0])
        if finished := self._own_picture(self.printing.image):
            yield from self._finished(finished)
            return
        shown = [box for box in self.layout.boxes if matches(box.when, self.index)]
        entries = choose_entries(shown, self.card, self.game, self.language, self.layout)
        placed = self._arranged(shown, entries)
        for is_frame, group in groupby(placed, key=lambda each: each[0].table.kind == "shape"):
            if is_frame:
                yield frames.frame(tuple(box for box, _ in group), self.tints, self.whole)
            else:
                yield from (step for box, content in group for step in self._box(box, content))
        if self.style.low_ink:
            yield from self._color_names([box for box, _ in placed])

    def _finished(self, image: Picture) -> Iterator[Step]:
        if not placing.has_shape(image, self.whole):
            size = {"width": image.width, "height": image.height}
            self.findings.report("image_wrong_shape", file=self.printing.image, **size)
        placed = self.findings.check_resolution(placing.uncropped(image, self.whole))
        return placing.whole_card(placed, self.whole, self.style.bleed)

    def _arranged(
        self, shown: list[Box], entries: dict[Box, list[Entry]]
    ) -> list[tuple[Box, Content]]:
        """Pair each box with its content, and give those of the column their places."""
        for run_on in (False, True):
            contents = {box: self._content(box, entries[box], run_on) for box in shown}
            rects, points = column.arrange(contents, self.layout)
            if points >= _LEGIBLE:
                break
        bleed = self.style.bleed
        return [
            (column.moved(box, rects[box], self.whole, bleed) if box in rects else box, content)
            for box, content in contents.items()
            if box in rects or not box.table.column
        ]

    def _content(self, box: Box, entries: list[Entry], run_on: bool) -> Content:
        if box.table.kind == "stats":
            plates = (
                Plate(self._set(box, each.text), self._set(box, (Span(each.label),), "regular"))
                for each in entries
            )
            return Content(plates=tuple(plates))
        if box.table.kind not in ("text", "badge"):
            return Content()
        # Many short paragraphs fit at a larger size when they share lines.
        separator = " · " if run_on and box.table.column else box.table.separator
        text = [span for each in entries for span in (Span(separator), *each.text)][1:]
        return Content(self._paragraphs(box, tuple(text)))

    def _box(self, box: Box, content: Content) -> Iterator[Step]:
        if box.table.kind in ("art", "image"):
            yield from frames.background(box, self.tints, self.whole)
            yield from self._art(box) if box.table.kind == "art" else self._image(box)
            yield from frames.edge(box, self.tints)
        elif box.table.kind == "stats":
            yield from self._stats(box, content.plates)
        else:
            yield from self._panel(box, content.text)

    def _panel(self, box: Box, text: tuple[typesetting.Paragraph, ...]) -> Iterator[Step]:
        symbol = self.look.symbol if box.table.icon == CARD_SYMBOL else box.table.icon
        if not text and (box.text or not symbol) and not box.table.column:
            return
        if box.table.fill or box.table.stroke:
            yield frames.frame((box,), self.tints, self.whole)
        rect = box.rect.inset(*column.padding_of(box))
        if symbol:
            side = min(rect.width, rect.height * 0.7) if text else min(rect.width, rect.height)
            x = rect.x + side / 2 if text else rect.centre[0]
            yield icon(symbol, x, rect.centre[1], side, *self._inks(box))
            rect = Rect(rect.x + side, rect.y, max(rect.width - side, 1), rect.height)
        if text:
            yield from self._text(box, text, rect)

    def _stats(self, box: Box, plates: tuple[Plate, ...]) -> Iterator[Step]:
        places, size = stats.place(plates, box)
        if len(places) < len(plates):
            self.findings.report("text_overflow", field=_subject(box))
        for plate, place in zip(plates, places, strict=False):
            yield frames.frame((column.moved(box, place, self.whole, 0),), self.tints, self.whole)
            value, label = stats.parts_of(place)
            yield from self._text(box, plate.value, value, size)
            yield from self._text(box, plate.label, label, size * stats.LABEL_SHARE, is_label=True)

    def _inks(self, box: Box) -> tuple[Color, Color]:
        """The box's ink, and the colour behind it."""
        ink = colors.resolve(box.table.color, self.tints)[0]
        fills = colors.resolve(box.table.fill, self.tints)
        return ink, fills[0] if fills else BLACK if sum(ink) > 1.5 else WHITE

    def _paragraphs(self, box: Box, text: templates.Text) -> tuple[typesetting.Paragraph, ...]:
        table, icons = box.table, self.layout.icon_pattern
        found = self._set(box, text)
        if self.style.reminders and table.keywords:
            said = "".join(span.text for span in text)
            notes = "\n".join(reminders(self.card, self.game, said, self.language))
            found += typesetting.paragraphs(
                notes, self._typeface(table.font, "italic"), None, icons
            )
        flavor = templates.fill(box.flavor, self.card, self.game, self.language, table.join)
        return found + typesetting.flavor_paragraphs(
            reflowed(flavor) if table.reflow else flavor, icons
        )

    def _set(
        self, box: Box, text: templates.Text, style: str = ""
    ) -> tuple[typesetting.Paragraph, ...]:
        table = box.table
        style = style or table.style or ("regular" if table.kind == "text" else "bold")
        if table.capitals:
            text = tuple(span._replace(text=span.text.upper()) for span in text)
        typeface, bold = self._typeface(table.font, style), _bold_pattern(box, self.game)
        return typesetting.paragraphs(text, typeface, bold, self.layout.icon_pattern)

    def _typeface(self, family: str, style: str) -> Typeface:
        files = self.layout.fonts.get(family)
        if files is None:
            return Typeface(family, style)
        own, bold = self._font(getattr(files, style) or files.regular), self._font(files.bold)
        italic = self._font(files.italic) if self.game.markup else ""
        return Typeface("serif" if family == "serif" else "sans", style, own, bold, italic)

    def _font(self, file: str) -> str:
        font = self.files.font(file) if file else ""
        if file and not font:
            self.findings.report("font_left_out", file=file)
        return font

    def _text(
        self,
        box: Box,
        text: tuple[typesetting.Paragraph, ...],
        rect: Rect,
        largest: float = 0,
        is_label: bool = False,
    ) -> Iterator[Step]:
        if not text:
            return
        table = box.table
        align = table.align or ("left" if table.kind == "text" else "center")
        ink, soft = self._inks(box)[0], not self.style.low_ink
        largest, align = (largest, "center") if largest else (table.size, align)
        break_at = column.COMFORTABLE if table.column and table.kind != "stats" else 0
        setting = typesetting.Setting(
            largest, table.min_size, ink, align, table.valign, soft, break_at
        )
        fitted = typesetting.fit(text, rect, setting)
        points = round(fitted.lines[0].size / POINT, 2)
        if fitted.overflows:
            self.findings.report("text_overflow", field=_subject(box))
        elif points < _LEGIBLE and not (box.is_fine_print or is_label):
            size = f"{points:g}"
            self.findings.report("text_tiny", field=_subject(box), size=size, wanted=_LEGIBLE)
        self.findings.check_glyphs(fitted.missing)
        if not self.layout.icons:
            yield from fitted.lines
            return
        for line in fitted.lines:
            yield from with_icons(line, partial(self._inline_icon, box))

    def _inline_icon(self, box: Box, name: str, square: Rect) -> Step:
        source = self.layout.icons.get(name.lower(), "")
        if source in figures():
            return icon(source, *square.centre, square.width, *self._inks(box))
        found = self.findings.usable(self.files.kept_picture(source, as_icon=True), source)
        if found:
            return placing.contained(found, square)
        return Group(tuple(letter(name, square, square.height / POINT, color=self._inks(box)[0])))

    def _art(self, box: Box) -> Iterator[Step]:
        if self.style.low_ink:
            return
        rect, art = box.bled or box.rect, self._own_picture(self.printing.art)
        step: Step
        if art:
            step = self.findings.check_resolution(placing.covering(art, rect))
        else:
            step = generate_art(self.card, self.look.motifs, self.look.scenes, self.tints, rect)
        yield Group((step,), clip=frames.outline(box))

    def _image(self, box: Box) -> Iterator[Step]:
        file = box.table.file
        if found := self.findings.usable(self.files.kept_picture(file), file):
            placed = self.findings.check_resolution(placing.covering(found, box.rect))
            clipped = Group((placed,), clip=frames.trimmed_outline(box))
            bleed = self.style.bleed if box.bled else 0
            shared = Group((clipped,), shared=True)
            yield from placing.reflected(shared, box.rect, self.whole, bleed)

    def _own_picture(self, file: str) -> Picture | None:
        return self.findings.usable(self.files.picture(file), file) if file else None

    def _color_names(self, shown: list[Box]) -> Iterator[Step]:
        """Name the card's colours in low ink: in place of the art, or else along the top edge."""
        slot = templates.Slot(self.game.fields["color"], is_label=False)
        names = templates.value_of(slot.field, self.card, self.game, self.language, " / ").upper()
        art = next((box.rect for box in shown if box.table.kind == "art"), None)
        if names and art:
            rect = art.inset(art.width * 0.22, art.height * 0.25)
            yield from letter(names, rect, self.whole.width / 5.5, BOLD, align="center")
        elif names and not any(slot in parts for box in shown for parts in box.text):
            rect = Rect(self.whole.width * 0.2, 0.8, self.whole.width * 0.6, 2.4)
            yield Paint(rectangle(*rect), WHITE)
            yield from letter(names, rect, 6, BOLD, align="center")


def _subject(box: Box) -> str:
    slots = (part for parts in box.text for part in parts if isinstance(part, templates.Slot))
    return next((slot.field.label for slot in slots), box.table.kind)


def _combined(looks: list[Look]) -> Look:
    return Look(
        when=None,
        tint=next((look.tint for look in looks if look.tint), ""),
        symbol=next((look.symbol for look in looks if look.symbol), ""),
        motifs=next((look.motifs for look in looks if look.motifs), ()),
        scenes=next((look.scenes for look in looks if look.scenes), ()),
        language=next((look.language for look in looks if look.language), ""),
    )


@lru_cache(maxsize=256)
def _bold_pattern(box: Box, game: Game) -> re.Pattern[str] | None:
    keywords = game.terms["keyword"] if box.table.keywords else ()
    return bold_pattern(keywords, box.table.bold)
