"""A column that takes over the names from one that stood in for them, as an id or a figure does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cardbase.spreadsheets.card_rows.cells import LONGEST_NAME
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.card_rows.headers import roles_of
from cardbase.spreadsheets.later_sheets.additions import MOST_EXAMPLES, Addition
from cardbase.spreadsheets.later_sheets.known_rows import Matched, matched_tables, spelt
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.columns import propose_column
from cardbase.spreadsheets.proposals.fields import FIGURE, write_schema
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.reading.tables import Table
from rules import Card, CardPool, InputError
from rules.folding import fold, squash, tidy
from rules.model.fields import BUILT_IN_FIELDS


@dataclass(frozen=True)
class NewTitles:
    addition: Addition
    old_header: str
    old_field: str  # Which the old column fills from now on.
    renames: dict[str, str]  # The new name for each card's label.


def new_titles(pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> NewTitles | None:
    """Find the column that somebody chose for the names, or that a new game would take."""
    name = pool.game.fields["name"]
    stand_ins = {squash(h) for h in (name.label, *name.aliases) if "name" not in roles_of(h)}
    if not (pool.game.keep_cells and name.face and stand_ins) or options.add_only:
        return None
    matched = list(matched_tables(pool.game, tables, options))
    headers = dict.fromkeys(header for table, _ in matched for header in table.header)
    if not (old := next((h for h in headers if h and squash(h) in stand_ins), "")):
        return None
    matcher, others = ColumnMatcher(pool.game, options), [h for h in headers if h != old]
    chosen = [header for header in others if matcher.chosen.get(fold(header)) == [name]]
    if chosen or any("name" in roles_of(header) for header in others):
        with suppress(InputError):  # It has more columns than a game can be made from.
            having = [each for each in matched if old in each[0].header]
            return _Takeover(pool, matcher, having, old).by(chosen)
    return None


class _Takeover:
    def __init__(
        self, pool: CardPool, matcher: ColumnMatcher, matched: Sequence[Matched], old: str
    ) -> None:
        self._pool, self._matcher, self._matched, self._old = pool, matcher, matched, old
        self._sheet = Sheet.of_tables([table for table, _ in matched])

    def by(self, chosen: Sequence[str]) -> NewTitles | None:
        new = next(iter(chosen), self._sheet.roles.get("name", ""))
        if not self._names_every_row(new):
            return None
        named = dict(self._pairs(new))
        if not named or not (chosen or self._is_news(new, list(named))):
            return None
        old_field, tables = self._field_for_old_column()
        tables["name"] = self._name_table()
        # A field that has collected some of the names would print them a second time.
        tables |= {f.name: {"face": False} for f in self._matcher.named(new) if not f.built_in}
        examples = tuple(islice(named.values(), MOST_EXAMPLES))
        addition = Addition(
            "names", "name", new, examples, tables=tables, old_label=self._old, chosen=bool(chosen)
        )
        renames = {self._pool.names.label(card): name for card, name in named.items()}
        return NewTitles(addition, self._old, old_field, renames)

    def _names_every_row(self, new: str) -> bool:
        if new == self._old or any(new not in table.header for table, _ in self._matched):
            return False
        rows = zip(self._sheet.cells[self._old], self._sheet.cells.get(new, ()), strict=False)
        return all(fold(name) and len(name) <= LONGEST_NAME for old, name in rows if old)

    def _is_news(self, new: str, cards: Sequence[Card]) -> bool:
        """A column that is skipped, or that the cards have in full, was passed over before."""
        if self._matcher.chosen.get(fold(new)) == []:
            return False
        own = [field for field in self._matcher.named(new) if field.name != "name"]
        return not any(f.built_in or all(card.shown(f) for card in cards) for f in own)

    def _pairs(self, new: str) -> Iterator[tuple[Card, str]]:
        """Give each known card with its row's new name. Namesakes are told by their other cells."""
        for table, places in self._matched:
            old_at, new_at = table.header.index(self._old), table.header.index(new)
            fields = {
                at: field
                for name, at in places.items()
                if (field := self._pool.game.fields.get(name)) and at not in (old_at, new_at)
            }
            by_name, by_cells = defaultdict(list), defaultdict(list)
            for card in reversed(self._pool.cards):
                by_name[name := fold(card.name)].append(card)
                by_cells[name, *(spelt(card.shown(f)) for f in fields.values())].append(card)
            for _, cells in table.rows:
                name = fold(cells[old_at])
                alike = by_cells[name, *(spelt(cells[at]) for at in fields)]
                if cards := by_name[name] if len(by_name[name]) == 1 else alike:
                    yield cards.pop(), tidy(cells[new_at])

    def _name_table(self) -> dict[str, Any]:
        """The names no longer go by the old header. Other tabs may have theirs under others."""
        name, gone = self._pool.game.fields["name"], {squash(self._old), FIGURE}
        kept = [each for each in (name.label, *name.aliases) if squash(each) not in gone]
        return {"label": BUILT_IN_FIELDS["name"].label, "aliases": kept}

    def _field_for_old_column(self) -> tuple[str, dict[str, Any]]:
        """Keep a choice for it, and else make it what it would be in a new game."""
        chosen = [field.name for field in self._matcher.chosen.get(fold(self._old), ())]
        if chosen and chosen != ["name"]:
            return "/".join(chosen), {}
        is_free = all("id" not in places for _, places in self._matched)
        role = "id" if is_free and self._sheet.roles.get("id") == self._old else ""
        column = propose_column(self._sheet, self._old, role)
        schema = write_schema(self._sheet, [column], taken=self._pool.game.fields)
        return schema.fields[self._old], dict(schema.tables["fields"])
