"""A header on a sheet of a game that was made without one: an export's, or one added since."""

from collections.abc import Sequence
from dataclasses import replace

from cardbase.spreadsheets.planning.columns import ColumnMatcher
from cardbase.spreadsheets.planning.headers import means_name
from cardbase.spreadsheets.reading.tables import Source, Table
from rules import CardPool, Kind, Problem

_FEWEST_NUMBERS = 2


def with_own_headers(
    pool: CardPool, sheets: Sequence[Source], tables: Sequence[Table]
) -> list[Source]:
    """Set the sheets whose first row says where the names are to be read by that header."""
    headed = [table.file for table in tables if any(map(means_name, _first_row(pool, table)))]

    def is_headed(sheet: Source) -> bool:
        return any(file == sheet.name or file.startswith(f"{sheet.name} [") for file in headed)

    return [replace(sheet, header=True) if is_headed(sheet) else sheet for sheet in sheets]


def skip_added_header(pool: CardPool, matcher: ColumnMatcher, table: Table) -> None:
    """Leave out a first row with words in place of all figures. Columns go by their places."""
    if not _first_row(pool, table):
        return
    line, cells = table.rows[0]
    pairs = zip(table.header, cells, strict=False)
    filled = [(field, text) for header, text in pairs for field in matcher.named(header) if text]
    figures = [field.read_number(text) for field, text in filled if field.kind is Kind.NUMBER]
    if len(figures) >= _FEWEST_NUMBERS and set(figures) == {None}:
        del table.rows[0]
        table.notices.append(Problem("rows_of_header", {"rows": [line]}, file=table.file))


def _first_row(pool: CardPool, table: Table) -> list[str]:
    """Give the filled cells of the first row, if it was read as a card and names none."""
    cells = (
        [text for text in table.rows[0][1] if text] if table.guessed_header and table.rows else []
    )
    return [] if any(pool.names.find(text, loosely=False) for text in cells) else cells
