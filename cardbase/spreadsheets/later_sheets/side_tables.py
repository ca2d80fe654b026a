"""The tabs and files of a later import that seem to hold no cards, or only another's."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from cardbase.spreadsheets.card_rows.card_tables import card_names, chosen_tables
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher, Columns
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.repeated_tables import Repeat, find_repeats
from cardbase.spreadsheets.proposals.sheets import tables_of_cards
from cardbase.spreadsheets.reading.tables import Table, table_name
from rules import CardPool
from rules.folding import fold

_MOST = 0.8  # Of the known cards that a table names.


class _Listing:
    """The cards that a table names."""

    def __init__(self, pool: CardPool, table: Table, columns: Columns) -> None:
        self.table, self._pool = table, pool
        rows = zip(card_names(table, columns), (cells for _, cells in table.rows), strict=True)
        # By folded name. A row that repeats the one above it is a copy, and no printing.
        self.printings = Counter(fold(name) for (name, _), _ in groupby(rows) if name)
        self.known = {name for name in self.printings if pool.names.find(name, loosely=False)}

    def only_refers_to(self, others: Counter[str]) -> bool:
        """Whether its known cards are in other tables, and the game does not have them twice."""
        shared = self.known & others.keys()
        return len(shared) >= _MOST * len(self.known) and not self.is_held_beside(others)

    def is_held_beside(self, others: Counter[str]) -> bool:
        """Whether the game has more printings of the shared cards than either side gives."""
        shared = self.known & others.keys()
        cards = {card for name in shared for card in self._pool.names.find(name, loosely=False)}
        held = sum(bool(each.copies) for card in cards for each in card.printings)
        return all(held > sum(side[name] for name in shared) for side in (self.printings, others))


def side_tables(
    pool: CardPool, tables: Sequence[Table], options: ImportOptions
) -> tuple[list[Table], list[Repeat]]:
    """Give those to leave out, and the repeats that the game does not hold already."""
    if not pool.game.keep_cells:
        return [], []
    matcher = ColumnMatcher(pool.game, options)
    named = [t for t in chosen_tables(tables, options) if t.rows and matcher.has_names(t)]
    if not named[1:]:
        return [], []
    listings = [_Listing(pool, table, matcher.match(table)) for table in named]
    names = [name for each in listings for name in each.printings]
    if len(names) == len(set(names)) and all(each.known for each in listings):
        return [], []
    cardless = _cardless(listings)
    repeats = _new_repeats([each for each in listings if each not in cardless])
    spares = [each.table for each in repeats if each.is_spare]
    return [each.table for each in cardless] + spares, repeats


def _cardless(listings: Sequence[_Listing]) -> list[_Listing]:
    """Give those that a new game would leave out, unless this one has cards from them."""
    of_cards = set(map(table_name, tables_of_cards([each.table for each in listings])))
    printings, others = Counter[str](), []
    for each in listings:
        if table_name(each.table) in of_cards:
            printings.update(each.printings)
        else:
            others.append(each)
    return [each for each in others if each.only_refers_to(printings)]


def _new_repeats(listings: Sequence[_Listing]) -> list[Repeat]:
    of = {id(each.table): each for each in listings}
    found = find_repeats([(each.table, set(each.printings)) for each in listings])
    return [each for each in found if not _is_held(each, of[id(each.table)], of[id(each.of)])]


def _is_held(repeat: Repeat, listing: _Listing, original: _Listing) -> bool:
    has_own_cards = repeat.is_translation and bool(listing.known - original.known)
    return has_own_cards or listing.is_held_beside(original.printings)
