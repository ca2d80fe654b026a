"""A header on a sheet of a game that was made without one: an export's, or one added since."""

from collections.abc import Sequence
from dataclasses import replace

from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.card_rows.headers import means_name
from cardbase.spreadsheets.reading.tables import Source, Table, workbook_of
from rules import CardPool, Kind, Problem

_FEWEST_NUMBERS = 2


def with_own_headers(
    pool: CardPool, sheets: Sequence[Source], tables: Sequence[Table]
) -> list[Source]:
    """Set the sheets whose first row says where the names are to be read by that header."""
    headed = {
        workbook_of(table) or table.file
        for table in tables
        if any(means_name(text) and not _is_a_card(pool, text) for text in _first_row(table))
    }
    return [replace(sheet, header=True) if sheet.name in headed else sheet for sheet in sheets]


def skip_added_header(pool: CardPool, matcher: ColumnMatcher, table: Table) -> None:
    """Leave out a first row with words in place of all figures. Columns go by their places."""
    pairs = zip(table.header, _first_row(table), strict=False)
    filled = [(field, text) for header, text in pairs for field in matcher.named(header) if text]
    if any(field.name == "name" and _is_a_card(pool, text) for field, text in filled):
        return
    figures = [field.read_number(text) for field, text in filled if field.kind is Kind.NUMBER]
    if len(figures) >= _FEWEST_NUMBERS and set(figures) == {None}:
        line, _ = table.rows.pop(0)
        table.notices.append(Problem("rows_of_header", {"rows": [line]}, file=table.file))


def _first_row(table: Table) -> list[str]:
    """Give its cells, if it was read as a card for want of a header."""
    return table.rows[0][1] if table.guessed_header and table.rows else []


def _is_a_card(pool: CardPool, name: str) -> bool:
    return bool(pool.names.find(name, loosely=False))
