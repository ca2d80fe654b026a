"""Sets the text and the icons of one card's boxes, and notes what is wrong with them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from cardbase.printing.art.figures import figures, icon
from cardbase.printing.drawing import colors
from cardbase.printing.drawing.colors import BLACK, WHITE, Color
from cardbase.printing.drawing.steps import POINT, Group, Rect, Step
from cardbase.printing.drawing.tints import color_tints
from cardbase.printing.faces import column, pips, placing
from cardbase.printing.faces.column import Content
from cardbase.printing.faces.entries import Entry
from cardbase.printing.faces.game_files import Findings, GameFiles
from cardbase.printing.faces.stats import Plate
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout import templates
from cardbase.printing.layout.reading import Box, Layout
from cardbase.printing.text import typesetting
from cardbase.printing.text.codes import Icon, name_in
from cardbase.printing.text.inline_icons import roundel, with_icons
from cardbase.printing.text.keywords import bold_pattern, reminders
from cardbase.printing.text.reflow import reflowed
from cardbase.printing.text.typefaces import Typeface
from cardbase.printing.text.typesetting import letter
from rules import Card, Game
from rules.markup import Span

LEGIBLE = 5  # In points.
_ROUND_SHAPES = ("circle", "diamond", "hexagon", "shield", "seal")


@dataclass
class Lettering:
    card: Card
    game: Game
    layout: Layout
    files: GameFiles
    style: FaceStyle
    language: str
    tints: tuple[Color, ...]
    findings: Findings

    def content(self, box: Box, entries: list[Entry], separator: str) -> Content:
        if box.table.kind == "stats":
            plates = (
                Plate(self._set(box, each.text), self._set(box, (Span(each.label),), "regular"))
                for each in entries
            )
            return Content(plates=tuple(plates))
        if box.table.kind == "pips" and entries:
            value = entries[0].text
            count = pips.count_of("".join(span.text for span in value))
            return Content(self._set(box, value)) if count is None else Content(pips=count)
        if box.table.kind not in ("text", "badge"):
            return Content()
        text = [span for each in entries for span in (Span(separator), *each.text)][1:]
        return Content(self._paragraphs(box, tuple(text)))

    def _paragraphs(self, box: Box, text: templates.Text) -> tuple[typesetting.Paragraph, ...]:
        table, codes = box.table, self.layout.codes
        found = self._set(box, text)
        if self.style.reminders and table.keywords:
            said = "".join(span.text for span in text)
            notes = "\n".join(reminders(self.card, self.game, said, self.language))
            found += typesetting.paragraphs(
                notes, self._typeface(table.font, "italic"), None, codes
            )
        if not box.flavor:
            return found
        flavor = templates.fill(box.flavor, self.card, self.game, self.language, table.join)
        return found + typesetting.flavor_paragraphs(
            reflowed(flavor) if table.reflow else flavor, codes
        )

    def _set(
        self, box: Box, text: templates.Text, style: str = ""
    ) -> tuple[typesetting.Paragraph, ...]:
        table = box.table
        style = style or table.style or ("regular" if table.kind == "text" else "bold")
        if table.capitals:
            text = tuple(span._replace(text=span.text.upper()) for span in text)
        typeface, bold = self._typeface(table.font, style), _bold_pattern(box, self.game)
        codes = self.layout.codes.only_icons if _is_title(box) else self.layout.codes
        return typesetting.paragraphs(text, typeface, bold, codes)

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

    def text(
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
        ink, soft = _inks(box, self.tints)[0], not self.style.low_ink
        largest, align = (largest, "center") if largest else (table.size, align)
        break_at = column.COMFORTABLE if table.column and table.kind != "stats" else 0
        is_round = table.kind == "badge" and table.shape in _ROUND_SHAPES
        setting = typesetting.Setting(
            largest, table.min_size, ink, align, table.valign, soft, break_at, is_round
        )
        fitted = typesetting.fit(text, rect, setting)
        points = round(fitted.lines[0].size / POINT, 2)
        if fitted.overflows:
            self.findings.report("text_overflow", field=subject_of(box))
        elif points < LEGIBLE and not (box.is_fine_print or is_label):
            size = f"{points:g}"
            self.findings.report("text_tiny", field=subject_of(box), size=size, wanted=LEGIBLE)
        self.findings.check_glyphs(fitted.missing)
        if not self.layout.codes.pattern:
            yield from fitted.lines
            return
        for line in fitted.lines:
            yield from with_icons(line, partial(self._inline_icon, box))

    def _inline_icon(self, box: Box, code: str, place: Rect) -> Step:
        return self.icon(box, self.layout.codes.icon(code), place, code)

    def icon(self, box: Box, shown: Icon, place: Rect, code: str) -> Step:
        """Draw a roundel, a figure or an uploaded picture, or its name if the picture is lost."""
        source, name, inks = shown.source, name_in(code), _inks(box, self.tints)
        if shown.letters:
            return roundel(shown.letters, code, place, *self._roundel_colors(shown, name, *inks))
        if source in figures():
            return icon(source, *place.centre, place.width, *inks)
        if found := self.findings.usable(self.files.kept_picture(source, as_icon=True), source):
            return placing.contained(found, place)
        return Group(tuple(letter(name, place, place.height / POINT, color=inks[0])))

    def _roundel_colors(
        self, shown: Icon, name: str, ink: Color, behind: Color
    ) -> tuple[Color, Color]:
        """Choose a fill and an ink. A code that names one of the game's colours takes that."""
        if self.style.low_ink:
            return WHITE, BLACK
        if shown.color:
            fill = colors.from_hex(shown.color)
            return fill, BLACK if colors.brightness(fill) > 0.5 else WHITE
        if term := self.game.terms["color"].find(name):
            return colors.mix(color_tints(self.game)[term.name], WHITE, 0.6), BLACK
        return colors.mix(behind, ink, 0.1), ink


@lru_cache(maxsize=512)
def _inks(box: Box, tints: tuple[Color, ...]) -> tuple[Color, Color]:
    """The box's ink, and the colour behind it."""
    ink = colors.resolve(box.table.color, tints)[0]
    fills = colors.resolve(box.table.fill, tints)
    return ink, fills[0] if fills else BLACK if sum(ink) > 1.5 else WHITE


@lru_cache(maxsize=256)
def _is_title(box: Box) -> bool:
    """Tell whether a box shows only the card's name, whose brackets are part of it."""
    return {field.name for parts in box.text for field in templates.fields_in(parts)} == {"name"}


def subject_of(box: Box) -> str:
    slots = (part for parts in box.text for part in parts if isinstance(part, templates.Slot))
    return next((slot.field.label for slot in slots), box.table.kind)


@lru_cache(maxsize=256)
def _bold_pattern(box: Box, game: Game) -> re.Pattern[str] | None:
    keywords = game.terms["keyword"] if box.table.keywords else ()
    return bold_pattern(keywords, box.table.bold)
