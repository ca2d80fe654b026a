"""The tables of an import that hold cards, each with its columns matched to fields."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardbase.spreadsheets.card_rows.columns import ColumnMatcher, Columns
from cardbase.spreadsheets.card_rows.file_editions import FileEditions, edition_name
from cardbase.spreadsheets.card_rows.made_names import name_from
from cardbase.spreadsheets.card_rows.overflow import keep_overflow
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.reading.headers.naming import column_name
from cardbase.spreadsheets.reading.tables import Table, table_name, workbook_of
from rules import CardPool, InputError, Problem
from rules.folding import fold


@dataclass
class CardTable:
    table: Table
    columns: Columns
    edition: str = ""  # For all of its rows, where no column gives one.
    former_edition: str = ""  # The one that it is named after, where a column now gives them.


def card_names(table: Table, columns: Columns) -> list[str]:
    """Give each row's name as far as one cell tells it, which may be that of its text."""
    place = columns.places["name"]
    cells = [cells[place] for _, cells in table.rows]
    return list(map(name_from, cells)) if columns.places.get("text") == place else cells


def chosen_tables(tables: Sequence[Table], options: ImportOptions) -> Sequence[Table]:
    skipped = set(map(fold, options.skipped_tables))
    # Whoever gives only such a table has changed their mind about it.
    return [each for each in tables if fold(table_name(each)) not in skipped] or tables


def card_tables(
    pool: CardPool,
    tables: Iterable[Table],
    matcher: ColumnMatcher,
    options: ImportOptions,
    plan: Plan,
) -> list[CardTable]:
    given = list(tables)
    tables = chosen_tables(given, options)
    cardless = {
        table.file
        for table in tables
        if not matcher.has_names(table) or (table.aside and not pool.game.keep_cells)
    }
    with_cards = {_group(table) for table in tables if table.file not in cardless}
    editions = FileEditions(pool, tables)
    found = []
    for table in tables:
        if pool.game.keep_cells and matcher.named(column_name(len(table.header))):
            keep_overflow(table)
        plan.headers[table.file] = list(filter(None, table.header))
        plan.notices += table.notices
        if table.file in cardless and _group(table) in with_cards:
            plan.notices.append(Problem("tab_skipped", file=table.file))
            continue
        try:
            columns = _columns(table, matcher, options, plan)
        except InputError as error:
            plan.errors += error.problems
            continue
        by_file = options.file_editions and "edition" not in {*columns.places, *matcher.constants}
        edition = editions.of(table, card_names(table, columns)) if by_file else ""
        has_column = options.file_editions and "edition" in columns.places
        former = pool.game.terms["edition"].find(edition_name(table)) if has_column else None
        found.append(CardTable(table, columns, edition, former.name if former else ""))
    if headers := {fold(header) for table in given for header in table.header if header}:
        unmet = (header for header in options.columns if fold(header) not in headers)
        plan.errors += [Problem("no_such_column", {"name": header}) for header in unmet]
    return found


def _group(table: Table) -> str:
    """Name the file or folder that a table came in. Beside cards, one without any is no error."""
    return "/" if table.found else workbook_of(table) or table.file


def _columns(table: Table, matcher: ColumnMatcher, options: ImportOptions, plan: Plan) -> Columns:
    columns = matcher.match(table)
    if options.ignore_ids:
        columns.places.pop("id", None)
    plan.notices += columns.notices
    plan.columns[table.file] = {name: table.header[at] for name, at in columns.places.items()}
    return columns
