"""A file as tables of text. Every file format ends here, so the later steps know of none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from cardbase.core.files.decoding import decode
from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading import delimited
from cardbase.spreadsheets.reading.file_forms import CardFile, check_bytes, read_file
from cardbase.spreadsheets.reading.file_forms import Source as Source
from cardbase.spreadsheets.reading.grids import (
    ROWS_TO_FIND_HEADER,
    Budget,
    Grid,
    Rows,
    check_row,
)
from cardbase.spreadsheets.reading.grids import HeaderScore as HeaderScore
from cardbase.spreadsheets.reading.grids import lone_cell as lone_cell
from cardbase.spreadsheets.reading.headers.finding import lacks_header, nearly_repeats
from cardbase.spreadsheets.reading.headers.naming import name_columns, table_width, with_groups
from cardbase.spreadsheets.reading.headers.parts import Parts, around_header, without_header
from cardbase.spreadsheets.reading.headers.sideways import set_upright
from cardbase.spreadsheets.reading.nested.documents import read_objects
from cardbase.spreadsheets.reading.runaway_rows import cut_runaway_rows
from cardbase.spreadsheets.reading.unquoted import rejoined_rows
from rules import InputError, Problem
from rules.folding import fold

_MOST_TITLES = 3  # More lone cells above a header may be cards.
_RESHAPINGS = ("sheet_turned", "header_rows_joined", "rows_of_header")
# What a spreadsheet shows, and saves in CSV, where a formula has failed.
_FORMULA_ERRORS = frozenset(
    (
        *("#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!"),
        *("#CALC!", "#¡REF!", "#¿NOMBRE?", "#¡VALOR!", "#¡DIV/0!", "#N/D", "#NOME?", "#VALOR!"),
        *("#NOM?", "#VALEUR!", "#BEZUG!", "#WERT!", "#NV", "#RIF!", "#VALORE!"),
        *(f"Err:{number}" for number in range(501, 541)),
    )
)


@dataclass
class Table:
    file: str  # With the tab's name, where a workbook has several.
    header: list[str]
    header_line: int
    # Each row has its number as a spreadsheet shows it, and at least a cell for each header.
    rows: Rows = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    tab: str | None = None
    # By row number, the lone cells above the header and above its repeats.
    titles: dict[int, str] = field(default_factory=dict)
    keyed: bool = False  # From JSON, where no row is a heading.
    edition: str = ""  # The name that a file's wrapper gives to its set.
    guessed_header: bool = False  # Whether it had no header, so that its columns are numbered.
    cell_errors: list[Problem] = field(default_factory=list)  # Such as `#REF!`, by row and column.
    found: bool = False  # Whether its file came with a folder or a zip.
    aside: bool = False  # Whether it shared a tab with a main table that has other columns.
    is_part: bool = False  # Whether we numbered it, as one of several in a tab or a file.
    turned_from: int = 0  # The line of its first header, if its rows were the sheet's columns.
    # The notices of the guesses that a plain reading would not make.
    reshapings: list[Problem] = field(default_factory=list)
    # By row number, the cells of a row that is too long only for want of quotes.
    rejoined: dict[int, list[str]] = field(default_factory=dict)
    lists: list[str] = field(default_factory=list)  # Its headers, if each cell became a row.
    row_files: dict[int, str] = field(default_factory=dict)  # Where each row was a file.

    def overflow(self, cells: Sequence[str]) -> Problem | None:
        """Cells past the last header mean that a separator has shifted the row."""
        extra = next(filter(None, cells[len(self.header) :]), None)
        return Problem("too_many_cells", {"name": extra[:60]}) if extra else None


def table_name(table: Table) -> str:
    """Name a table as a later version of its file will: by its tab, or else by its file."""
    return table.tab if table.tab and workbook_of(table) else PurePath(table.file).name


def table_title(table: Table) -> str:
    """Give the name of its tab, or that of its file without the ending."""
    name = table_name(table)
    return PurePath(name).stem if name == PurePath(table.file).name else name


def workbook_of(table: Table) -> str:
    """Give the file that holds this table among others, if one does."""
    book = table.file.removesuffix(f" [{table.tab}]")
    return "" if book == table.file else book


def read_tables(source: Source, score: HeaderScore, limits: SiteLimits) -> list[Table]:
    """A table for each tab that holds anything. The form is told from the content."""
    budget = Budget(limits)
    try:
        read = read_file(source, score, budget)
        if isinstance(read, CardFile):
            grid = read_objects([read.card], score, budget)
            grid.notices += read.notices
            return make_tables(source, [grid], score, budget)
        return make_tables(source, read, score, budget)
    except InputError as error:
        raise error.at(file=source.name) from None


def read_table(source: Source, score: HeaderScore, limits: SiteLimits) -> Table:
    """A file that is known to be CSV with a header, with its cells still escaped."""
    try:
        check_bytes(source, limits)
        text, notices = decode(source.data, source.encoding)
        grid = delimited.read_delimited(text, delimited.find_separator(text, score)[0], limits)
        grid.notices += notices
        (table,) = make_tables(Source(source.name, b"", header=True), [grid], score, Budget(limits))
    except InputError as error:
        raise error.at(file=source.name) from None
    return table


def make_tables(
    source: Source, grids: list[Grid], score: HeaderScore, budget: Budget
) -> list[Table]:
    filled = [grid for grid in grids if any(map(any, grid.records))]
    if not filled:
        raise InputError(Problem("empty_sheet"))
    tables = []
    for grid in filled:
        file = f"{source.name} [{grid.tab}]" if filled[1:] and grid.tab else source.name
        if source.header is None and not source.plain:
            grid = set_upright(grid, score, budget.limits, alone=not (filled[1:] or source.found))
        tables.append(_tabulate(file, grid, source, score, budget))
        tables[-1].found = source.found
    tables[0].notices += [each.at(file=source.name) for grid in grids for each in grid.notices]
    return tables


def _tabulate(file: str, grid: Grid, source: Source, score: HeaderScore, budget: Budget) -> Table:
    """Find the header below any title, and leave out empty rows and repeats of the header."""
    filled = _filled_rows(grid, budget)
    cut = [] if grid.keyed else [each.at(file=file) for each in cut_runaway_rows(filled)]
    if (has_header := source.header) is None:
        has_header = (
            grid.keyed or source.plain or not lacks_header([cells for _, cells in filled], score)
        )
    table = Table(file, [], 1, notices=cut, tab=grid.tab, keyed=grid.keyed, edition=grid.edition)
    table.aside, table.is_part, table.turned_from = grid.aside, grid.is_part, grid.turned_from
    table.notices += [Problem("sheet_turned", file=file)] if grid.turned_from else []
    table.guessed_header = not (has_header or grid.keyed)
    if grid.keyed:
        parts = Parts([], 1, filled[0][1], filled[1:], [])
    elif has_header:
        parts = around_header(filled, score, plain=source.plain)
    else:
        parts = without_header(filled)
    above, table.header_line, header, rows, notices = parts
    table.notices += [each.at(file=file) for each in notices]
    table.reshapings = [each for each in table.notices if each.code in _RESHAPINGS]
    separated = grid.separated and not table.guessed_header
    width = table_width(header, [cells for _, cells in rows], separated=separated)
    budget.spend("tables", cells=width * len(filled))
    table.header = header + [""] * (width - len(header))
    table.titles = {line: text for line, cells in above if (text := lone_cell(cells))}
    unremarked = table.titles if len(table.titles) <= _MOST_TITLES else {}
    if skipped := [line for line, _ in above if line not in unremarked]:
        table.notices.append(Problem("rows_above_header", {"rows": skipped}, file=file))
    _add_rows(table, rows)
    if separated:
        table.rejoined = dict(rejoined_rows(*grid.typed, table.rows, len(header)))
        for line, cells in table.rejoined.items():
            check_row(cells, 0, line, budget.limits)
    if above and not table.guessed_header:
        table.header = with_groups(table.header, above[-1][1])
    table.header = name_columns(table.header, [cells for _, cells in table.rows])
    if not grid.keyed:
        table.cell_errors = list(_cell_errors(table, grid))
        table.notices += _hidden(table, grid)
    return table


def _filled_rows(grid: Grid, budget: Budget) -> Rows:
    numbered = enumerate(grid.records, start=grid.first_line)
    filled = [(line, cells) for line, cells in numbered if any(cells) or line == 0]
    for line, cells in filled:
        check_row(cells, 0, line, budget.limits)
    characters = sum(sum(map(len, cells)) for _, cells in filled)
    budget.spend("tables", rows=len(filled) - 1, characters=characters)
    return filled


def _add_rows(table: Table, rows: Rows) -> None:
    width = len(table.header)
    names = [fold(text) for text in table.header]
    known, first = set(names) - {""}, next((at for at, name in enumerate(names) if name), 0)
    order: list[int] = []  # Where each column is, below a header that has them in another order.
    for line, cells in rows:
        cells += [""] * (width - len(cells))
        may_repeat = not table.keyed and fold(cells[first]) in known
        if not may_repeat or not (
            set(map(fold, cells)) - {""} == known or nearly_repeats(table.header, cells)
        ):
            table.rows.append(
                (line, [cells[at] for at in order] + cells[width:] if order else cells)
            )
            continue
        repeat = [fold(cell) for cell in cells[:width]]
        moved = repeat != names and sorted(repeat) == sorted(names)
        places: dict[str, list[int]] = {}
        for at, name in reversed(list(enumerate(repeat))):
            places.setdefault(name, []).append(at)
        order = [places[name].pop() for name in names] if moved else []
        titled = table.titles and table.rows and len(known) > 1
        if titled and (title := lone_cell(table.rows[-1][1])):
            table.titles[table.rows.pop()[0]] = title


def _cell_errors(table: Table, grid: Grid) -> Iterator[Problem]:
    errors = {
        (line, at): Problem("cell_error", {"name": cell})
        for line, cells in table.rows
        if not _FORMULA_ERRORS.isdisjoint(cells)
        for at, cell in enumerate(cells)
        if cell in _FORMULA_ERRORS
    }
    above = {line for line, _ in table.rows[:ROWS_TO_FIND_HEADER] if line < table.header_line}
    for (line, at), problem in sorted((grid.errors | errors).items()):
        is_read = line >= table.header_line or line in above
        if is_read and at < len(table.header) and table.header[at]:
            yield problem.at(file=table.file, line=line, column=table.header[at])


def _hidden(table: Table, grid: Grid) -> Iterator[Problem]:
    if lines := [line for line, _ in table.rows if line in grid.hidden_lines]:
        yield Problem("rows_hidden", {"rows": lines}, file=table.file)
    if names := [name for at, name in enumerate(table.header) if name and at in grid.hidden_places]:
        yield Problem("columns_hidden", {"names": names}, file=table.file)
