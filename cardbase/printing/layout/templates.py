"""Fills templates such as `No. {number}`. Only a layout's text is one, never a card's."""

import re
from collections.abc import Container
from dataclasses import dataclass

from rules import Card, Field, Game, InputError, Problem

_SLOT = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Slot:
    field: Field
    is_label: bool


Template = tuple[str | Slot, ...]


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
    return Slot(field, is_label=name != text)


def fill(template: Template, card: Card, game: Game, language: str, join: str) -> str:
    """The template's text for a card, or nothing if one of its fields is blank."""
    parts = []
    for part in template:
        text = part if isinstance(part, str) else _value(part, card, game, language, join)
        if not text:
            return ""
        parts.append(text)
    return "".join(parts)


def _value(slot: Slot, card: Card, game: Game, language: str, join: str) -> str:
    field = slot.field
    values = card.each(field.name)
    if slot.is_label or (values and values[0] is True):
        return field.names.get(language, field.label)
    texts = [str(value) for value in values]
    if terms := game.terms.get(field.name):
        texts = [t.names.get(language, text) if (t := terms.find(text)) else text for text in texts]
    return join.join(texts)
