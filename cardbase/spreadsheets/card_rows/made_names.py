"""What a card goes by when its row has no name, in a game that keeps every row."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import PurePosixPath

from cardbase.spreadsheets.card_rows.columns import Columns
from cardbase.spreadsheets.card_rows.footers import is_sentence
from cardbase.spreadsheets.card_rows.headers import has_mark
from cardbase.spreadsheets.reading.grids import has_letters
from cardbase.spreadsheets.reading.tables import Table
from rules import Field, Kind
from rules.folding import singulars, tidy
from rules.model.fields import Value, plain_text

_Values = Mapping[str, Value | None]

_LONGEST_MADE_NAME = 40
_VALUES_OF_A_CARD = 3  # At least, in a row with no name and no text.


def name_from(text: str) -> str:
    """Give the name of a card that goes by this text."""
    text = tidy(text)
    return text[:_LONGEST_MADE_NAME] + ("…" if text[_LONGEST_MADE_NAME:] else "")


class MadeNames:
    def __init__(self, table: Table, columns: Columns, fields: Mapping[str, Field]) -> None:
        self._table, self._places, self._fields = table, columns.places, fields

    def of(self, line: int, cells: list[str], card: _Values, printing: _Values) -> str:
        """The first words of its text, its picture's file, or its values. Blank for no card."""
        picture = PurePosixPath(str(printing.get("art") or printing.get("image") or ""))
        text = tidy(str(card.get("text") or "")) or tidy(picture.stem)
        return name_from(text or self._values(line, cells, card, printing))

    def _values(self, line: int, cells: list[str], card: _Values, printing: _Values) -> str:
        """Nothing for a row that only holds a place for a card, or that sums up the others."""
        playing = (f for f in self._fields.values() if f.face and not f.private)
        filled = (f for f in playing if f.kind is not Kind.FLAG and card.get(f.name))
        texts = [tidy(plain_text(field, card[field.name])) for field in filled]
        words = list(filter(has_letters, texts))
        if all(has_mark(each, "side_table") for each in words) if words else line > self._last:
            return ""
        copies = printing.get("copies")
        if set(texts) == {"0"} and not copies:  # Formulas fill an empty row so.
            return ""
        if self._fields["name"].face:
            is_card = len(texts) >= _VALUES_OF_A_CARD
        else:  # Where no card has a name, its lack is no sign of a row that is kept for later.
            is_counted = bool(copies) and "type" not in self._places
            is_card = len(texts) > 1 or is_counted or any(map(is_sentence, words))
        return " ".join(texts) if is_card or (copies and self._is_a_kind(cells)) else ""

    def _is_a_kind(self, cells: list[str]) -> bool:
        """Whether it counts a type of its own, as `First player, 1`. Subtotals count others."""
        if not {"type", "copies"} <= self._places.keys():
            return False
        kind, count = cells[self._places["type"]], cells[self._places["copies"]]
        is_new = self._named_types.isdisjoint(singulars(kind))
        return count.isdecimal() and has_letters(kind) and is_new

    @cached_property
    def _last(self) -> int:
        """The line of the last row that has a name."""
        at = self._places["name"]
        return next((line for line, cells in reversed(self._table.rows) if cells[at]), 0)

    @cached_property
    def _named_types(self) -> set[str]:
        name, kind = self._places["name"], self._places["type"]
        types = {cells[kind] for _, cells in self._table.rows if cells[name]}
        return {form for each in types for form in singulars(each)}
