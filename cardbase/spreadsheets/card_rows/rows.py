"""A card sheet's rows, with their cells read."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from cardbase.spreadsheets.card_rows.cells import (
    ALIASES,
    LONGEST_NAME,
    CellReader,
    Cells,
    is_nothing,
    split_cell,
)
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher, Columns
from cardbase.spreadsheets.card_rows.made_names import MadeNames, name_from
from cardbase.spreadsheets.card_rows.sections import Sections
from cardbase.spreadsheets.reading.tables import Table
from rules import Field, InputError, Problem
from rules.folding import fold, tidy
from rules.links import LINK_FIELDS
from rules.model.fields import Value, plain_text

# By field name. A blank cell is None, and a column that the sheet lacks is left out.
Values = dict[str, Value | None]

_MOST_NAMELESS_NOTICES = 5  # More would bury the other notices.


@dataclass(slots=True, eq=False)
class CardRow:
    file: str
    line: int
    name: str
    card: Values
    printing: Values
    # By field, a cell that is typed otherwise than its value is written, and that plain text.
    written: dict[str, tuple[str, str]]
    place: int  # Among the rows of all of the import's tables.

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


class _Column(NamedTuple):
    place: int
    field: Field
    read: CellReader
    keeps: bool  # Whether a cell is kept as typed.


class RowReader:
    def __init__(
        self,
        matcher: ColumnMatcher,
        cells: Cells,
        sections: Sections,
        notices: list[Problem],
        *,
        keep_cells: bool,
    ) -> None:
        self.bad: list[Problem] = []
        self.bad_names: list[str] = []  # Those of the rows in `bad`.
        self._fields, self._cells, self._sections = matcher.fields, cells, sections
        self._notices, self._keep_cells = notices, keep_cells
        self._places = count()
        self._card_constants: Values = {}
        self._printing_constants: Values = {}
        for name, text in matcher.constants.items():
            field = self._fields[name]
            if name in ("name", "id"):
                raise InputError(Problem("constant_not_allowed", {"name": name}))
            constants = self._printing_constants if field.on_printing else self._card_constants
            constants[name] = cells.reader(field)(text.strip())
        self._constant_names = set(matcher.constants)

    def read(self, table: Table, columns: Columns, edition: str = "") -> Iterator[CardRow]:
        """Give the sound rows. What is wrong with the others is added to `bad`."""
        readers = [
            self._column(place, self._fields[name], columns.shared.get(place))
            for name, place in sorted(columns.places.items(), key=lambda item: item[1])
            if name not in self._constant_names and name != "name"
        ]
        printing = dict(self._printing_constants)
        if edition:
            printing["edition"] = self._cells.reader(self._fields["edition"])(edition)
        used = {table.header[at]: self._fields[name] for name, at in columns.places.items()}
        errors: dict[int | None, list[Problem]] = {}
        kept: dict[str, Problem] = {}  # The first in each column where they do no harm.
        for problem in table.cell_errors:
            if not (field := used.get(problem.column)):
                continue
            # `#N/A` is how a look-up says that there is nothing, and is read as a blank.
            is_blank = is_nothing(str(problem.values.get("name", "?")))
            if self._keep_cells and (is_blank or field.private or not field.face):
                kept.setdefault(problem.column, problem.at(file=table.file))
            elif not is_blank or table.tab:
                errors.setdefault(problem.line, []).append(problem)
        self._notices += kept.values()
        name_place = columns.places["name"]
        nameless: list[Problem] = []
        made = MadeNames(table, columns, self._fields)
        for line, cells, terms in self._sections.rows(table, columns):
            row = CardRow(table.file, line, "", dict(self._card_constants), dict(printing), {}, 0)
            problems = errors.pop(line, None) or self._fill(row, cells, readers, table)
            name_cell = "" if columns.places.get("text") == name_place else cells[name_place]
            row.name = tidy(name_cell)
            if self._keep_cells and not 0 < len(row.name) <= LONGEST_NAME:
                row.name = name_from(row.name) or made.of(line, cells, row.card, row.printing)
            problems += self._check_name(row, name_cell, table.header[name_place])
            if self._keep_cells and problems and problems[-1].code == "no_name":
                nameless.append(row.problem("nameless_row"))
            elif problems:
                self.bad += [problem.at(file=table.file, line=line) for problem in problems]
                self.bad_names.append(cells[name_place])
            else:
                for name, value in terms.items():
                    values = row.printing if self._fields[name].on_printing else row.card
                    if not values.get(name) and name not in self._constant_names:
                        values[name] = value
                row.place = next(self._places)
                yield row
        if nameless[_MOST_NAMELESS_NOTICES:]:
            lines = {"count": len(nameless), "rows": [each.line for each in nameless]}
            nameless = [Problem("nameless_rows", lines, file=table.file)]
        self._notices += nameless
        self.bad += [each.at(file=table.file) for found in errors.values() for each in found]

    def _column(self, place: int, field: Field, sharing: list[Field] | None) -> _Column:
        read = self._cells.reader(field)
        if sharing:
            part = sharing.index(field)
            return _Column(
                place, field, cache(lambda text: read(split_cell(text, sharing)[part])), False
            )
        is_field = field is not ALIASES and field.name != "retired"
        is_field = is_field and field is not LINK_FIELDS.get(field.name)
        return _Column(place, field, read, self._keep_cells and is_field)

    def _fill(
        self, row: CardRow, cells: list[str], columns: list[_Column], table: Table
    ) -> list[Problem]:
        if len(cells) > len(table.header) and (overflow := table.overflow(cells)):
            return [overflow]
        problems: list[Problem] = []
        for place, field, read, keeps in columns:
            try:
                value = read(text := cells[place])
            except InputError as error:
                found = error.at(column=table.header[place]).problems
                if not (keeps and field.name == "copies"):
                    problems += [problem for problem in found if problem not in problems]
                    continue
                value = 1
                self._notices.append(
                    row.problem("counts_once", name=text).at(column=table.header[place])
                )
            (row.printing if field.on_printing else row.card)[field.name] = value
            if keeps and text and value != text:
                typed, plain = self._cells.as_typed(field, text), plain_text(field, value)
                if typed and typed != plain:
                    row.written[field.name] = typed, plain
        return problems

    def _check_name(self, row: CardRow, cell: str, header: str) -> list[Problem]:
        if not fold(row.name):
            return [Problem("no_name", column=header)]
        if len(row.name) > LONGEST_NAME:
            return [Problem("cell_too_long", {"limit": LONGEST_NAME}, column=header)]
        if self._keep_cells and row.name != cell:
            row.written["name"] = cell, row.name
        return []
