"""All the tables that a new game is made from, as one sheet."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import PurePath
from typing import Self

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.card_rows.file_editions import edition_name
from cardbase.spreadsheets.card_rows.headers import (
    has_mark,
    is_all_mark,
    means_name,
    roles_of,
    roles_spelt,
    without_explanation,
)
from cardbase.spreadsheets.card_rows.lists import (
    are_lists,
    can_be_lists,
    may_be_lists,
    take_as_lists,
)
from cardbase.spreadsheets.card_rows.overflow import keep_overflow, rejoin_cells
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.card_tables import TableColumns, choose_tables
from cardbase.spreadsheets.proposals.cell_columns import CellColumns, is_unnamed
from cardbase.spreadsheets.proposals.numbered_headers import without_places
from cardbase.spreadsheets.proposals.repeated_tables import (
    Repeat,
    find_repeats,
    left_out_notice,
    overlap_notices,
)
from cardbase.spreadsheets.proposals.roles import find_roles
from cardbase.spreadsheets.proposals.synonyms import Synonyms
from cardbase.spreadsheets.reading.sources import Bundle, read_sheets
from cardbase.spreadsheets.reading.tables import Table, table_name
from rules import InputError, Problem
from rules.folding import fold, suggest

MOST_COLUMNS = 150
_LONGEST_HEADER = 200
_KNOWN_WORD = 10  # What each adds to the score of a header.
_SURE_ROLES = {"name", "id", "copies"}  # Others, such as "Effect", are also found in cells.


class Sheet(CellColumns):
    """The cells under each header, over all the tables of cards."""

    def __init__(
        self,
        bundle: Bundle,
        limits: SiteLimits,
        tabs: Collection[str] = (),
        lists: bool | None = None,
    ) -> None:
        """`tabs` names the tables of cards, and `lists` says whether each column is a list of them.

        What is not said is proposed.
        """
        sources = [replace(s, header=s.header is not False) if lists else s for s in bundle.sheets]
        tables, errors = read_sheets(sources, header_score, limits)
        for table in tables:
            rejoin_cells(table)
        if lists is not False:
            errors += take_as_lists(tables, can_be_lists if lists else are_lists, limits)
        if errors:
            raise InputError(errors)
        self.bundle, self.all_tables = bundle, tables
        parts = _with_all_cells(_named(tables, tabs), self.name)
        parts, self.repeats = (parts, []) if tabs else _proposed(parts)
        self._join(parts)
        used = set(map(id, self.tables))
        left_out = [table for table in tables if id(table) not in used]
        self.skipped = sorted({*map(table_name, left_out)} - {*map(table_name, self.tables)})
        self.notices = [*bundle.notices, *overlap_notices(self.repeats)]
        if not tabs:
            self.notices += [left_out_notice(t, self.repeats) for t in left_out if t.rows]

    @classmethod
    def of_tables(cls, tables: Sequence[Table]) -> Self:
        """Make a sheet of tables that are known to hold cards."""
        sheet = cls.__new__(cls)
        sheet.bundle, sheet.all_tables, sheet.skipped, sheet.notices = Bundle([]), [*tables], [], []
        sheet.repeats = []
        sheet._join(_with_all_cells(tables, ""))
        return sheet

    @property
    def name(self) -> str:
        """The name of its file, or of the folder of its files."""
        paths = [PurePath(source.name) for source in self.bundle.sheets]
        return "" if not paths else (paths[1:] and paths[0].parent.name) or paths[0].name

    @property
    def guessed_header(self) -> bool:
        return any(table.guessed_header for table in self.tables)

    @property
    def lists(self) -> list[str]:
        """The headers of the columns that were read as lists of cards."""
        return list(dict.fromkeys(header for table in self.tables for header in table.lists))

    @cached_property
    def may_have_lists(self) -> bool:
        return bool(self.lists) or any(map(may_be_lists, self.tables))

    @cached_property
    def roles(self) -> dict[str, str]:
        """The header for each role."""
        if len(self._parts) == 1:
            return self._parts[0].roles
        roles = find_roles(self)
        # Joined to other tabs, a tab's counts are few and its names repeat, which hides them.
        counted = Counter(part.roles["copies"] for part in self._parts if "copies" in part.roles)
        for header, tabs in counted.items():
            agree = 2 * tabs > sum(header in part.cells for part in self._parts)
            if header in self.cells and header not in roles.values() and agree:
                roles.setdefault("copies", header)
        return roles

    @cached_property
    def text_header(self) -> str:
        """Where its cards say in words what they do, whatever the column is called, or blank."""
        unknown = (h for h in self.cells if not roles_of(h) and not has_mark(h, "notes"))
        prose = (h for h in unknown if self.is_filled(h) and self.mostly(h, cell.is_prose))
        return self.roles.get("text") or next(prose, "")

    @cached_property
    def has_sentences(self) -> bool:
        return "text" in self.roles or any(self.mostly(h, cell.is_prose) for h in self.cells)

    @property
    def names_editions(self) -> bool:
        """Whether the names of its files, tabs or wrappers are those of editions."""
        first, *others = self.tables
        if others and all(is_all_mark(table_name(table), "new_tab") for table in self.tables):
            return False
        if others and sum(not table.is_part for table in self.tables) < 2:
            return False
        if others or first.edition:
            return True
        start = fold(edition_name(first))
        ids = self.tallies.get(self.roles.get("id", ""))
        return bool(start and ids and cell.share(ids, lambda t: fold(t).startswith(start)) > 0.9)

    def rows_with(self, header: str) -> int:
        """Count the rows of the tables that have this column."""
        return self._rows_with[header]

    def plain_header(self, header: str) -> str:
        """A header's own words, without the number of its column."""
        return self._unnumbered.get(header, header)

    def short_header(self, header: str) -> str:
        """The same without an explanation, unless that tells it from another."""
        plain = self.plain_header(header)
        return plain if self.needs_its_remark(header) else without_explanation(plain)

    @cached_property
    def _unnumbered(self) -> dict[str, str]:
        return without_places(self.cells)

    def gap_before(self, header: str) -> int:
        """Count the empty columns between this one and the last one that has a header."""
        return min((_gap(t.header, header) for t in self.tables if header in t.header), default=0)

    def _join(self, parts: Sequence[TableColumns]) -> None:
        self._parts, self.tables = parts, [part.table for part in parts]
        # By a column's header, the other headers that it has in some tables.
        self.other_headers: dict[str, list[str]] = {}
        size, start = sum(part.size for part in parts), 0
        cells: dict[str, list[str]] = {}
        self._rows_with = Counter[str]()
        synonyms = Synonyms(parts)
        for part in parts:
            for header, column in part.cells.items():
                joined = synonyms.joined_header(part, header)
                others = self.other_headers.setdefault(joined, [])
                if fold(header) not in map(fold, (joined, *others)):
                    others.append(header)
                if joined not in cells:
                    cells[joined] = [""] * size
                cells[joined][start : start + part.size] = column
                self._rows_with[joined] += part.size
            start += part.size
            if len(cells) > MOST_COLUMNS:
                raise InputError(
                    Problem("many_columns", {"limit": MOST_COLUMNS}, file=part.table.file)
                )
        super().__init__(cells, size)
        if len(parts) == 1:
            self.tallies = parts[0].tallies


def tables_of_cards(tables: Sequence[Table]) -> list[Table]:
    return [part.table for part in choose_tables(_with_cells(tables))]


def proposed_tables(tables: Sequence[Table]) -> list[TableColumns]:
    """Give those that a new game would be made from, which has no copy of a tab."""
    return _proposed(_with_cells(tables))[0]


def header_score(cells: Sequence[str]) -> int:
    """A header has known words, or else is the first row of several words."""
    cells = [text for text in cells[:MOST_COLUMNS] if text]
    # Without one for the names, `Effect: draw a card` is more likely a card's than a header.
    heads_names = cells[1:] and any(means_name(without_explanation(text)) for text in cells)
    find = roles_of if heads_names else roles_spelt
    roles = {role for text in cells if (role := next(iter(find(text)), None))}
    unlike = sum(map(_is_unlike_a_header, cells))
    believed = len(roles) > unlike and (len(roles) > 1 or roles <= _SURE_ROLES)
    return _KNOWN_WORD * len(roles) * believed + 2 * min(sum(map(cell.has_letters, cells)), 3)


def _is_unlike_a_header(text: str) -> bool:
    """A header may have a long explanation, which seldom ends as a card's sentence does."""
    return text.isdigit() or cell.is_prose(text if text[-1] == "." else without_explanation(text))


def _gap(headers: list[str], header: str) -> int:
    before = headers[: headers.index(header)]
    headed = [at for at, each in enumerate(before) if each and not is_unnamed(each)]
    return before[headed[-1] :].count("") if headed else 0


def _named(tables: list[Table], tabs: Collection[str]) -> list[Table]:
    def spellings(table: Table) -> set[str]:
        name = table_name(table)
        return {fold(name), fold(PurePath(name).stem), fold(table.tab or name)}

    names = list(dict.fromkeys(map(table_name, tables)))
    for tab in tabs:
        if not any(fold(tab) in spellings(table) for table in tables):
            raise InputError(
                Problem("no_such_tab", {"name": tab, "choices": names}, suggest(tab, names))
            )
    exact = [table for table in tables if table_name(table) in tabs]
    loose = set(map(fold, {*tabs} - {*names}))
    return [t for t in tables if not tabs or t in exact or not loose.isdisjoint(spellings(t))]


def _with_all_cells(tables: Sequence[Table], name: str) -> list[TableColumns]:
    for table in tables:
        keep_overflow(table)
    if not (parts := _with_cells(tables)):
        raise InputError(Problem("no_cards", file=name))
    return parts


def _with_cells(tables: Iterable[Table]) -> list[TableColumns]:
    parts = []
    for table in tables:
        usable = (h for h in reversed(table.header) if fold(h) and len(h) <= _LONGEST_HEADER)
        headers = sorted({fold(h): h for h in usable}.values(), key=table.header.index)
        if headers and table.rows:
            parts.append(TableColumns(table, headers))
    return parts


def _proposed(parts: list[TableColumns]) -> tuple[list[TableColumns], list[Repeat]]:
    # A table that is too wide for a game must not have the others refused with it.
    parts = choose_tables([part for part in parts if len(part.cells) <= MOST_COLUMNS] or parts)
    repeats = list(find_repeats([(part.table, part.names) for part in parts])) if parts[1:] else []
    spares = {id(each.table) for each in repeats if each.is_spare}
    return [part for part in parts if id(part.table) not in spares], repeats
