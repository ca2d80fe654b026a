"""Draws one game's cards as faces, images and sheets. Other packages print through this."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, BinaryIO

from cardbase.printing import CardCopy, Progress, as_printed
from cardbase.printing.drawing.steps import Face
from cardbase.printing.faces.reference_cards import REFERENCE_LAYOUT, ReferenceCard
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout.reading import Layout, matches, parse_layout
from cardbase.printing.layout.schema import BackTable
from cardbase.printing.sheets.options import SheetOptions
from cardbase.printing.sheets.pages import PrintReport, Side, print_sheets
from rules import Card, Game, Printing
from rules.query.index import CardIndex

if TYPE_CHECKING:
    from cardbase.printing.faces.game_files import GameFiles

# Raise this with any change to how faces are drawn, so that cached images are made again.
DRAWING_VERSION = 10


@dataclass(frozen=True, eq=False)
class Press:
    """Draws a game's cards. It never changes, so threads can share it.

    The drawing libraries are imported on first use, as most pages only need fingerprints.
    """

    game: Game
    layout: Layout
    read_file: Callable[[str], bytes | None]
    other_side: Callable[[Card, Printing | None], CardCopy | None] = lambda _card, _printing: None
    stored_name: Callable[[str], str | None] = lambda _file: None

    def fingerprint(self, card: Card, printing: Printing | None = None) -> str:
        """Hash all that the face depends on. A file counts by its name alone."""
        card = as_printed(card, printing)
        printed = [
            (sorted(p.values.items()), sorted(p.written.items()), p.art, p.image)
            + (p.framing or ())
            for p in card.printings
        ]
        content = (self._digest, card.name, sorted(card.values.items()), card.retired, printed)
        return _hash(content)

    def face(
        self, card: Card, printing: Printing | None = None, style: FaceStyle | None = None
    ) -> Face:
        """Lay out a front, from its trimmed corner. A printing of None means the card's first."""
        from cardbase.printing.faces import safe_zone
        from cardbase.printing.faces.fronts import lay_out

        card = as_printed(card, printing)
        layout = self._reference_layout if isinstance(card, ReferenceCard) else self.layout
        draw = partial(lay_out, card, self.game, layout, self._files)
        if style is None or not style.safe:
            return draw(style or self._own_style)
        is_finished = any(each.image for each in card.printings)  # It has its own margins.
        face = draw(style) if is_finished else safe_zone.drawn_in(draw, layout, style)
        return safe_zone.checked(face, card.name, style)

    def back(
        self, card: Card, printing: Printing | None = None, style: FaceStyle | None = None
    ) -> Face:
        from cardbase.printing.faces.backs import draw_back

        back = self._back_of(card, printing)
        return draw_back(back, self.game, style or self._own_style, self._files)

    def back_key(self, card: Card, printing: Printing | None = None) -> str:
        """Hash all that the back depends on. A file counts by its name alone."""
        back = self._back_of(card, printing).model_dump(exclude={"when"})
        return _hash((DRAWING_VERSION, self.game.name, back))

    def behind(self, card: Card, printing: Printing | None, style: FaceStyle) -> Face:
        """Lay out what is printed behind a card: its reverse, or else the game's back."""
        reverse = self.other_side(card, printing)
        return self.face(*reverse, style) if reverse else self.back(card, printing, style)

    def behind_key(self, card: Card, printing: Printing | None = None) -> str:
        reverse = self.other_side(card, printing)
        return self.fingerprint(*reverse) if reverse else self.back_key(card, printing)

    def is_on_its_side(self, card: Card, printing: Printing | None = None) -> bool:
        """Whether it is a landscape face on an upright card."""
        return self.reading_style(card, printing) != self._own_style

    def back_title(self, card: Card, printing: Printing | None = None) -> str:
        return self._back_of(card, printing).title

    def _back_of(self, card: Card, printing: Printing | None) -> BackTable:
        index = CardIndex(self.game, [as_printed(card, printing)])
        return next(back.table for back in self.layout.backs if matches(back.when, index))

    @cached_property
    def _own_style(self) -> FaceStyle:
        return FaceStyle(self.layout.width, self.layout.height)

    @cached_property
    def _reference_layout(self) -> Layout:
        return parse_layout(REFERENCE_LAYOUT, self.game)

    @cached_property
    def _files(self) -> GameFiles:
        from cardbase.printing.faces.game_files import GameFiles

        return GameFiles(self.read_file, self.stored_name)

    def reading_style(self, card: Card, printing: Printing | None = None) -> FaceStyle:
        """Give the layout's size, lying the way that this card is read."""
        style, layout = self._own_style, self.layout
        if layout.landscape is None:
            return style
        index = CardIndex(self.game, [as_printed(card, printing)])
        return style.landscape if layout.is_landscape(index) else style

    def image(self, card: Card, printing: Printing | None, width: int) -> bytes:
        """Draw the front as it is read, as a WebP of exactly this many pixels across."""
        style = self.reading_style(card, printing)
        return self.image_of(self.face(card, printing, style), width, style)

    def image_of(self, face: Face, width: int, style: FaceStyle | None = None) -> bytes:
        from cardbase.printing.screen.webp import webp_of

        return webp_of(face, (style or self._own_style).bounds, width)

    def sheets(
        self,
        copies: Sequence[CardCopy],
        out: BinaryIO,
        options: SheetOptions,
        progress: Progress | None = None,
        pages: range | None = None,
    ) -> PrintReport:
        """Write a PDF with these cards, or only its `pages`, which count from 0."""
        sides = Side(lambda *copy: copy, self.face), Side(self.behind_key, self.behind)
        title = self.game.name
        return print_sheets(self.layout, title, sides, copies, out, options, progress, pages)

    @cached_property
    def _digest(self) -> str:
        game = self.game
        # A term that only an import brought changes no face, except as a keyword in bold.
        terms = [
            (field, term.spellings, sorted(term.names.items()), term.hex)
            for field, vocabulary in sorted(game.terms.items())
            for term in vocabulary
            if term.declared or term.hex or field in ("keyword", "color")
        ]
        fields = [
            (f.name, f.kind, f.label, sorted(f.names.items()), f.separator, f.face)
            for f in game.fields.values()
        ]
        settings = (game.name, game.language, game.markup, game.keep_cells)
        return _hash((DRAWING_VERSION, self.layout.digest, settings, fields, terms))


def _hash(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:20]
