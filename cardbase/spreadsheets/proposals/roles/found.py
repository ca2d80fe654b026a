"""The roles that have been given out so far."""

from collections.abc import Callable, Iterable

from cardbase.spreadsheets.card_rows.headers import roles_of
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.cell_columns import CellColumns
from cardbase.spreadsheets.proposals.kinds import fits_known_field
from rules.folding import fold


class Roles:
    def __init__(self, columns: CellColumns) -> None:
        self.columns, self.tallies = columns, columns.tallies
        self.found: dict[str, str] = {}  # Headers, by role.

    @property
    def free(self) -> list[str]:
        return [header for header in self.columns.cells if header not in self.found.values()]

    def take(
        self,
        role: str,
        fits: Callable[[str], bool],
        merit: Callable[[str], object] | None = None,
    ) -> None:
        """Give the role to the best of the columns whose header names it. Lower merits win."""
        named = [header for header in self.free if role in roles_of(header)]
        named.sort(key=lambda h: (merit(h) if merit else not self.tallies[h], roles_of(h)[role]))
        self.give(role, filter(fits, named))

    def give(self, role: str, headers: Iterable[str]) -> None:
        """Give the role, unless it is taken, to the first of these whose cells it can hold."""
        fitting = (header for header in headers if fits_known_field(role, self.tallies[header]))
        if role not in self.found and (header := next(fitting, None)):
            self.found[role] = header

    def keyed_rows(self, header: str) -> set[tuple[str, str, str]]:
        """Give each filled cell with its row's edition and name."""
        cells = self.columns.cells
        editions = cells.get(self.found.get("edition", ""), [""] * self.columns.size)
        names = cells[self.found.get("name") or self.found["text"]]
        return {row for row in zip(cells[header], editions, names, strict=True) if row[0]}

    def are_keys(self, header: str) -> bool:
        """An id that two names share within an edition would make one card of them."""
        if fold(header) != "id" and not self.columns.mostly(header, cell.is_code):
            return False
        rows = self.keyed_rows(header)
        keys = {row[:2] for row in rows}
        return len(keys) in (len(rows), len({(key, at, fold(name)) for key, at, name in rows}))
