"""Rows that go on in the next line, because a program wrote a cell's line break without quotes."""

from collections.abc import Sequence
from itertools import islice

from cardbase.spreadsheets.reading.grids import Records, has_letters

_Kinds = Sequence[bool | None]  # For each column, whether it holds words. None if it is empty.

_MOST_LINES = 20  # Of one cell.
_ROWS_TO_COMPARE = 200


def rejoin_broken_rows(records: Records) -> list[int]:
    """Join them in place, and give their lines. The lines that they take up are left empty.

    Where any other row is short, short rows are this file's habit, and none is joined.
    """
    width = len(next((cells for cells in records if cells[1:]), ()))
    short = [at for at, cells in enumerate(records) if 1 < len(cells) < width]
    pairs = list(zip(short[::2], short[1::2], strict=False))
    # The last row has lost its empty end.
    if not pairs or (len(short) % 2 and short[-1] != len(records) - 1):
        return []
    # The first whole row is the header, which has words over the figures too.
    whole = islice((cells for cells in records if len(cells) == width), 1, _ROWS_TO_COMPARE)
    kinds = list(map(_has_words, zip(*whole, strict=True)))
    if not all(_is_one_row(records[start : end + 1], kinds) for start, end in pairs):
        return []
    for start, end in pairs:
        first, *middle, last = records[start : end + 1]
        cell = "\n".join([first[-1], *map("".join, middle), last[0]]).strip()
        records[start] = [*first[:-1], cell, *last[1:]]
        records[start + 1 : end + 1] = [[] for _ in range(start, end)]
    return [start + 1 for start, _ in pairs]


def _has_words(column: Sequence[str]) -> bool | None:
    filled = list(filter(None, column))
    return 2 * sum(map(has_letters, filled)) > len(filled) if filled else None


def _is_one_row(lines: Records, kinds: _Kinds) -> bool:
    """Whether the last line has the cells that the first lacks, and could not start a row."""
    first, *middle, last = lines
    if len(lines) > _MOST_LINES or any(cells[1:] for cells in middle):
        return False
    completes = len(first) + len(last) - 1 == len(kinds) and kinds[len(first) - 1]
    return bool(completes) and _fit([*first, *last[1:]], kinds) and not _fit(last, kinds)


def _fit(cells: Sequence[str], kinds: _Kinds) -> bool:
    pairs = zip(cells, kinds, strict=False)
    return all(has_words in (None, has_letters(cell)) for cell, has_words in pairs if cell)
