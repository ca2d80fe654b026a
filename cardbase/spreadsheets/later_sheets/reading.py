"""Reads a later import's files into the tables that the game's first import would have had."""

from collections.abc import Sequence
from functools import partial

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.card_rows.added_headers import skip_added_header, with_own_headers
from cardbase.spreadsheets.card_rows.card_tables import chosen_tables
from cardbase.spreadsheets.card_rows.columns import ColumnMatcher
from cardbase.spreadsheets.card_rows.lists import has_known_lists, take_as_lists
from cardbase.spreadsheets.card_rows.overflow import rejoin_cells
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.proposals.sheets import header_score
from cardbase.spreadsheets.reading.sources import read_sheets
from cardbase.spreadsheets.reading.tables import Source, Table
from rules import CardPool, Problem


def read_for(
    pool: CardPool, sheets: Sequence[Source], options: ImportOptions, limits: SiteLimits
) -> tuple[list[Table], list[Problem]]:
    matcher = ColumnMatcher(pool.game, options)
    tables, errors = _read_alike(pool, matcher, sheets, options, limits)
    if (headed := with_own_headers(pool, sheets, tables)) != list(sheets):
        tables, errors = _read_alike(pool, matcher, headed, options, limits)
    for table in tables if pool.game.keep_cells else ():
        rejoin_cells(table, matcher.named)
    has_lists = partial(has_known_lists, known=options.lists)
    errors += take_as_lists(tables, has_lists, limits)
    for table in tables:
        skip_added_header(pool, matcher, table)
    return tables, errors


def _read_alike(
    pool: CardPool,
    matcher: ColumnMatcher,
    sheets: Sequence[Source],
    options: ImportOptions,
    limits: SiteLimits,
) -> tuple[list[Table], list[Problem]]:
    """Read as for a new game, if that finds the names: the same file must give the same tables."""
    if not pool.game.keep_cells:
        return read_sheets(sheets, matcher.score, limits)
    tables, errors = read_sheets(sheets, header_score, limits)

    def unnamed(found: list[Table]) -> int:
        return sum(not (t.aside or matcher.has_names(t)) for t in chosen_tables(found, options))

    def fit(found: list[Table]) -> int:
        return max((matcher.score(table.header) for table in found), default=0)

    notices = (each for table in chosen_tables(tables, options) for each in table.notices)
    in_doubt = any(each.code == "rows_above_header" for each in notices)
    has_lists = any(has_known_lists(table, options.lists) for table in tables)
    if has_lists or not (errors or in_doubt or unnamed(tables)):
        return tables, errors
    others, their_errors = read_sheets(sheets, matcher.score, limits)
    # Of two rows that look like headers, the one that names more of the game's fields is it.
    if errors or unnamed(others) < unnamed(tables) or fit(others) > fit(tables):
        return others, their_errors
    return tables, errors
