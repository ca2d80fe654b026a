"""A column of names that joins a sheet whose cards have gone by their first words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.card_rows.headers import roles_of
from cardbase.spreadsheets.later_sheets.additions import Addition
from cardbase.spreadsheets.later_sheets.first_cells import awaits_cells
from cardbase.spreadsheets.later_sheets.known_rows import matched_tables
from cardbase.spreadsheets.later_sheets.named_cards import find_naming, is_name
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.tables import Table, table_name
from rules import CardPool
from rules.folding import fold


class GivenNames:
    def __init__(self, pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> None:
        self._known, self._matcher = pool.names, ColumnMatcher(pool.game, options)
        self._awaits = partial(awaits_cells, pool=pool, options=options)
        self._has_titles = pool.game.fields["name"].face
        self._lacking = False  # Whether some table of cards still has no names.
        self._in_use: set[str] = set()  # The headers over known cards' names.
        self._with_news: defaultdict[str, list[Table]] = defaultdict(list)  # By names' header.
        nameless = set(map(fold, options.nameless_tables))
        if pool.game.keep_cells and (nameless or not self._has_titles):
            for table, places in matched_tables(pool.game, tables, options):
                if not self._has_titles or fold(table_name(table)) in nameless:
                    self._read(table, places)
        self.namings = {
            header: naming
            for header, found in self._with_news.items()
            if (naming := find_naming(pool, found, options, header)).names
        }

    def additions(self) -> list[Addition]:
        """Offer each column to a game without titles, which prints them once no table lacks any."""
        if self._has_titles:
            return []
        tables = {} if self._lacking else {"name": {"face": True}}
        return [
            Addition("column", "name", header, naming.examples, tables=tables)
            for header, naming in self.namings.items()
        ]

    def can_wait(self, header: str) -> bool:
        """Whether the column can be skipped, until somebody adds it."""
        chosen = [field.name for field in self._matcher.chosen.get(fold(header), ())]
        return header not in self._in_use and "name" not in chosen

    def _read(self, table: Table, places: dict[str, int]) -> None:
        text, names = places.get("text"), places["name"]
        if names == text:
            names = next(self._headed_as_names(table), names)
        self._lacking |= names == text
        if text is not None and names != text:
            are_known = {self._is_known(row[names]) for _, row in table.rows if is_name(row[names])}
            if True in are_known:
                self._in_use.add(table.header[names])
            if False in are_known:
                self._with_news[table.header[names]].append(table)

    def _is_known(self, name: str) -> bool:
        return bool(self._known.find(name, loosely=False))

    def _headed_as_names(self, table: Table) -> Iterator[int]:
        for at, header in enumerate(table.header):
            named = self._matcher.named(header)
            is_free = not named and fold(header) not in self._matcher.chosen
            if "name" in roles_of(header) and (is_free or any(map(self._awaits, named))):
                yield at
