"""Columns that were empty when the game was made, and get their kind from their first cells."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from cardbase.spreadsheets.card_rows.headers import means_name
from cardbase.spreadsheets.later_sheets.additions import MOST_EXAMPLES, Addition
from cardbase.spreadsheets.later_sheets.known_rows import (
    Matched,
    columns_of,
    is_used,
    matched_tables,
)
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
    filled: dict[str, Field] = {}
    for field in fields:
        headers = _filled_headers(field, matched)
        # Under two headers, neither column shows all that the field must hold.
        if len(headers) == 1 and awaits_cells(field, pool, options):
            filled[headers.pop()] = field
    if filled:
        with suppress(InputError):  # It has more columns than a game can be made from.
            sheet = Sheet.of_tables([table for table, _ in matched])
            return list(_additions(pool, sheet, filled))
    return []


def _filled_headers(field: Field, matched: Sequence[Matched]) -> set[str]:
    columns = columns_of(field, matched)
    return {fold(table.header[at]) for table, at in columns if any(r[at] for _, r in table.rows)}


def _additions(pool: CardPool, sheet: Sheet, filled: dict[str, Field]) -> Iterator[Addition]:
    roles = {header: role for role, header in sheet.roles.items()}
    for header in sheet.cells:
        # A few first names would look like terms.
        if not (field := filled.get(fold(header))) or means_name(header):
            continue
        column = propose_column(sheet, header, roles.get(header, ""))
        if column.use != OWN:
            column = propose_column(sheet, header, "")
        if column.use == OWN and (found := _addition(pool, sheet, field, column)):
            yield found


def _addition(pool: CardPool, sheet: Sheet, field: Field, column: Column) -> Addition | None:
    """A field that is already off the face stays where it is."""
    may_move = field.face and not field.private and field.name not in pool.game.identity
    moves = may_move and column.shown is not Shown.FACE
    if column.reading.kind is Kind.TEXT and not moves:
        return None
    table = {"type": column.reading.kind.value, **reading_keys(column.reading)}
    table |= {"printing": True} if moves and column.on_printing else {}
    examples = tuple(islice(sheet.tallies[column.header], MOST_EXAMPLES))
    place = column.shown.value if moves else ""
    tables = {field.name: table}
    return Addition("kind", field.name, column.header, examples, tables=tables, place=place)
