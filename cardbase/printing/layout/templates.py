"""Fills templates such as `No. {number}`. Only a layout's text is one, never a card's."""

import re
from collections.abc import Container
from dataclasses import dataclass

from rules import Card, Field, Game, InputError, Kind, Problem
from rules.bracketed import listed_items
from rules.markup import Span, spans

_SLOT = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Slot:
    field: Field
    is_label: bool


Template = tuple[str | Slot, ...]
Text = tuple[Span, ...]


def parse_template(text: str, game: Game, icons: Container[str] = ()) -> Template:
    pieces = enumerate(_SLOT.split(text))
    return tuple(_slot(piece, game, icons) if n % 2 else piece for n, piece in pieces if piece)


def _slot(text: str, game: Game, icons: Container[str]) -> Slot | str:
    name = text.removesuffix(".label")
    field = game.find_field(name)
    # A field keeps its own name, but an icon comes before its aliases.
    if text.lower() in icons and (field is None or field.name != name):
        return f"{{{text}}}"
    if field is None:
        raise InputError(Problem("unknown_field", {"name": name}, game.suggest_field(name)))
    if field.private:
        raise InputError(Problem("private_field", {"name": field.name}))
    return Slot(field, is_label=name != text)


def fields_in(template: Template) -> list[Field]:
    """List the fields whose values the template shows."""
    return [part.field for part in template if isinstance(part, Slot) and not part.is_label]


def fill(template: Template, card: Card, game: Game, language: str, join: str | None) -> Text:
    """The template's text for a card, or nothing if one of its fields is blank."""
    filled: list[Span] = []
    for part in template:
        if isinstance(part, str):
            filled.append(Span(part))
        elif part.is_label or (part.field.kind is Kind.FLAG and card.each(part.field.name)):
            filled.append(Span(label_of(part.field, language)))
        elif value := styled_value(part.field, card, game, language, join):
            filled += value
        else:
            return ()
    return tuple(filled)


def label_of(field: Field, language: str) -> str:
    return field.names.get(language, field.label)


def styled_value(field: Field, card: Card, game: Game, language: str, join: str | None) -> Text:
    text = value_of(field, card, game, language, join)
    return tuple(spans(text, game.markup_of(field, text)))


def value_of(field: Field, card: Card, game: Game, language: str, join: str | None) -> str:
    """Write a field's value: as typed, unless its terms are translated or a `join` is asked for."""
    plain = texts = [str(value) for value in card.each(field.name)]
    if terms := game.terms.get(field.name):
        texts = [t.names.get(language, text) if (t := terms.find(text)) else text for text in texts]
    is_rewritten = field.kind is Kind.TERMS and (join is not None or texts != plain)
    if game.keep_cells and not is_rewritten and field.kind is not Kind.FLAG:
        typed = card.shown(field)
        if (items := listed_items(typed)) is not None:
            are_sentences = any(item[-1] in ".!?。" for item in items)
            return ("\n" if are_sentences else ", ").join(items)
        return "" if typed.startswith("#") and not plain else typed  # A look-up's `#N/A`.
    return (", " if join is None else join).join(texts)
