"""Which tabs and files hold cards. A table does, unless something speaks against it."""

from collections.abc import Sequence
from functools import cached_property

from cardbase.spreadsheets.card_rows.headers import (
    has_mark,
    is_all_mark,
    last_word,
    roles_of,
    without_language,
)
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.cell_columns import MOST, SOME, CellColumns, is_unnamed
from cardbase.spreadsheets.proposals.roles import find_roles
from cardbase.spreadsheets.proposals.tallies import Tally, share
from cardbase.spreadsheets.reading.grids import Items
from cardbase.spreadsheets.reading.nested.values import CARD_KEYS
from cardbase.spreadsheets.reading.tables import Table, table_name, table_title
from rules.bracketed import listed_items
from rules.folding import fold, singulars, squash

_PLAYING_ROLES = {"type", "color", "tribe", "keyword", "text", "flavor", "cost", "rarity", "copies"}
_FEWEST_IN_A_DECK = 10  # A recipe or a combination names fewer.
_SEVERAL = 3  # Columns. A deck may well have one or two without a header.
_FEWEST_WITH_ART = 4  # Columns. A table with fewer may only pair names with pictures.
_NEVER_CARDS = ("edition", "rarity")  # Whatever a table says of them.


class TableColumns(CellColumns):
    """One table's columns, and the roles that they have in it."""

    def __init__(self, table: Table, headers: Sequence[str]) -> None:
        places = {header: table.header.index(header) for header in headers}
        cells = {header: [row[at] for _, row in table.rows] for header, at in places.items()}
        super().__init__({h: _with_lists(each) for h, each in cells.items()}, len(table.rows))
        self.table, self.name, self.title = table, table_name(table), table_title(table)
        self.folded = {fold(header) for header in headers if self.tallies[header]}
        self.roles = find_roles(self)

    @cached_property
    def names(self) -> set[str]:
        return set(map(fold, self.tallies[self.roles.get("name") or self.roles["text"]]))

    @property
    def is_called_cards(self) -> bool:
        """Whether it is a list under the key `cards`, of which a document may have several."""
        return self.table.keyed and fold(self.name).rstrip(" 0123456789") in CARD_KEYS

    @property
    def heads_its_names(self) -> bool:
        """Whether a header says where they are, as `Title` or `Event cards` does."""
        header = self.roles.get("name", "")
        last = last_word(without_language(header) or header)
        return "name" in roles_of(header) or "name" in roles_of(last)

    @property
    def heads_its_text(self) -> bool:
        """Sentences without a header, beside a list of the cards, are somebody's notes."""
        return "text" in self.roles and not is_unnamed(self.roles["text"])

    @property
    def signs(self) -> int:
        """Count the headers that speak of cards."""
        named = (role for role, h in self.roles.items() if role in roles_of(h) and self.tallies[h])
        return sum(role in _PLAYING_ROLES or role == "name" for role in named)


def _with_lists(cells: list[str]) -> list[str]:
    """A column of `["Fire", "Water"]` is judged as that list would be in a JSON file."""
    if listed_items(next(filter(None, cells), "")) is None:
        return cells
    lists = {text: listed_items(text) for text in set(cells)}
    return [text if (items := lists[text]) is None else Items("\n".join(items)) for text in cells]


def choose_tables(tables: Sequence[TableColumns]) -> list[TableColumns]:
    if len(tables) < 2:
        return list(tables)
    plain = [each for each in tables if not _is_a_side_table(each)]
    plain = [each for each in plain if not _is_a_deck_list(each, plain)] or list(tables)
    main = max(plain, key=_merit)
    sure = [each for each in plain if each is main or _has_further_art(each, main)]
    chosen = [each for each in tables if each in sure or _holds_cards(each, main, each in plain)]
    return [each for each in chosen if each in sure or not _only_refers(each, chosen)]


def _is_a_side_table(columns: TableColumns) -> bool:
    lists_people = bool(columns.account_headers) and columns.signs < 2
    return has_mark(columns.title, "side_table") or _is_a_pivot(columns) or lists_people


def _merit(columns: TableColumns) -> tuple[int, ...]:
    cells = columns.size * len(columns.folded)
    signs = columns.signs or int(columns.heads_its_names)  # `Role name` is no known header.
    return min(signs, 3), not columns.table.aside, columns.heads_its_names, cells


def _has_further_art(columns: TableColumns, main: TableColumns) -> bool:
    """Whether it begins as the cards' table does, and its rows have pictures that no card has."""
    art = main.roles.get("art", "")
    if art not in columns.cells or list(columns.cells)[:2] != list(main.cells)[:2]:
        return False
    is_new = main.tallies[art].keys().isdisjoint(columns.tallies[art])
    return is_new and columns.is_filled(art) and len(columns.folded) >= _FEWEST_WITH_ART


def _holds_cards(columns: TableColumns, main: TableColumns, is_plainly_named: bool) -> bool:
    if columns.is_called_cards:
        return True
    is_alike = 2 * len(columns.folded & main.folded) > len(main.folded)
    if is_alike and not columns.table.guessed_header:
        # "Old cards" are left out, but a set may be called "The Old Road".
        return is_plainly_named or not is_all_mark(columns.title, "side_table")
    if not is_plainly_named or _is_a_look_up(columns, main) or _adds_details(columns, main):
        return False
    if columns.table.guessed_header and not main.table.guessed_header:
        return False
    if (columns.table.aside and columns.signs < 2) or _is_scribbled(columns, main):
        return False
    if _is_a_calculation(columns, main) or _is_about_the_cards(columns, main):
        return False
    name = columns.roles.get("name", "")
    others = [tally for header, tally in columns.tallies.items() if tally and header != name]
    plain = [tally for tally in others if share(tally, cell.is_file) < 0.5]
    if any(share(tally, cell.is_prose) > 0.3 for tally in plain) or "text" in columns.roles:
        return bool(name and not is_unnamed(name)) or columns.signs > 0 or main.signs == 0
    # A table of icons pairs names with files, and one of statistics has no word for its names.
    is_named = columns.heads_its_names or squash(name) in singulars(columns.name)
    if len(plain) < 2:
        has_figures = any(has_mark(header, "side_table") for header in columns.cells)
        return len(others) == len(plain) == 1 and is_named and not has_figures
    return is_named or columns.signs >= 2 or (main.signs == 0 and not is_unnamed(name))


def _is_a_deck_list(columns: TableColumns, tables: Sequence[TableColumns]) -> bool:
    """Its two usual headers must not make it the main table."""
    is_bare = len(columns.folded) == 2 and "copies" in columns.roles
    return is_bare and _only_refers(columns, tables)


def _is_a_pivot(columns: TableColumns) -> bool:
    """Whether a spreadsheet made it from another table, with headers such as `Sum of Cost`."""
    return 2 * sum(has_mark(header, "pivot") for header in columns.cells) >= len(columns.cells)


def _is_scribbled(columns: TableColumns, main: TableColumns) -> bool:
    """Whether half of its columns have no header, and the others have none of the cards'."""
    unnamed = sum(map(is_unnamed, columns.cells))
    is_strange = not columns.signs and columns.folded.isdisjoint(main.folded)
    return bool(main.signs) and is_strange and unnamed >= max(_SEVERAL, len(columns.cells) / 2)


def _is_a_calculation(columns: TableColumns, main: TableColumns) -> bool:
    """Whether it has no rules, and figures where the cards have names or for much of its width."""
    if "text" in columns.roles or "name" not in columns.roles or "name" not in main.roles:
        return False
    if not columns.are_words(columns.roles["name"]) and main.are_words(main.roles["name"]):
        return True
    shares = [share(tally, cell.is_fraction) for tally in columns.tallies.values() if tally]
    return 3 * sum(each > SOME for each in shares) > len(shares) and "text" in main.roles


def _is_about_the_cards(columns: TableColumns, main: TableColumns) -> bool:
    """Whether it names nearly all of them again, under other headers and without their rules."""
    shared = len(columns.names & main.names)
    return main.heads_its_text and "text" not in columns.roles and shared > 0.8 * len(main.names)


def _is_a_look_up(columns: TableColumns, main: TableColumns) -> bool:
    """Whether it lists the values of a column of the cards, and adds no figure or rule."""
    names = columns.tallies.get(columns.roles.get("name", ""), Tally())
    filing = [main.tallies[main.roles[role]] for role in _NEVER_CARDS if role in main.roles]
    if any(share(tally, names.__contains__) > 0.5 for tally in filing if len(tally) > 1):
        return True
    repeated = [t for t in main.tallies.values() if 0 < len(t) < MOST * t.total()]

    def is_listed(tally: Tally) -> bool:
        return any(share(tally, each.__contains__) > MOST for each in repeated)

    headers = (h for h in columns.cells if h != columns.roles.get("copies"))
    own = [columns.tallies[h] for h in headers if not has_mark(h, "working")]
    keys = [tally for tally in (names, *own[:1]) if len(tally) > MOST * columns.size]
    texts = [tally for tally in own if share(tally, cell.is_prose) > 0.3]
    has_figures = any(share(tally, cell.is_count) > MOST for tally in own)
    return any(map(is_listed, keys)) and not has_figures and all(map(is_listed, texts))


def _adds_details(columns: TableColumns, main: TableColumns) -> bool:
    """Whether it is a table of a database, whose rows have no names and go by the cards' ids."""
    key = main.roles.get("id", "")
    if key not in columns.cells or columns.heads_its_names:
        return False
    ids = columns.tallies[key]
    counts_its_own = list(ids) == list(main.tallies[key])[: len(ids)]
    return not counts_its_own and share(ids, main.tallies[key].__contains__) > MOST


def _only_refers(columns: TableColumns, tables: Sequence[TableColumns]) -> bool:
    """Whether it lists the cards of wider tables again, as a deck or a playtest's record does."""
    if columns.heads_its_text or columns.is_called_cards:
        return False
    if _lists_cards(columns, tables):
        return True
    wider = [each for each in tables if len(each.folded) > len(columns.folded)]
    names = columns.names
    return len(names & set().union(*(each.names for each in wider))) > 0.8 * len(names)


def _lists_cards(columns: TableColumns, tables: Sequence[TableColumns]) -> bool:
    """Whether each of its rows is a deck, with a list of other tables' cards in one cell."""

    def is_a_deck(text: str) -> bool:
        lines = text.split("\n")
        cards = (any(fold(line) in each.names for each in tables) for line in lines)
        return len(lines) >= _FEWEST_IN_A_DECK and all(cards)

    filled = (tally for header, tally in columns.tallies.items() if columns.is_filled(header))
    return any(share(tally, is_a_deck) > MOST for tally in filled)
