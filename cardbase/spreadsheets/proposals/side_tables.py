"""The tabs and files that are new in a later import, and seem to hold no cards."""

from collections.abc import Sequence

from cardbase.spreadsheets.planning.card_tables import chosen_tables
from cardbase.spreadsheets.planning.columns import ColumnMatcher
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.sheets import tables_of_cards
from cardbase.spreadsheets.reading.tables import Table, table_name
from rules import CardPool


def side_tables(pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> list[Table]:
    """Give those that a new game would leave out, unless they name a card of this one."""
    matcher = ColumnMatcher(pool.game, options)
    named = [t for t in chosen_tables(tables, options) if t.rows and matcher.has_names(t)]

    def is_known(table: Table) -> bool:
        place = matcher.match(table).places["name"]
        return any(pool.names.find(cells[place], loosely=False) for _, cells in table.rows)

    new = [table for table in named if not is_known(table)] if named[1:] else []
    kept = set(map(table_name, tables_of_cards(named))) if new else set()
    return [table for table in new if table_name(table) not in kept]
