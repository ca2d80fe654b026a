"""A column of names that joins a sheet whose cards have gone by their first words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from cardbase.spreadsheets.card_rows.cells import LONGEST_NAME
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.card_rows.headers import roles_of
from cardbase.spreadsheets.card_rows.made_names import name_from
from cardbase.spreadsheets.later_sheets.additions import MOST_EXAMPLES, Addition
from cardbase.spreadsheets.later_sheets.first_cells import awaits_cells
from cardbase.spreadsheets.later_sheets.known_rows import matched_tables
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.reading.tables import Table, table_name
from rules import Card, CardPool
from rules.folding import fold, tidy


class GivenNames:
    def __init__(self, pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> None:
        self._known, self._matcher = pool.names, ColumnMatcher(pool.game, options)
        self._cards = pool.cards
        self._awaits = partial(awaits_cells, pool=pool, options=options)
        self._has_titles = pool.game.fields["name"].face
        self._lacking = False  # Whether some table of cards still has no names.
        self._in_use: set[str] = set()  # The headers over known cards' names.
        self.renames: dict[str, dict[str, str]] = {}  # By header, the new name for each label.
        nameless = set(map(fold, options.nameless_tables))
        if pool.game.keep_cells and (nameless or not self._has_titles):
            for table, places in matched_tables(pool.game, tables, options):
                if not self._has_titles or fold(table_name(table)) in nameless:
                    self._read(table, places)

    def additions(self) -> list[Addition]:
        """Offer each column to a game without titles, which prints them once no table lacks any."""
        if self._has_titles:
            return []
        tables = {} if self._lacking else {"name": {"face": True}}
        return [
            Addition("column", "name", header, (*new.values(),)[:MOST_EXAMPLES], tables=tables)
            for header, new in self.renames.items()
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
        if text is not None and names != text and (found := dict(self._named(table, names, text))):
            self.renames.setdefault(table.header[names], {}).update(found)

    def _headed_as_names(self, table: Table) -> Iterator[int]:
        for at, header in enumerate(table.header):
            named = self._matcher.named(header)
            is_free = not named and fold(header) not in self._matcher.chosen
            if "name" in roles_of(header) and (is_free or any(map(self._awaits, named))):
                yield at

    def _named(self, table: Table, names: int, text: int) -> Iterator[tuple[str, str]]:
        """Give the label of each card that goes by a row's text, with the name in that row."""
        for _, cells in table.rows:
            name, words = tidy(cells[names]), tidy(cells[text])
            if not fold(name) or len(name) > LONGEST_NAME:
                continue
            if self._known.find(name, loosely=False):
                self._in_use.add(table.header[names])
                continue
            cards = self._going_by.get(words) or self._going_by.get(name_from(words), [])
            if len(cards) == 1:
                yield self._known.label(cards[0]), name

    @cached_property
    def _going_by(self) -> dict[str, list[Card]]:
        """The cards that go by their first words, under those words and under their whole text."""
        found = defaultdict(list)
        for card in self._cards:
            if card.name == name_from(words := tidy(str(card.get("text") or ""))):
                for key in {card.name, words}:
                    found[key].append(card)
        return found
