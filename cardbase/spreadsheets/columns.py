"""Which field each column of a card sheet fills."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cardbase.spreadsheets.options import ImportOptions
from cardbase.spreadsheets.tables import Table
from rules import Field, Game, InputError, Kind, Problem
from rules.folding import fold, singulars, squash, suggest

# Columns that describe a printing, and are not fields of the game.
SHEET_FIELDS = {
    each.name: each
    for each in (
        Field("id", Kind.TEXT, "Id", on_printing=True, usual_names=("Card Id",)),
        Field("art", Kind.TEXT, "Art", on_printing=True, usual_names=("Artwork", "Art File")),
        Field("copies", Kind.NUMBER, "Copies", on_printing=True, usual_names=("Quantity", "Qty")),
    )
}
_LONGEST_HEADER = 200
_CHOSEN = -1  # The rank of a column that the user mapped. Lower ranks win.


@dataclass
class Columns:
    places: dict[str, int] = field(default_factory=dict)  # From 0, by field name.
    notices: list[Problem] = field(default_factory=list)


class ColumnMatcher:
    def __init__(self, game: Game, options: ImportOptions) -> None:
        self.fields = {**game.fields, **SHEET_FIELDS}
        self._spellings: dict[str, tuple[int, Field]] = {}
        for rank, spelling, named in self._ranked_spellings():
            if spelling:
                self._spellings.setdefault(spelling, (rank, named))
        self.chosen = {
            fold(header): self._require(name) if name else None
            for header, name in options.columns.items()
        }
        self.constants = {self._require(name).name: v for name, v in options.constants.items()}

    def score(self, cells: Sequence[str]) -> int:
        """How many fields a row would name as a header. One that names `name` beats any other."""
        names = {found[1].name for cell in cells if (found := self._match(cell))}
        return len(names) + (len(self.fields) if "name" in names else 0)

    def match(self, table: Table) -> Columns:
        matches = [self._match(header) for header in table.header]
        columns = Columns()
        by_rank = sorted(
            (found[0], place, found[1]) for place, found in enumerate(matches) if found
        )
        for _, place, named in by_rank:
            columns.places.setdefault(named.name, place)
        if "name" not in columns.places:
            values = {"choices": [header[:40] for header in table.header[:30] if header]}
            raise InputError(
                Problem("no_name_column", values, file=table.file, line=table.header_line)
            )
        for place, found in enumerate(matches):
            if found is None:
                columns.notices += self._skipped(table, place)
            elif (winner := columns.places[found[1].name]) != place:
                problem = Problem(
                    "column_outranked", {"name": table.header[place], "other": table.header[winner]}
                )
                columns.notices.append(problem.at(file=table.file))
        return columns

    def _skipped(self, table: Table, place: int) -> Iterator[Problem]:
        header = table.header[place]
        if header and fold(header) not in self.chosen:
            hint = self._suggest(header)
            yield Problem("column_skipped", {"name": header}, hint, file=table.file)
        elif not header and any(cells[place] for _, cells in table.rows):
            yield Problem("column_unnamed", {"number": place + 1}, file=table.file)

    def _match(self, header: str) -> tuple[int, Field] | None:
        if len(header) > _LONGEST_HEADER:
            return None
        if fold(header) in self.chosen:
            named = self.chosen[fold(header)]
            return (_CHOSEN, named) if named else None
        return self._find(header)

    def _find(self, text: str) -> tuple[int, Field] | None:
        if text in self.fields:
            return 0, self.fields[text]
        for form, spelling in enumerate(singulars(text)):
            if spelling in self._spellings:
                rank, named = self._spellings[spelling]
                return rank + bool(form), named
        return None

    def _require(self, name: str) -> Field:
        if found := self._find(name):
            return found[1]
        raise InputError(Problem("unknown_field", {"name": name}, self._suggest(name)))

    def _suggest(self, text: str) -> str | None:
        spelling = suggest(text, (each for each in self._spellings if len(each) > 3))
        return self._spellings[spelling][1].name if spelling else None

    def _ranked_spellings(self) -> Iterator[tuple[int, str, Field]]:
        """Strongest first. Ranks are even, so that a plural comes just after its singular."""
        fields = sorted(self.fields.values(), key=lambda each: each.built_in)
        yield from ((2, squash(each.name), each) for each in fields)
        yield from ((4, squash(text), each) for each in fields for text in each.spellings)
        yield from ((6, squash(text), each) for each in fields for text in each.usual_names)
        for each in fields:
            for text in each.spellings:
                yield from ((8, singular, each) for singular in singulars(text)[1:])
