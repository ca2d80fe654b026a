"""Chooses which of its templates each box shows of a card, and fills them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardbase.printing.layout import templates
from cardbase.printing.layout.reading import Box, Layout
from cardbase.printing.text.codes import Icon
from cardbase.printing.text.reflow import reflowed
from rules import Card, Field, Game, Kind, fold
from rules.model.fields import DASHES, NOT_APPLICABLE, NULLS

_SHORT_ROUNDEL = 3
_WORD = re.compile(r"[^\W\d_]{2}|[\u2e80-\ud7af]|\n")
# Sheets often list these for searching, although the card's text or type line has them.
_OFTEN_REPEATED = ("keyword", "type", "tribe")
_CROWDED = 20  # Values. A sheet with a column for all that any card can do is mostly noughts.
_FEW_UNUSED = 2  # Cells of `N/A` on a card. With more, that is how its sheet writes a blank.
_NOTHING = ("0", "no", "false")


class Entry(NamedTuple):
    text: templates.Text
    label: str  # That of its first field.


def choose_entries(
    boxes: Sequence[Box], card: Card, game: Game, language: str, layout: Layout
) -> dict[Box, list[Entry]]:
    chooser = _Chooser(card, game, language, layout)
    entries = {box: chooser.entries(box) for box in boxes}
    fields = [game.fields[name] for name in chooser.shown]
    unused = {f.name for f in fields if game.keep_cells and card.shown(f) in NOT_APPLICABLE}
    unused = unused if len(unused) > _FEW_UNUSED else set()
    if sum(len(found) for box, found in entries.items() if box.table.once) > _CROWDED:
        unused |= {f.name for f in fields if fold(chooser.value(f)) in _NOTHING}
    if not unused:
        return entries
    chooser = _Chooser(card, game, language, layout)
    chooser.shown |= unused
    return {box: chooser.entries(box) for box in boxes}


class _Chooser:
    def __init__(self, card: Card, game: Game, language: str, layout: Layout) -> None:
        self.card, self.game, self.language, self.layout = card, game, language, layout
        self.shown: set[str] = set()

    def entries(self, box: Box) -> list[Entry]:
        found = []
        for template in box.text:
            fields = templates.fields_in(template)
            if box.table.once and fields and all(map(self._is_shown, fields)):
                continue
            text = templates.fill(template, self.card, self.game, self.language, box.table.join)
            if text and all(self._suits(box, field) for field in fields):
                label = templates.label_of(fields[0], self.language) if fields else ""
                found.append(Entry(reflowed(text) if box.table.reflow else text, label))
                self.shown.update(field.name for field in fields)
        return found

    def _suits(self, box: Box, field: Field) -> bool:
        table = box.table
        if (table.once or field.kind is Kind.TERMS) and self._is_blank(field):
            return False
        if not (table.longest or table.numbers_only):
            return True
        value, codes = self.value(field), self.layout.codes
        if codes.pattern:
            value = codes.pattern.sub(lambda code: _stand_in(codes.icon(code[0])), value)
        if table.numbers_only and field.kind is not Kind.NUMBER and _WORD.search(value):
            return False
        return not table.longest or len(value) <= table.longest

    def _is_blank(self, field: Field) -> bool:
        """A dash in a number's place is printed, as on many published cards, and so is `N/A`."""
        typed = self.game.keep_cells and self.card.shown(field)
        return typed in NULLS or (typed in DASHES and field.kind is not Kind.NUMBER)

    def _is_shown(self, field: Field) -> bool:
        if field.name in self.shown:
            return True
        if field.name not in _OFTEN_REPEATED or not self.card.terms(field.name):
            return False
        # A type that the rules mention is not thereby the card's own.
        sources = (
            self.shown - {"name"} if field.name == "keyword" else self.shown - {"name", "text"}
        )
        said = fold(" ".join(self.value(self.game.fields[name]) for name in sorted(sources)))
        words = (rf"(?<!\w){re.escape(fold(term))}(?!\w)" for term in self.card.terms(field.name))
        return all(re.search(word, said) for word in words)

    def value(self, field: Field) -> str:
        value = templates.styled_value(field, self.card, self.game, self.language, None)
        return "".join(span.text for span in value)


def _stand_in(icon: Icon) -> str:
    """An icon counts as one sign, but a roundel that holds a whole word as that word."""
    return icon.letters if len(icon.letters) > _SHORT_ROUNDEL else "#"
