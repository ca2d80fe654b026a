"""Tables whose columns are each a list of cards, as a party game's `Black` and `White` are."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.card_rows.headers import means_name, roles_of
from cardbase.spreadsheets.card_rows.overflow import keep_overflow
from cardbase.spreadsheets.reading.grids import has_letters
from cardbase.spreadsheets.reading.tables import Table
from rules import Problem
from rules.folding import fold

_MOST_LISTS = 12
_FEWEST_CARDS = 3
_NEARLY_ALL = 0.9


def may_be_lists(table: Table) -> bool:
    """Whether it has only columns of different words, under headers that name no other field."""
    headers = list(filter(None, table.header))
    if table.keyed or not 1 < len(headers) <= _MOST_LISTS:
        return False
    if any(roles_of(header).keys() - {"text"} for header in headers):
        return False
    filled = ([cell for cell in cells if cell] for cells in _columns(table))
    return all(
        len(set(filter(has_letters, cells))) >= max(_FEWEST_CARDS, _NEARLY_ALL * len(cells))
        for cells in filled
    )


def are_lists(table: Table) -> bool:
    """Rows of cards would have their first cell. These lists have no gaps, and go on below it."""
    if table.guessed_header or not may_be_lists(table):
        return False
    first, *others = columns = _columns(table)
    if any(cell and not above for c in columns for above, cell in pairwise(c)):
        return False
    filled = sum(map(bool, first))
    return any(_NEARLY_ALL * sum(map(bool, cells)) > filled + 1 for cells in others)


def can_be_lists(table: Table) -> bool:
    """Whatever was chosen, a table that has names, as an export does, keeps its rows."""
    return not table.keyed and not any(map(means_name, table.header))


def has_known_lists(table: Table, known: Collection[str]) -> bool:
    """A tab of rows may share a header such as `Text` with the lists."""
    headers = set(map(fold, table.header)) - {""}
    if not (shared := headers.intersection(map(fold, known))) or not can_be_lists(table):
        return False
    return 2 * len(shared) > len(headers) or may_be_lists(table)


def take_as_lists(
    tables: Sequence[Table], has_lists: Callable[[Table], bool], limits: SiteLimits
) -> list[Problem]:
    """Make a row of each cell of those that have lists, or give the limit that forbids it."""
    chosen = list(filter(has_lists, tables))
    more = (sum(map(bool, cells)) - 1 for table in chosen for _, cells in table.rows)
    if chosen and sum(len(table.rows) for table in tables) + sum(more) > limits.sheet_rows:
        return [Problem("too_many_rows", {"limit": limits.sheet_rows}, file=chosen[0].file)]
    for table in chosen:
        _list_cells(table)
    return []


def _list_cells(table: Table) -> None:
    """Each cell's header becomes its card's type."""
    keep_overflow(table)
    table.lists = list(filter(None, table.header))
    table.rows = [
        (line, [header, cells[at]])
        for at, header in enumerate(table.header)
        for line, cells in table.rows
        if cells[at]
    ]
    table.header = ["Type", "Text"]
    table.cell_errors = [replace(each, column="Text") for each in table.cell_errors]


def _columns(table: Table) -> list[list[str]]:
    places = (at for at, header in enumerate(table.header) if header)
    return [[cells[at] for _, cells in table.rows] for at in places]
