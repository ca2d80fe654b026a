from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from rules.model.fields import Field, Value, is_number, plain_text


class Framing(NamedTuple):
    """Which part of a picture shows in its box, in percent."""

    x: float = 50  # At 0 the picture's left edge is at the box's, and at 100 its right edge is.
    y: float = 50
    zoom: float = 100  # At 100 it just covers the box.


@dataclass(slots=True, eq=False)
class Printing:
    """A card in an edition. Treat it as read-only: threads share it."""

    id: int
    # edition, block and rarity as tuples of names; number, artist and flavor as text; and the
    # game's own fields that belong to the printing.
    values: Mapping[str, Value] = field(default_factory=dict)
    key: str = ""  # A sheet's `id`, which is stable within the edition.
    art: str = ""
    image: str = ""  # A finished card, printed in place of the layout.
    copies: int = 1
    # By field name, the cells of its row that were typed otherwise than their value is written.
    written: Mapping[str, str] = field(default_factory=dict)
    position: int = 0  # Its place in the game's sheets, from 1, or 0 if that is not known.
    framing: Framing | None = None  # Of its art. None centres it.

    @property
    def edition(self) -> str:
        names = self.values.get("edition")
        return names[0] if isinstance(names, tuple) and names else ""

    @property
    def number(self) -> str:
        return str(self.values.get("number", ""))

    @property
    def sheet_order(self) -> tuple[float, int]:
        """A sort key. Printings that no sheet has placed come last, the oldest first."""
        return self.position or float("inf"), self.id


@dataclass(slots=True, eq=False)
class Card:
    """A card, apart from how it is printed. Treat it as read-only: threads share it."""

    id: int
    name: str
    # By field name. A blank, an empty list of terms and a flag that is not set are left out.
    values: Mapping[str, Value] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    printings: tuple[Printing, ...] = ()
    retired: bool = False
    merged_names: tuple[str, ...] = ()  # Those of the cards that were merged into it.

    def get(self, name: str) -> Value | None:
        """A field's value. For a printing's field, a tuple of the values of all printings."""
        if name == "name":
            return self.name
        if name in self.values:
            return self.values[name]
        return cast(Value, self._of_printings(name)) or None

    def _of_printings(self, name: str) -> tuple[Value, ...]:
        if len(self.printings) == 1:
            values = self.printings[0].values
            return _each(values[name]) if name in values else ()
        return tuple({v: None for p in self.printings for v in _each(p.values.get(name))})

    def shown(self, of: Field, printing: Printing | None = None) -> str:
        """A field's cell as the sheet showed it, for that printing or else the first."""
        printing = printing or next(iter(self.printings), None)
        if printing and of.name in printing.written:
            return printing.written[of.name]
        value = printing.values.get(of.name) if printing and of.on_printing else self.get(of.name)
        return plain_text(of, value)

    def each(self, name: str) -> tuple[Value, ...]:
        """A field's values, whatever its kind: none, one or several."""
        if name == "name":
            return _each(self.name)
        return _each(self.values[name]) if name in self.values else self._of_printings(name)

    def terms(self, name: str) -> tuple[str, ...]:
        value = self.get(name)
        return value if isinstance(value, tuple) else ()

    def number(self, name: str) -> int | float | None:
        """A number field's value, or None for a blank or a symbol. The first printing's counts."""
        value = self.values.get(name)
        if value is None and self.printings:
            value = self.printings[0].values.get(name)
        return value if is_number(value) else None

    def amount(self, of: Field) -> int | float | None:
        """The number as bounds and sums see it: a blank, but no symbol, is the field's default."""
        number = self.number(of.name)
        if number is None and of.default is not None and self.get(of.name) is None:
            return of.default
        return number


def _each(value: Value | None) -> tuple[Value, ...]:
    if isinstance(value, tuple):
        return value
    return () if value is None or value is False or value == "" else (value,)
