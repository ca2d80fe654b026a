"""A card sheet's rows, with their cells read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from cardbase.spreadsheets.planning.cells import CellReader, Cells, split_cell
from cardbase.spreadsheets.planning.columns import ColumnMatcher, Columns
from cardbase.spreadsheets.planning.sections import Sections
from cardbase.spreadsheets.reading.tables import Table
from rules import Field, InputError, Problem
from rules.folding import fold
from rules.model.fields import Value

# By field name. A blank cell is None, and a column that the sheet lacks is left out.
Values = dict[str, Value | None]


@dataclass(slots=True, eq=False)
class CardRow:
    file: str
    line: int
    name: str
    card: Values
    printing: Values

    @property
    def key(self) -> str:
        return str(self.printing.get("id") or "")

    @property
    def edition(self) -> str | None:
        """Blank for no edition, and None if the sheet does not say."""
        if "edition" not in self.printing:
            return None
        names = self.printing["edition"]
        return names[0] if isinstance(names, tuple) else ""

    def problem(self, code: str, **values: Any) -> Problem:
        return Problem(code, values, file=self.file, line=self.line)


class RowReader:
    def __init__(self, matcher: ColumnMatcher, cells: Cells, sections: Sections) -> None:
        self.bad: list[Problem] = []
        self.bad_names: list[str] = []  # Those of the rows in `bad`.
        self._fields = matcher.fields
        self._cells = cells
        self._sections = sections
        self._card_constants: Values = {}
        self._printing_constants: Values = {}
        for name, text in matcher.constants.items():
            field = self._fields[name]
            if name in ("name", "id"):
                raise InputError(Problem("constant_not_allowed", {"name": name}))
            constants = self._printing_constants if field.on_printing else self._card_constants
            constants[name] = cells.reader(field)(text.strip())
        self._constant_names = set(matcher.constants)

    def read(self, table: Table, columns: Columns) -> Iterator[CardRow]:
        """The sound rows. What is wrong with the others is added to `bad`."""
        readers = [
            (place, self._fields[name], self._reader(name, columns.shared.get(place)))
            for name, place in sorted(columns.places.items(), key=lambda item: item[1])
            if name not in self._constant_names
        ]
        name_place = columns.places["name"]
        for line, cells, terms in self._sections.rows(table):
            row = CardRow(
                table.file, line, "", dict(self._card_constants), dict(self._printing_constants)
            )
            problems = _fill(row, cells, readers, table)
            if not fold(cells[name_place]):
                problems.append(Problem("no_name", column=table.header[name_place]))
            if problems:
                self.bad += [problem.at(file=table.file, line=line) for problem in problems]
                self.bad_names.append(cells[name_place])
                continue
            for name, value in terms.items():
                values = row.printing if self._fields[name].on_printing else row.card
                if not values.get(name) and name not in self._constant_names:
                    values[name] = value
            row.name = str(row.card.pop("name"))
            yield row

    def _reader(self, name: str, sharing: list[Field] | None) -> CellReader:
        read = self._cells.reader(self._fields[name])
        if not sharing:
            return read
        place = sharing.index(self._fields[name])
        return cache(lambda text: read(split_cell(text, sharing)[place]))


def _fill(
    row: CardRow, cells: list[str], columns: list[tuple[int, Field, CellReader]], table: Table
) -> list[Problem]:
    if len(cells) > len(table.header) and (overflow := table.overflow(cells)):
        return [overflow]
    problems: list[Problem] = []
    for place, field, read in columns:
        try:
            (row.printing if field.on_printing else row.card)[field.name] = read(cells[place])
        except InputError as error:
            found = error.at(column=table.header[place]).problems
            problems += [problem for problem in found if problem not in problems]
    return problems
