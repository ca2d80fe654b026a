"""Columns that were empty when the game was made, and get their kind from their first cells."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from cardbase.spreadsheets.later_sheets.additions import MOST_EXAMPLES, Addition
from cardbase.spreadsheets.later_sheets.known_rows import is_used, matched_tables
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.columns import OWN, Column, Shown, propose_column
from cardbase.spreadsheets.proposals.fields import reading_keys
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.reading.tables import Table
from rules import CardPool, Field, InputError, Kind
from rules.folding import fold


def awaits_cells(field: Field, pool: CardPool, options: ImportOptions) -> bool:
    """Whether it is text only for want of a cell, and nobody has filled it since."""
    is_open = field.name in options.empty_columns and field.kind is Kind.TEXT and not field.built_in
    return is_open and not is_used(field, pool.cards)


def first_kinds(pool: CardPool, tables: Sequence[Table], options: ImportOptions) -> list[Addition]:
    """Make each such field what a new game would, where that is anything but text in its place."""
    if not (fields := list(filter(None, map(pool.game.fields.get, options.empty_columns)))):
        return []
    matched = list(matched_tables(pool.game, tables, options))
    filled = {
        fold(table.header[at]): field
        for field in fields
        for table, places in matched
        if (at := places.get(field.name)) is not None and any(row[at] for _, row in table.rows)
        if awaits_cells(field, pool, options)
    }
    if filled:
        with suppress(InputError):  # It has more columns than a game can be made from.
            sheet = Sheet.of_tables([table for table, _ in matched])
            return list(_additions(pool, sheet, filled))
    return []


def _additions(pool: CardPool, sheet: Sheet, filled: dict[str, Field]) -> Iterator[Addition]:
    roles = {header: role for role, header in sheet.roles.items()}
    for header in sheet.cells:
        # Under two headers, neither column shows all that the field must hold.
        if not (field := filled.get(fold(header))) or [*filled.values()].count(field) > 1:
            continue
        column = propose_column(sheet, header, roles.get(header, ""))
        if column.use != OWN:
            column = propose_column(sheet, header, "")
        if column.use == OWN and (found := _addition(pool, sheet, field, column)):
            yield found


def _addition(pool: CardPool, sheet: Sheet, field: Field, column: Column) -> Addition | None:
    """A field that is already off the face stays where it is."""
    was = Shown.PRIVATE if field.private else Shown.FACE if field.face else Shown.OFF
    moves = was is Shown.FACE and column.shown is not was and field.name not in pool.game.identity
    if column.reading.kind is Kind.TEXT and not moves:
        return None
    table = {"type": column.reading.kind.value, **reading_keys(column.reading)}
    table |= {"printing": True} if moves and column.on_printing else {}
    examples = tuple(islice(sheet.tallies[column.header], MOST_EXAMPLES))
    place = column.shown.value if moves else ""
    tables = {field.name: table}
    return Addition("kind", field.name, column.header, examples, tables=tables, place=place)
