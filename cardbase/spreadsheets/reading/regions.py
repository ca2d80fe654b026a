"""Telling apart the tables that share a tab or a file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import compress, pairwise

from cardbase.spreadsheets.reading.grids import (
    KNOWN_HEADER,
    ROWS_TO_FIND_HEADER,
    Grid,
    HeaderScore,
    Records,
    has_letters,
    is_known,
    lone_cell,
)
from cardbase.spreadsheets.reading.headers.finding import find_header, nearly_repeats
from rules.folding import fold

_MOST_TABLES = 50  # A tab that would give more is no set of tables, and stays whole.
_LONGEST_HEADER = 30
OUT_OF_SIGHT = 10  # Empty columns, which are more than a spacer.
_SHORT = 0.6  # Of the main table's rows: a block with fewer may be a table of its own.


@dataclass
class _Region:
    rows: list[int]  # Those that hold anything.
    columns: range


def split_tables(grid: Grid, score: HeaderScore) -> list[Grid]:
    """Give the tab's main table, and then those beside it and below it."""
    splitter = _Splitter(grid.records, score)
    return _as_grids(grid, splitter, splitter.regions())


def split_text(grid: Grid, name: str, score: HeaderScore) -> list[Grid]:
    """Give the tables of a text file. Beside others, the main one still goes by the file's name."""
    splitter = _Splitter(grid.records, score)
    filled = [at for at, cells in enumerate(grid.records) if any(cells)]
    whole = _Region(filled, range(max(map(len, grid.records), default=0)))
    if _may_have_spacers([grid.records[at] for at in filled], len(whole.columns)):
        last = grid.records[filled[-1]]
        last += [""] * (len(whole.columns) - len(last))
        regions = splitter.regions()
        if any(each.columns != regions[0].columns for each in regions):
            main, *others = _as_grids(replace(grid, tab=name), splitter, regions)
            return [replace(main, tab=None), *others]
    return _as_grids(grid, splitter, splitter.under_headers(whole) if filled else [])


def _may_have_spacers(rows: Records, width: int) -> bool:
    """A tab is saved with rows of one length, of which the last has lost its empty end."""
    return len(rows) > 1 and not all(rows[0]) and all(len(cells) == width for cells in rows[:-1])


def _as_grids(grid: Grid, splitter: "_Splitter", regions: list[_Region]) -> list[Grid]:
    if not 1 < len(regions) <= _MOST_TABLES:
        return [grid]
    grids = [_cut(grid, region, number) for number, region in enumerate(regions, start=1)]
    main, *others = map(splitter.header_words, regions)
    for each, header in zip(grids[1:], others, strict=True):
        shared = len(main & header)
        each.aside = shared < 2 or 2 * shared < len(main)
    return grids


class _Splitter:
    def __init__(self, records: Records, score: HeaderScore) -> None:
        self._records, self._score = records, score
        self._is_known = cache(lambda text: is_known(text, score))

    def regions(self) -> list[_Region]:
        filled = [at for at, cells in enumerate(self._records) if any(cells)]
        if not filled:
            return []
        whole = _Region(filled, range(len(self._records[filled[0]])))
        blocks = self._side_by_side(whole)
        if len(blocks) > _MOST_TABLES:
            return [whole]
        main = max(blocks, key=self._merit)
        apart = [each for each in blocks if each is not main and self._is_apart(each, main)]
        # What lies beyond a table of its own is no part of the main one.
        start, stop = main.columns.start, main.columns.stop
        left = max((b.columns.stop for b in apart if b.columns.stop < start), default=0)
        right = min((b.columns.start for b in apart if b.columns.start > stop), default=None)
        main = self._region(filled, whole.columns[left:right])
        beside = [each for each in blocks if each.columns.start not in main.columns]
        if beside and self._merit(main)[0] < KNOWN_HEADER:
            # A tab of notes and sums, with no table that the others lie around.
            pieces = [piece for each in (main, *beside) for piece in self._pieces(each)]
            best = max(pieces, key=self._merit)
            return [best, *(each for each in pieces if each is not best)]
        return [*self.under_headers(main), *(p for each in beside for p in self._pieces(each))]

    def header_words(self, region: _Region) -> set[str]:
        return set(map(fold, self._header(region, self._header_row(region))))

    def _cells(self, region: _Region, rows: Iterable[int]) -> Records:
        return [self._records[row][region.columns.start : region.columns.stop] for row in rows]

    def _region(self, rows: Iterable[int], columns: range) -> _Region:
        start, stop = columns.start, columns.stop
        return _Region([row for row in rows if any(self._records[row][start:stop])], columns)

    def _header_row(self, region: _Region) -> int:
        return region.rows[
            find_header(self._cells(region, region.rows[:ROWS_TO_FIND_HEADER]), self._score)
        ]

    def _header(self, region: _Region, row: int) -> list[str]:
        return [cell for cell in self._cells(region, [row])[0] if cell]

    def _merit(self, region: _Region) -> tuple[int, int]:
        score = self._score(self._header(region, self._header_row(region)))
        return min(score, KNOWN_HEADER), len(region.rows) * len(region.columns)

    def _side_by_side(self, region: _Region) -> list[_Region]:
        used = map(any, zip(*self._cells(region, region.rows), strict=True))
        runs = _runs(list(compress(region.columns, used)))[: _MOST_TABLES + 1]
        return [self._region(region.rows, range(run[0], run[-1] + 1)) for run in runs]

    def _is_apart(self, block: _Region, main: _Region) -> bool:
        """Whether a block is a table of its own, and not more columns after a spacer."""
        if len(block.columns) < 2 or len(block.rows) < 2:
            return False
        row = self._header_row(main)
        header = {fold(cell): cell for cell in self._header(block, row)}
        main_header = self.header_words(main)
        repeated = main_header.intersection(header)
        if header and repeated == main_header:
            return True
        if self._is_a_tally(block, main):
            return True
        below = [each for each in block.rows if each > row]
        outside = _runs(sorted(set(below) - set(main.rows)))
        astray = sum(len(run) for run in outside if not self._is_a_subtotal(block, run))
        is_astray = astray > max(2, len(below) // 10)
        if not is_astray and not repeated and any(map(self._is_known, header.values())):
            return False
        gap = max(block.columns.start - main.columns.stop, main.columns.start - block.columns.stop)
        if gap >= OUT_OF_SIGHT and any(cell.isdigit() for cell in header.values()):
            return True
        # Columns that few cards fill have their cells far apart.
        is_compact = all(len(run) > 1 for run in _runs(block.rows))
        is_filled = not lone_cell(self._cells(block, block.rows[1:2])[0])
        return is_astray or (
            is_compact and is_filled and len(block.rows) <= _SHORT * len(main.rows)
        )

    def _is_a_subtotal(self, block: _Region, rows: list[int]) -> bool:
        return len(rows) == 1 and not any(map(has_letters, self._cells(block, rows)[0]))

    def _is_a_tally(self, block: _Region, main: _Region) -> bool:
        """Whether it counts the cards of each kind, as a few rows under `Type` and `Count` do."""
        if len(block.rows) > _SHORT * len(main.rows) or _runs(block.rows)[1:]:
            return False
        _, *rows = self._cells(block, block.rows)
        kinds = {fold(kind) for kind, *_ in rows}
        figures = (cell for _, *cells in rows for cell in cells)
        if not 1 < len(kinds) == len(rows) or any(map(has_letters, figures)):
            return False
        columns = zip(*self._cells(main, main.rows), strict=True)
        repeating = (found for cells in columns if 2 * len(found := set(cells)) <= len(cells))
        words = (set(map(fold, filter(has_letters, found))) for found in repeating)
        return any(2 * len(kinds & each) > len(kinds) for each in words)

    def under_headers(self, main: _Region) -> list[_Region]:
        """Split the table at another header, below an empty row or with the same first cell."""
        left, best = main.columns.start, self._header_row(main)
        corner = self._records[best][left] or None
        first = next(row for row in main.rows if row == best or self._records[row][left] == corner)
        (header,) = self._cells(main, [first])
        starts = [0]
        for at, (above, row) in enumerate(pairwise(main.rows), start=1):
            if above <= first or (row == above + 1 and self._records[row][left] != corner):
                continue
            has_title = len(self._header(main, row)) == 1
            rest = main.rows[at + has_title : at + has_title + 2]
            if len(rest) == 2 and self._is_new_header(below := self._cells(main, rest)[0], header):
                starts.append(at)
                header = below
        parts = [main.rows[start:stop] for start, stop in pairwise([*starts, len(main.rows)])]
        return [_Region(rows, main.columns) for rows in parts]

    def _is_new_header(self, row: Sequence[str], above: Sequence[str]) -> bool:
        cells = [cell for cell in row if cell]
        if any(len(cell) > _LONGEST_HEADER or cell[0].isdigit() for cell in cells):
            return False
        words, header = set(map(fold, cells)), {fold(cell) for cell in above if cell}
        # Columns that are added later often get their names in the top header alone.
        if words == header or (words < header and nearly_repeats(above, row)):
            return False
        begins_alike = len(cells) > 2 and list(map(fold, row[:2])) == list(map(fold, above[:2]))
        known = sum(fold(cell) in header or self._is_known(cell) for cell in cells)
        return known >= 2 and (2 * known > len(cells) or (begins_alike and all(row[:2])))

    def _pieces(self, region: _Region, depth: int = 0) -> Iterator[_Region]:
        """Cut at every empty row and column. One row alone goes with the rows below it."""
        bands: list[list[int]] = []
        for run in _runs(region.rows):
            if bands and len(bands[-1]) == 1:
                bands[-1] += run
            else:
                bands.append(run)
        if len(bands) > _MOST_TABLES or depth > 2:
            yield region
            return
        for rows in bands:
            blocks = self._side_by_side(band := _Region(rows, region.columns))
            if not 1 < len(blocks) <= _MOST_TABLES or any(len(b.columns) < 2 for b in blocks):
                yield band if blocks[1:] else blocks[0]
            else:
                yield from (p for block in blocks for p in self._pieces(block, depth + 1))


def _runs(numbers: list[int]) -> list[list[int]]:
    """Group the numbers that follow one another."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs


def _cut(grid: Grid, region: _Region, number: int) -> Grid:
    top, bottom, columns = region.rows[0], region.rows[-1], region.columns
    return Grid(
        [cells[columns.start : columns.stop] for cells in grid.records[top : bottom + 1]],
        str(number) if not grid.tab else grid.tab if number == 1 else f"{grid.tab}, {number}",
        list(grid.notices) if number == 1 else [],
        separated=grid.separated,
        typed=grid.typed,
        is_part=number > 1 or not grid.tab,
        first_line=top + 1,
        errors={
            (line, at - columns.start): problem
            for (line, at), problem in grid.errors.items()
            if top < line <= bottom + 1 and at in columns
        },
        hidden_lines=grid.hidden_lines,
        hidden_places={at - columns.start for at in grid.hidden_places},
    )
