"""A name for every column."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, repeat

from cardbase.spreadsheets.reading.grids import (
    Records,
    numbered_apart,
)
from rules.folding import tidy

_MANY_ROWS = 3


def table_width(header: Sequence[str], rows: Records, *, separated: bool) -> int:
    """How many columns there are. In CSV, a few longer rows have a separator in a cell."""
    longer = [cells for cells in rows if len(cells) > len(header) and any(cells[len(header) :])]
    if separated:
        alike = max(Counter(map(len, longer)).values(), default=0)
        if alike < _MANY_ROWS or 2 * alike <= len(rows):
            return len(header)
    ends = (max(at for at, cell in enumerate(cells, start=1) if cell) for cells in longer)
    return max(ends, default=len(header))


def column_name(place: int) -> str:
    """What a column without a header is called. Places count from 0."""
    return f"Column {place + 1}"


def name_columns(header: Sequence[str], rows: Records) -> list[str]:
    """Number the columns that have cells and no header, and those whose header repeats."""
    names = [
        tidy(text) or (column_name(at) if any(cells[at] for cells in rows) else "")
        for at, text in enumerate(header)
    ]
    return numbered_apart(names)


def with_groups(header: Sequence[str], above: Sequence[str]) -> list[str]:
    """Tell repeated headers apart by the row above them, as `Needs` and `Gives` over two `Wood`."""
    counts = Counter(filter(None, header))
    cells = chain(above, repeat(""))
    groups: Iterator[str] = accumulate(cells, lambda last, cell: cell or last)
    named = [
        f"{group} {text}".strip() if counts[text] > 1 else text
        for text, group in zip(header, groups, strict=False)
    ]
    return named if len(set(named)) > len(set(header)) else list(header)
