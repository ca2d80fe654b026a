"""The rows of a deck's panel as HTML.

Every edit draws them all again, and a template took twice as long over them as the rest of an edit.
"""

from dataclasses import dataclass
from functools import cached_property
from html import escape

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from cardbase.catalogue.cards.links import card_url, face_url
from cardbase.catalogue.cards.tiles import USUAL_WIDTH
from cardbase.catalogue.fragments import fragments_of
from cardbase.catalogue.templatetags.cards import face_tile
from cardbase.catalogue.wording.labels import term_label
from decks.display.outline import DeckRow, Outline
from rules import Term


@dataclass
class RowWriter:
    outline: Outline
    editable: bool
    faces: bool

    def row(self, row: DeckRow) -> str:
        """An edit leaves most rows as they were, so they are kept."""
        if row.faults:
            return self._write(row)
        key = ("deck row", row.slot, row.entry.count, row.home, self.editable, self.faces)
        return fragments_of(self.outline.deck.snapshot).get(key, lambda: self._write(row))

    def _write(self, row: DeckRow) -> str:
        slot, name = escape(row.slot), escape(row.name)
        parts = (
            self._counter(row, name) if self.editable else f"<b>{row.entry.count}</b>",
            self._card(row, name),
            "" if self.faces else self._facts(row),
            self._move(row, name),
            _faults(row),
        )
        opening = f'<li id="row-{slot}" class="deck-row {row.severity}" data-slot="{slot}">'
        return f"{opening}{' '.join(parts)}</li>"

    def _counter(self, row: DeckRow, name: str) -> str:
        words = self._words
        return (
            f'<button data-op="add" data-count="-1" aria-label="{words["remove"]}: {name}">'
            '−</button> <input class="count" inputmode="numeric" autocomplete="off" '
            f'value="{row.entry.count}" aria-label="{words["copies"]}: {name}"> '
            f'<button data-op="add" data-count="1" aria-label="{words["add"]}: {name}">+</button>'
        )

    def _card(self, row: DeckRow, name: str) -> str:
        snapshot, card, printing = self.outline.deck.snapshot, row.entry.card, row.entry.printing
        if self.faces:
            rest = f">{face_tile(snapshot, card, printing, '11rem')}"
        else:
            rest = f' data-face="{face_url(snapshot, card, printing, USUAL_WIDTH)}">{name}'
        if self.editable:
            return f'<button class="name" data-open data-stop{rest}</button>'
        return f'<a class="name" href="{card_url(snapshot, card)}"{rest}</a>'

    def _facts(self, row: DeckRow) -> str:
        printing = row.entry.printing
        edition = f'<span class="printing">{escape(printing.edition)}</span>' if printing else ""
        swatches = "".join(map(self._swatch, row.colors))
        return f'{edition} {swatches} <span class="number">{escape(str(row.number))}</span>'

    def _swatch(self, color: Term) -> str:
        label = term_label(self.outline.game, "color", color.name)
        return (
            f'<svg class="swatch" viewBox="0 0 10 10" role="img"><title>{escape(label)}</title>'
            f'<circle cx="5" cy="5" r="4.5" fill="{escape(color.hex)}" stroke-width=".5"/></svg>'
        )

    def _move(self, row: DeckRow, name: str) -> str:
        """The button that moves a card between the deck and Considering."""
        if row.home:
            zone, label, icon = row.home, self._words["to_deck"], "↑"
        elif self.editable and not self.outline.considering.closed:
            zone, label, icon = self.outline.considering.id, self._words["consider"], self._icon
        else:
            return ""
        return (
            f'<button class="consider" data-consider data-op="move" data-count="{row.entry.count}" '
            f'data-to="{escape(zone)}" title="{label}" aria-label="{label}: {name}">{icon}</button>'
        )

    @cached_property
    def _icon(self) -> str:
        return render_to_string("decks/builder/consider_icon.html")

    @cached_property
    def _words(self) -> dict[str, str]:
        words = {
            "remove": _("Remove one"),
            "copies": _("Copies"),
            "add": _("Add one"),
            "to_deck": _("Move to the deck"),
            "consider": _("Move to Considering"),
        }
        return {key: escape(text) for key, text in words.items()}


def _faults(row: DeckRow) -> str:
    notes = [f'<span title="{escape(f.message)}">{escape(f.label)}</span>' for f in row.faults]
    return f'<span class="fault-note">{"".join(notes)}</span>' if notes else ""
