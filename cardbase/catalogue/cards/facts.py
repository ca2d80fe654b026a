"""The cells of a card and of its printings, as its page shows them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from cardbase.catalogue.cards.text import Span, styled_lines
from cardbase.catalogue.wording.labels import field_label, value_text
from rules import Card, CardPool, Field, Game, Kind, Printing
from rules.folding import tidy
from rules.links import REVERSE, TOKENS, link_fields


class Piece(NamedTuple):
    text: str
    term: str  # The one that the text spells, if any.


@dataclass(frozen=True)
class Fact:
    label: str
    lines: list[list[Span]]
    field: Field | None = None
    pieces: tuple[Piece, ...] = ()  # A cell of terms that was typed in a way of its own.
    terms: tuple[str, ...] = ()  # Those that no piece spells.

    @property
    def is_number(self) -> bool:
        return self.field is not None and self.field.kind is Kind.NUMBER


def cell_text(game: Game, card: Card, printing: Printing | None, field: Field) -> str:
    """Give a cell as it was typed, or else its value in the reader's language."""
    if printing and field.name in printing.written:
        return printing.written[field.name]
    values = printing.values if printing and field.on_printing else card.values
    return value_text(game, field.name, values.get(field.name))


def card_facts(game: Game, card: Card, printing: Printing | None) -> list[Fact]:
    """List the card's cells that are not blank, but for the text, which has a place of its own."""
    fields = [f for f in game.fields.values() if not f.on_printing and f.name != "text"]
    if tidy(card.shown(game.fields["name"], printing)) == card.name:
        fields.remove(game.fields["name"])
    return list(_facts(game, card, printing, fields))


def printing_facts(game: Game, card: Card, printing: Printing) -> list[Fact]:
    """List the printing's cells, but for its edition and flavour, which stand elsewhere."""
    names = ["number", "rarity", "artist", *(f.name for f in game.own_fields if f.on_printing)]
    if game.keep_cells and printing.values.get("block") != printing.values.get("edition"):
        names.insert(0, "block")
    if "edition" in printing.written:
        names.insert(0, "edition")
    facts = list(_facts(game, card, printing, [game.fields[name] for name in names]))
    return facts + list(_sheet_facts(printing)) if game.keep_cells else facts


def linked_facts(pool: CardPool, card: Card) -> list[tuple[str, list[tuple[Card, str]], list[str]]]:
    """For its other side and its tokens, give a label, the named cards, and what names no card."""
    links = pool.links
    named = {REVERSE: list(filter(None, [links.reverse_of(card)])), TOKENS: links.tokens_of(card)}
    facts = []
    for column, field in link_fields(pool.game).items():
        cards = [(each, pool.names.label(each)) for each in named[column]]
        if (unknown := links.unknown(card, column)) or cards:
            facts.append((field_label(field), cards, unknown))
    return facts


def _facts(
    game: Game, card: Card, printing: Printing | None, fields: list[Field]
) -> Iterator[Fact]:
    for field in fields:
        if not (text := cell_text(game, card, printing, field)):
            continue
        value = (printing.values if printing and field.on_printing else card.values).get(field.name)
        terms = value if isinstance(value, tuple) else ()
        if not terms:
            yield Fact(field_label(field), styled_lines(game, field, text), field)
            continue
        pieces = _pieces(text, terms) if printing and field.name in printing.written else ()
        spelt = {piece.term for piece in pieces}
        yield Fact(field_label(field), [], field, pieces, tuple(t for t in terms if t not in spelt))


def _pieces(text: str, terms: tuple[str, ...]) -> tuple[Piece, ...]:
    by_spelling = {term.lower(): term for term in terms} | {term: term for term in terms}
    longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({longest_first})(?!\w)", text, flags=re.IGNORECASE)
    return tuple(
        Piece(part, by_spelling.get(part) or by_spelling.get(part.lower(), "")) for part in parts
    )


def _sheet_facts(printing: Printing) -> Iterator[Fact]:
    for name, label, value in (
        ("id", _("Id in the sheet"), printing.key),
        ("copies", _("Copies in the box"), str(printing.copies)),
        ("art", _("Art"), printing.art),
        ("image", _("Finished image"), printing.image),
    ):
        if text := printing.written.get(name, value):
            yield Fact(label, [[Span(text)]])
