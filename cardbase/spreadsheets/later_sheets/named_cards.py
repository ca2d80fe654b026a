"""The names that a column gives to cards which have gone by something else until now."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardbase.spreadsheets.card_rows.cells import LONGEST_NAME
from cardbase.spreadsheets.later_sheets.additions import MOST_EXAMPLES
from cardbase.spreadsheets.matching.likeness import content
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.planning.planner import match_tables
from cardbase.spreadsheets.reading.tables import Table
from rules import Card, CardPool
from rules.folding import fold, tidy


@dataclass
class Naming:
    pool: CardPool
    names: dict[Card, str] = field(default_factory=dict)
    parted: set[Card] = field(default_factory=set)  # Their rows get several names.

    @property
    def examples(self) -> tuple[str, ...]:
        return (*self.names.values(),)[:MOST_EXAMPLES]

    @property
    def makes_twins(self) -> bool:
        """Whether two cards get one name, and agree in all else."""
        looks = {(fold(name), content(card.values)) for card, name in self.names.items()}
        return len(looks) < len(self.names)

    def added_to(self, options: ImportOptions) -> ImportOptions:
        renames = {self.pool.names.label(card): name for card, name in self.names.items()}
        parted = {*options.parted_cards, *(card.id for card in self.parted)}
        return replace(options, renames={**renames, **options.renames}, parted_cards=parted)


def is_name(cell: str) -> bool:
    return bool(fold(cell)) and len(tidy(cell)) <= LONGEST_NAME


def find_naming(
    pool: CardPool, tables: Sequence[Table], options: ImportOptions, header: str
) -> Naming:
    """Match the rows as if that column were not there, and give each card its first row's name."""
    cells = {
        (table.file, line): tidy(row[at])
        for table in tables
        for at in [table.header.index(header)]
        for line, row in table.rows
    }
    without = [replace(t, header=[h if h != header else "" for h in t.header]) for t in tables]
    naming = Naming(pool)
    for match in match_tables(pool, without, replace(options, renames={})):
        card, rows = match.card, match.rows
        names = [cells[row.file, row.line] for row in rows]
        name = next(filter(is_name, names), "")
        # An id may also match a card that has a name of its own already.
        if card and name not in ("", card.name) and fold(card.name) == fold(rows[0].name):
            naming.names[card] = name
            has_all = len(rows) >= sum(bool(each.copies) for each in card.printings)
            if has_all and len(set(map(fold, names))) > 1:
                naming.parted.add(card)
    return naming
