"""The tables of an import that hold cards, each with its columns matched to fields."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from cardbase.spreadsheets.planning.columns import ColumnMatcher, Columns
from cardbase.spreadsheets.planning.options import ImportOptions
from cardbase.spreadsheets.planning.plans import Plan
from cardbase.spreadsheets.planning.rows import name_from
from cardbase.spreadsheets.reading.tables import Table, table_name, table_title, workbook_of
from rules import Card, CardPool, InputError, Problem
from rules.folding import fold, tidy

NEARLY_ALL = 0.8  # Of an edition's cards.
_LONGEST_EDITION = 200
_MOST_EXTRA_CELLS = 5


@dataclass
class CardTable:
    table: Table
    columns: Columns
    edition: str = ""  # For all of its rows, where no column gives one.


def edition_name(table: Table) -> str:
    return tidy(table.edition or table_title(table))[:_LONGEST_EDITION]


def card_names(table: Table, columns: Columns) -> list[str]:
    """Give each row's name as far as one cell tells it, which may be that of its text."""
    place = columns.places["name"]
    cells = [cells[place] for _, cells in table.rows]
    return list(map(name_from, cells)) if columns.places.get("text") == place else cells


def chosen_tables(tables: Sequence[Table], options: ImportOptions) -> Sequence[Table]:
    skipped = set(map(fold, options.skipped_tables))
    # Whoever gives only such a table has changed their mind about it.
    return [each for each in tables if fold(table_name(each)) not in skipped] or tables


def keep_overflow(table: Table) -> None:
    """Give columns to the cells past the last header, and say which rows have them."""
    width = len(table.header)
    longer = [(line, cells) for line, cells in table.rows if cells[width:] and any(cells[width:])]
    ends = (at for _, cells in longer for at, cell in enumerate(cells, start=1) if cell)
    if not width < (end := max(ends, default=0)) <= width + _MOST_EXTRA_CELLS:
        return
    for line, cells in longer:
        values = {"name": next(filter(None, cells[width:]))[:60]}
        table.notices.append(Problem("extra_cells_kept", values, file=table.file, line=line))
    table.header += [f"Column {number}" for number in range(width + 1, end + 1)]
    for _, cells in table.rows:
        cells += [""] * (end - len(cells))


def card_tables(
    pool: CardPool,
    tables: Iterable[Table],
    matcher: ColumnMatcher,
    options: ImportOptions,
    plan: Plan,
) -> list[CardTable]:
    tables = chosen_tables(list(tables), options)
    cardless = {
        table.file
        for table in tables
        if not matcher.has_names(table) or (table.aside and not pool.game.keep_cells)
    }
    with_cards = {_group(table) for table in tables if table.file not in cardless} - {""}
    editions = {fold(edition_name(table)) for table in tables}
    found = []
    for table in tables:
        if pool.game.keep_cells and matcher.named(f"Column {len(table.header) + 1}"):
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
        edition = _edition(pool, table, columns, editions) if by_file else ""
        found.append(CardTable(table, columns, edition))
    if headers := {fold(header) for each in plan.headers.values() for header in each}:
        unmet = (header for header in options.columns if fold(header) not in headers)
        plan.errors += [Problem("no_such_column", {"name": header}) for header in unmet]
    return found


def _group(table: Table) -> str:
    """Name the workbook or folder that a table came in. There, one without cards is no error."""
    return "/" if table.found else workbook_of(table)


def _columns(table: Table, matcher: ColumnMatcher, options: ImportOptions, plan: Plan) -> Columns:
    columns = matcher.match(table)
    if options.ignore_ids:
        columns.places.pop("id", None)
    plan.notices += columns.notices
    plan.columns[table.file] = {name: table.header[at] for name, at in columns.places.items()}
    return columns


def _edition(pool: CardPool, table: Table, columns: Columns, others: Container[str]) -> str:
    """A file that mostly holds the cards of one edition is that edition under a new file name.

    One that has taken in several editions says nothing of them, so that its cards keep theirs.
    `others` holds the editions that are named by the import's tables, folded.
    """
    name = edition_name(table)
    if table.edition or not pool.cards or pool.game.terms["edition"].find(name):
        return name
    named = [pool.names.find(each) for each in set(card_names(table, columns))]

    def editions(cards: Iterable[Card]) -> list[str]:
        return [e for card in cards for e in card.terms("edition") if fold(e) not in others]

    held = Counter(editions(chain.from_iterable(named)))
    sizes = Counter(editions(card for card in pool.cards if not card.retired))
    whole = [sizes[edition] for edition, n in held.items() if n >= NEARLY_ALL * sizes[edition]]
    if whole[1:] and NEARLY_ALL * sum(whole) <= len(table.rows) and 2 * sum(whole) > len(named):
        return ""
    counts = Counter(edition for cards in named for edition in set(editions(cards)))
    return next((known for known, n in counts.most_common(1) if 2 * n > len(named)), name)
