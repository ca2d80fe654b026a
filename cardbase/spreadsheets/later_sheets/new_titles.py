"""A column that takes over the names from one that stood in for them, as an id or a figure does."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.card_rows.headers import means_name, roles_of
from cardbase.spreadsheets.later_sheets.additions import Addition
from cardbase.spreadsheets.later_sheets.known_rows import Matched, is_used, matched_tables
from cardbase.spreadsheets.later_sheets.named_cards import Naming, find_naming, is_name
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.columns import propose_column
from cardbase.spreadsheets.proposals.fields import write_schema
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.proposals.tallies import is_code
from cardbase.spreadsheets.reading.tables import Table
from rules import CardPool, InputError
from rules.folding import fold, squash
from rules.model.fields import BUILT_IN_FIELDS, FIGURE


@dataclass(frozen=True)
class NewTitles:
    addition: Addition
    old_field: str  # Which the old column fills from now on.
    naming: Naming


def new_titles(pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> NewTitles | None:
    """Find the column that somebody chose for the names, or that a new game would take."""
    name = pool.game.fields["name"]
    stand_ins = {squash(h) for h in (name.label, *name.aliases) if "name" not in roles_of(h)}
    if not (pool.game.keep_cells and name.face and stand_ins) or options.add_only:
        return None
    matched = list(matched_tables(pool.game, tables, options))
    headers = (header for table, _ in matched for header in table.header)
    if not (old := next((h for h in headers if h and squash(h) in stand_ins), "")):
        return None
    having = [each for each in matched if old in each[0].header]
    others = [header for table, _ in having for header in table.header if header != old]
    matcher = ColumnMatcher(pool.game, options)
    chosen = [header for header in others if matcher.chosen.get(fold(header)) == [name]]
    if chosen or any("name" in roles_of(header) for header in others):
        with suppress(InputError):  # It has more columns than a game can be made from.
            return _Takeover(pool, options, having, old).by(chosen)
    return None


class _Takeover:
    def __init__(
        self, pool: CardPool, options: ImportOptions, matched: Sequence[Matched], old: str
    ) -> None:
        self._pool, self._options, self._matched, self._old = pool, options, matched, old
        self._matcher = ColumnMatcher(pool.game, options)
        self._sheet = Sheet.of_tables([table for table, _ in matched])

    def by(self, chosen: Sequence[str]) -> NewTitles | None:
        new = next(iter(chosen), self._sheet.roles.get("name", ""))
        if not self._names_every_row(new) or not (chosen or self._is_better(new)):
            return None
        as_before = replace(self._options, columns={**self._options.columns, self._old: "name"})
        naming = find_naming(self._pool, self._sheet.all_tables, as_before, new)
        if not naming.names:
            return None
        old_field, tables = self._field_for_old_column(naming)
        tables["name"] = self._name_table()
        # A field that has collected some of the names would print them a second time.
        tables |= {f.name: {"face": False} for f in self._matcher.named(new) if not f.built_in}
        addition = Addition(
            "names",
            "name",
            new,
            naming.examples,
            tables=tables,
            old_label=self._old,
            chosen=bool(chosen),
        )
        return NewTitles(addition, old_field, naming)

    def _names_every_row(self, new: str) -> bool:
        cells = self._sheet.cells
        is_everywhere = all(new in table.header for table, _ in self._matched)
        if new == self._old or not (is_everywhere and new in cells and self._old in cells):
            return False
        rows = zip(cells[self._old], cells[new], strict=True)
        return all(is_name(name) for old, name in rows if old)

    def _is_better(self, new: str) -> bool:
        """Beside the words under `Hero`, a `Title` may be the hero's own."""
        says_more = means_name(new) or self._sheet.mostly(self._old, is_code)
        return says_more and not self._was_passed_over(new)

    def _was_passed_over(self, new: str) -> bool:
        """Whether the column is skipped, or the cards have all its cells in another field."""
        if self._matcher.chosen.get(fold(new)) == []:
            return True
        own = [field for field in self._matcher.named(new) if field.name != "name"]
        olds = set(map(fold, self._sheet.tallies[self._old]))
        cards = [card for card in self._pool.cards if fold(card.name) in olds]
        return any(f.built_in or all(card.shown(f) for card in cards) for f in own)

    def _name_table(self) -> dict[str, Any]:
        """The names no longer go by the old header. Other tabs may have theirs under others."""
        name, gone = self._pool.game.fields["name"], {squash(self._old), FIGURE}
        kept = [each for each in (name.label, *name.aliases) if squash(each) not in gone]
        return {"label": BUILT_IN_FIELDS["name"].label, "aliases": kept}

    def _field_for_old_column(self, naming: Naming) -> tuple[str, dict[str, Any]]:
        """Keep a choice for it, and else make it what it would be in a new game."""
        chosen = [field.name for field in self._matcher.chosen.get(fold(self._old), ())]
        if chosen and chosen != ["name"]:
            return "/".join(chosen), {}
        if naming.makes_twins:  # As a printing's, it would leave one card where decks hold two.
            column = replace(propose_column(self._sheet, self._old, ""), on_printing=False)
        else:
            column = propose_column(self._sheet, self._old, self._vacant_role())
        schema = write_schema(self._sheet, [column], taken=self._pool.game.fields)
        return schema.fields[self._old], dict(schema.tables["fields"])

    def _vacant_role(self) -> str:
        """The role that the old column has in a new game, unless that would overwrite something."""
        role = next((r for r, header in self._sheet.roles.items() if header == self._old), "")
        field = self._matcher.fields.get(role)
        is_filled = any(role in places for _, places in self._matched)
        return "" if is_filled or (field and is_used(field, self._pool.cards)) else role
