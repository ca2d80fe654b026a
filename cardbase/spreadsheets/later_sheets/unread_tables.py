"""Tabs and files of a later import that are not read, although a new game would take them."""

from collections.abc import Sequence
from itertools import islice

from cardbase.spreadsheets.card_rows.card_tables import chosen_tables
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.later_sheets.additions import MOST_EXAMPLES, Addition
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.card_tables import TableColumns
from cardbase.spreadsheets.proposals.sheets import proposed_tables
from cardbase.spreadsheets.reading.tables import Table
from rules import CardPool, Problem
from rules.folding import fold


class UnreadTables:
    def __init__(self, pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> None:
        self._matcher = matcher = ColumnMatcher(pool.game, options)
        self._chosen = set(map(id, chosen_tables(tables, options)))
        read = {id(t) for t in tables if id(t) in self._chosen and matcher.has_names(t)}
        has_unread = pool.game.keep_cells and read and len(read) < len(tables)
        proposed = proposed_tables(tables) if has_unread else []
        self._found = [p for p in proposed if id(p.table) not in read and _is_new(p, pool)]

    def name_columns(self) -> list[Addition]:
        """Offer the names of those that head them with a word that the game has not met."""
        found = {}
        for part in self._found:
            header = part.roles.get("name")
            if not header or id(part.table) not in self._chosen or part.table.guessed_header:
                continue
            if not self._matcher.named(header) and fold(header) not in self._matcher.chosen:
                examples = tuple(islice(part.tallies[header], MOST_EXAMPLES))
                found[fold(header)] = Addition("column", "name", header, examples)
        return list(found.values())

    def notices(self) -> list[Problem]:
        """A tab that was left out when it was nearly empty may have been filled since."""
        return [
            Problem("skipped_table_has_cards", {"count": part.size}, file=part.table.file)
            for part in self._found
            if id(part.table) not in self._chosen
        ]


def _is_new(part: TableColumns, pool: CardPool) -> bool:
    known = sum(bool(pool.names.find(name, loosely=False)) for name in part.names)
    return 2 * known < len(part.names)
