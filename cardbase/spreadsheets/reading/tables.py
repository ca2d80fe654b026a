"""A file as tables of text. Every file format ends here, so the later steps know of none."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardbase.core.files.decoding import decode
from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading import delimited, objects, pasted
from cardbase.spreadsheets.reading.grids import (
    ROWS_TO_FIND_HEADER,
    Grid,
    check_area,
    check_marks,
    check_row,
)
from cardbase.spreadsheets.reading.grids import HeaderScore as HeaderScore
from cardbase.spreadsheets.writing.escaping import unescape_cell
from rules import InputError, Problem
from rules.folding import fold, tidy

_ZIP_MARK = b"PK\x03\x04"
_OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Source:
    """A file that somebody gave us."""

    name: str
    data: bytes
    encoding: str | None = None
    tab: str | None = None  # Of a workbook. None is all of them.


@dataclass
class Table:
    file: str  # With the tab's name, where a workbook has several.
    header: list[str]
    header_line: int
    # Each row has its number as a spreadsheet shows it, and at least a cell for each header.
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    tab: str | None = None
    # By row number, the lone cells above the header and above its repeats.
    titles: dict[int, str] = field(default_factory=dict)
    keyed: bool = False  # From JSON, where no row is a heading.
    edition: str = ""  # The name that a file's wrapper gives to its set.
    guessed_header: bool = False  # Whether it had no header, so that its columns are numbered.
    cell_errors: list[Problem] = field(default_factory=list)  # Such as `#REF!`, by row and column.

    def overflow(self, cells: Sequence[str]) -> Problem | None:
        """Cells past the last header mean that a separator has shifted the row."""
        extra = next(filter(None, cells[len(self.header) :]), None)
        return Problem("too_many_cells", {"name": extra[:60]}) if extra else None


def read_tables(source: Source, score: HeaderScore, limits: SiteLimits) -> list[Table]:
    """A table for each tab that holds anything. The form is told from the content."""
    try:
        grids = _read_grids(source, score, limits)
        filled = [grid for grid in grids if any(map(any, grid.records))]
        if not filled:
            raise InputError(Problem("empty_sheet"))
        _check_sizes(filled, limits)
        names = [f"{source.name} [{g.tab}]" if filled[1:] else source.name for g in filled]
        tables = [_tabulate(n, g, score, limits) for n, g in zip(names, filled, strict=True)]
    except InputError as error:
        raise error.at(file=source.name) from None
    tables[0].notices += [each.at(file=source.name) for grid in grids for each in grid.notices]
    return tables


def read_table(source: Source, score: HeaderScore, limits: SiteLimits) -> Table:
    """A file that is known to be CSV, with its cells still escaped."""
    try:
        _check_bytes(source, limits)
        text, notices = decode(source.data, source.encoding)
        records = delimited.read_delimited(text, delimited.find_separator(text, score)[0], limits)
        table = _tabulate(source.name, Grid(records), score, limits)
    except InputError as error:
        raise error.at(file=source.name) from None
    table.notices += [notice.at(file=source.name) for notice in notices]
    return table


def lone_cell(cells: Sequence[str]) -> str | None:
    """The row's text, if only one cell holds any."""
    return max(cells) if cells.count("") == len(cells) - 1 else None


def _check_bytes(source: Source, limits: SiteLimits) -> None:
    if len(source.data) > limits.sheet_bytes:
        raise InputError(Problem("file_too_large", {"limit": limits.sheet_bytes}))


def _check_sizes(grids: list[Grid], limits: SiteLimits) -> None:
    rows = -len(grids)  # Headers do not count.
    for grid in grids:
        for line, cells in enumerate(grid.records, start=0 if grid.keyed else 1):
            if cells:
                rows += any(cells)
                check_row(cells, rows, line, limits)


def _read_grids(source: Source, score: HeaderScore, limits: SiteLimits) -> list[Grid]:
    _check_bytes(source, limits)
    if source.data.startswith(_OLD_OFFICE_MARK):
        raise InputError(Problem("bad_workbook"))
    if source.data.startswith(_ZIP_MARK):
        from cardbase.spreadsheets.reading.workbooks import read_workbook

        return read_workbook(source.data, source.tab, limits)
    text, notices = decode(source.data, source.encoding)
    grid = _read_text(text, score, limits)
    grid.notices += notices
    return [grid]


def _read_text(text: str, score: HeaderScore, limits: SiteLimits) -> Grid:
    text = pasted.without_fence(text)
    if objects.is_json(text):
        return objects.read_json(text, score, limits)
    separator, header = delimited.find_separator(text, score)
    if (piped := pasted.markdown_header(text)) and (
        separator == "|" or score(piped) >= score(header)
    ):
        return Grid(pasted.read_markdown(text, limits))
    stacked = pasted.stacked_header(text, score) if lone_cell(header) else []
    if stacked and score(stacked) >= score(header):
        check_marks(text, "\n", limits)
        return Grid(pasted.read_stacked(text, stacked))
    records = delimited.read_delimited(text, separator, limits)
    return Grid([cells and [unescape_cell(cell) for cell in cells] for cells in records])


def _tabulate(file: str, grid: Grid, score: HeaderScore, limits: SiteLimits) -> Table:
    """Find the header below any title, and leave out empty rows and repeats of the header."""
    numbered = enumerate(grid.records, start=0 if grid.keyed else 1)
    filled = [(line, cells) for line, cells in numbered if any(cells)]
    if not filled:
        raise InputError(Problem("empty_sheet"))
    candidates = range(1 if grid.keyed else min(len(filled), ROWS_TO_FIND_HEADER))
    start = max(candidates, key=lambda place: score(filled[place][1]))
    line, header = filled[start]
    check_area(len(header) * len(filled), limits)
    table = Table(file, [tidy(cell) for cell in header], line or 1, tab=grid.tab, keyed=grid.keyed)
    table.titles = {line: text for line, cells in filled[:start] if (text := lone_cell(cells))}
    _add_rows(table, filled[start + 1 :])
    return table


def _add_rows(table: Table, rows: list[tuple[int, list[str]]]) -> None:
    width = len(table.header)
    names = [fold(text) for text in table.header]
    known, first = set(names) - {""}, next((at for at, name in enumerate(names) if name), 0)
    order: list[int] = []  # Where each column is, below a header that has them in another order.
    for line, cells in rows:
        cells += [""] * (width - len(cells))
        if table.keyed or fold(cells[first]) not in known or set(map(fold, cells)) - {""} != known:
            table.rows.append((line, [cells[at] for at in order] if order else cells))
            continue
        repeat = [fold(cell) for cell in cells[:width]]
        moved = repeat != names and sorted(repeat) == sorted(names)
        places = {name: at for at, name in reversed(list(enumerate(repeat)))}
        order = [places[name] for name in names] if moved else []
        titled = table.titles and table.rows and len(known) > 1
        if titled and (title := lone_cell(table.rows[-1][1])):
            table.titles[table.rows.pop()[0]] = title
