"""Which field each column of a card sheet fills."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field

from cardbase.spreadsheets.card_rows.cells import ALIASES
from cardbase.spreadsheets.card_rows.headers import roles_of
from cardbase.spreadsheets.planning.options import OPTION_NAMES, ImportOptions
from cardbase.spreadsheets.reading.tables import Table, table_name
from rules import Field, Game, InputError, Kind, Problem
from rules.folding import fold, singulars, squash, suggest
from rules.links import LINK_FIELDS, link_fields

# Columns that describe a card or its printing, and are not fields of the game.
SHEET_FIELDS = {
    each.name: each
    for each in (
        Field("id", Kind.TEXT, "Id", on_printing=True, usual_names=("Card Id",)),
        Field("art", Kind.TEXT, "Art", on_printing=True, usual_names=("Artwork", "Art File")),
        Field("image", Kind.TEXT, "Image", on_printing=True, usual_names=("Image File",)),
        ALIASES,
        *LINK_FIELDS.values(),
        Field("retired", Kind.FLAG, "Retired"),
        Field("copies", Kind.NUMBER, "Copies", on_printing=True, usual_names=("Quantity", "Qty")),
    )
}
_LONGEST_HEADER = 200
_NO_NAME = re.compile(r"[\W\d]*|[xyn]|yes|no|true|false|si|.*\.(png|jpe?g|webp|svg|gif)")
_CHOSEN = -1  # The rank of a column that the user mapped. Lower ranks win.
_SHARED = 10  # A field's own column beats one that it shares.


@dataclass
class Columns:
    places: dict[str, int] = field(default_factory=dict)  # From 0, by field name.
    # By place, the fields that share a column, as in `Power/Prestige`.
    shared: dict[int, list[Field]] = field(default_factory=dict)
    notices: list[Problem] = field(default_factory=list)


class ColumnMatcher:
    def __init__(self, game: Game, options: ImportOptions) -> None:
        self.fields = {
            **game.fields,
            **{n: f for n, f in SHEET_FIELDS.items() if n not in game.fields},
        }
        self._keep_cells = game.keep_cells
        self._nameless = set(map(fold, options.nameless_tables))
        self._doubted = {} if options.exact_names else link_fields(game)
        self._spellings: dict[str, tuple[int, Field]] = {}
        for rank, spelling, named in self._ranked_spellings():
            if spelling:
                self._spellings.setdefault(spelling, (rank, named))
        self.chosen = {
            fold(header): [self.require(part) for part in name.split("/")] if name else []
            for header, name in options.columns.items()
        }
        self.constants = {self.require(name).name: v for name, v in options.constants.items()}

    def score(self, cells: Sequence[str]) -> int:
        """How many fields a row would name as a header. One that names `name` beats any other."""
        names = self._named_by(cells)
        has_names = "name" in names or self._text_names(names)
        return len(names) + (len(self.fields) if has_names else 0)

    def has_names(self, table: Table) -> bool:
        names = self._named_by(table.header)
        return "name" in names or self._text_names(names, table)

    def named(self, header: str) -> list[Field]:
        return [named for _, named in self._match(header)]

    def match(self, table: Table) -> Columns:
        matches = self._matches(table.header)
        for place, found in enumerate(matches):
            is_link = any(rank != _CHOSEN and f.name in self._doubted for rank, f in found)
            if is_link and not _may_hold_names(table, place):
                matches[place] = []
        columns = Columns()
        ranked = ((rank, at, f.name) for at, found in enumerate(matches) for rank, f in found)
        for _, place, name in sorted(ranked):
            columns.places.setdefault(name, place)
        if "name" not in columns.places and self._text_names(columns.places, table):
            columns.places["name"] = columns.places["text"]
        if "name" not in columns.places:
            values = {
                "choices": [header[:40] for header in table.header[:30] if header],
                **OPTION_NAMES,
            }
            raise InputError(
                Problem("no_name_column", values, file=table.file, line=table.header_line)
            )
        for place, found in enumerate(matches):
            winners = [columns.places[named.name] for _, named in found]
            if not found:
                columns.notices += self._skipped(table, place)
            elif place not in winners:
                names = {"name": table.header[place], "other": table.header[winners[0]]}
                columns.notices.append(Problem("column_outranked", names, file=table.file))
            elif len(found) > 1:
                columns.shared[place] = [named for _, named in found]
        return columns

    def _named_by(self, headers: Sequence[str]) -> set[str]:
        return {named.name for found in self._matches(headers) for _, named in found}

    def _text_names(self, found: Container[str], table: Table | None = None) -> bool:
        """Whether the cards have no names, and go by the first words of their text."""
        is_nameless = table is not None and fold(table_name(table)) in self._nameless
        return "text" in found and (is_nameless or not self.fields["name"].face)

    def _matches(self, headers: Sequence[str]) -> list[list[tuple[int, Field]]]:
        matches = [self._match(header) for header in headers]
        if not self._keep_cells:
            return matches
        for place, header in enumerate(headers):
            # An export names its columns after the fields, whatever the first sheet called them.
            if header in self.fields and any(named.name in headers for _, named in matches[place]):
                matches[place] = [(0, self.fields[header])]
        name = self.fields["name"]
        if name.face and not any(named is name for found in matches for _, named in found):
            # A header may be the name in one tab, and another field where there is a name too.
            spellings = set(map(fold, name.spellings))
            places = [at for at, header in enumerate(headers) if fold(header) in spellings]
            places += [
                at for at, h in enumerate(headers) if "name" in roles_of(h) and not matches[at]
            ]
            for place in places[:1]:
                matches[place] = [(0, name)]
        return matches

    def _skipped(self, table: Table, place: int) -> Iterator[Problem]:
        header = table.header[place]
        if header and fold(header) not in self.chosen:
            hint = self._suggest(header)
            yield Problem("column_skipped", {"name": header}, hint, file=table.file)

    def _match(self, header: str) -> list[tuple[int, Field]]:
        """The fields that a header names, each with its rank."""
        if not header or len(header) > _LONGEST_HEADER:
            return []
        if fold(header) in self.chosen:
            return [(_CHOSEN, named) for named in self.chosen[fold(header)]]
        if found := self._find(header):
            return [found]
        if "/" not in header:
            return []
        parts = [self._find(part) for part in header.split("/")]
        numbers = [(_SHARED, each[1]) for each in parts if each and each[1].kind is Kind.NUMBER]
        return numbers if len({named.name for _, named in numbers}) == len(parts) else []

    def _find(self, text: str) -> tuple[int, Field] | None:
        if text in self.fields:
            return 0, self.fields[text]
        for form, spelling in enumerate(singulars(text)):
            if spelling in self._spellings:
                rank, named = self._spellings[spelling]
                return rank + bool(form), named
        return None

    def require(self, name: str) -> Field:
        if found := self._find(name):
            return found[1]
        raise InputError(Problem("unknown_field", {"name": name}, self._suggest(name)))

    def _suggest(self, text: str) -> str | None:
        spelling = suggest(text, (each for each in self._spellings if len(each) > 3))
        return self._spellings[spelling][1].name if spelling else None

    def _ranked_spellings(self) -> Iterator[tuple[int, str, Field]]:
        """Strongest first. Ranks are even, so that a plural comes just after its singular."""
        links = [each for each in self.fields.values() if each is LINK_FIELDS.get(each.name)]
        others = (each for each in self.fields.values() if each not in links)
        fields = sorted(others, key=lambda each: each.built_in)
        yield from ((2, squash(each.name), each) for each in fields)
        yield from ((4, squash(text), each) for each in fields for text in each.spellings)
        yield from ((6, squash(text), each) for each in fields for text in each.usual_names)
        for each in fields:
            for text in each.spellings:
                yield from ((8, singular, each) for singular in singulars(text)[1:])
        yield from ((9, each.name, each) for each in links)  # A game's own label comes first.


def _may_hold_names(table: Table, place: int) -> bool:
    """Under these headers, a sheet may also count counters, or give the picture of a back."""
    filled = {cells[place] for _, cells in table.rows if cells[place].strip("- ")}
    return not filled or any(not _NO_NAME.fullmatch(fold(text)) for text in filled)
