"""Fields: what a game says about each of its cards."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TypeGuard

from rules.folding import fold

Number = int | float
# Text or a number's symbol, a number, a flag, or the names of terms.
Value = str | Number | bool | tuple[str, ...]

# What people and programs write in place of a blank. `Null` and `None` may be words of a game.
DASHES = frozenset({"-", "--", "---", "–", "—", "―", "−", "~"})
NULLS = frozenset({"#N/A", "#N/D", "#NV", "null", "NULL", "NaN"})
NOT_APPLICABLE = frozenset({"n/a", "N/A", "N/a", "n.a.", "N.A."})
DEFAULT_SYMBOLS = ("X", "*")
FIGURE = "figure"  # As an alias of the name, it has the default layout label the title.
# The digit limits keep every number exact as a float, and so in JSON.
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{0,15})?|\.[0-9]{1,15})")


class Kind(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    TERMS = "terms"
    FLAG = "flag"


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    label: str
    aliases: tuple[str, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)  # The label, by language.
    symbols: tuple[str, ...] = ()
    separator: str = ""
    case_sensitive: bool = False
    built_in: bool = False
    on_printing: bool = False
    usual_names: tuple[str, ...] = ()  # What other tools call a built-in field.
    face: bool = True  # Whether the default layout shows it.
    private: bool = False  # Whether only the game's editors see it.
    default: Number | None = None  # What a blank counts as in bounds and sums.

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, self.label, *self.aliases, *self.names.values())

    def read_number(self, text: str) -> Number | str | None:
        """The symbol or number that `text` spells, or None. A symbol such as `+1` wins."""
        if text in self.symbols:
            return text
        folded = fold(text)
        if _NUMBER.fullmatch(folded):
            number = float(folded)
            return int(number) if number.is_integer() else number
        return next((symbol for symbol in self.symbols if fold(symbol) == folded), None)


def is_number(value: object) -> TypeGuard[Number]:
    return type(value) is int or type(value) is float


def plain_text(field: Field, value: Value | None) -> str:
    """Write a value as a cell that reads back as that value."""
    if isinstance(value, tuple):
        return (field.separator or ", ").join(value)
    return "yes" if value is True else "" if value is None or value is False else str(value)


def _built_in(name: str, kind: Kind, label: str, usual: str, on_printing: bool = False) -> Field:
    usual_names = tuple(filter(None, usual.split(", ")))
    return Field(name, kind, label, built_in=True, on_printing=on_printing, usual_names=usual_names)


BUILT_IN_FIELDS = {
    built_in.name: built_in
    for built_in in (
        _built_in("name", Kind.TEXT, "Name", "Card Name, Card, Card Title, Title"),
        _built_in("type", Kind.TERMS, "Type", "Card Type"),
        _built_in("color", Kind.TERMS, "Colour", "Colour, Card Color, Card Colour"),
        _built_in("tribe", Kind.TERMS, "Tribe", "Subtype, Creature Type"),
        _built_in("keyword", Kind.TERMS, "Keyword", "Card Keyword"),
        _built_in(
            "text",
            Kind.TEXT,
            "Text",
            "Rules Text, Rule Text, Card Text, Oracle Text, Oracle, Functional Text, Rules, "
            "Ability Text, Ability, Effect, Description",
        ),
        _built_in("edition", Kind.TERMS, "Edition", "Set, Set Name, Set Code, Expansion", True),
        _built_in("block", Kind.TERMS, "Block", "", True),
        _built_in("rarity", Kind.TERMS, "Rarity", "Card Rarity", True),
        _built_in("number", Kind.TEXT, "Number", "Collector Number, Card Number, No", True),
        _built_in("artist", Kind.TEXT, "Artist", "Illustrator", True),
        _built_in("flavor", Kind.TEXT, "Flavour", "Flavour, Flavor Text, Flavour Text", True),
    )
}

# The key under which a game file lists each built-in field's terms.
TERM_LISTS = {
    "type": "types",
    "color": "colors",
    "tribe": "tribes",
    "keyword": "keywords",
    "rarity": "rarities",
    "edition": "editions",
}
CLOSED_ONCE_DECLARED = frozenset({"type", "color", "rarity"})


def stands_for_blank(text: str) -> bool:
    return not text or text in DASHES or text in NULLS or text in NOT_APPLICABLE
