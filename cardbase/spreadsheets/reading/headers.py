"""Which row of a grid is its header, and a name for every column."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, repeat, zip_longest

from cardbase.spreadsheets.reading.grids import (
    KNOWN_HEADER,
    ROWS_TO_FIND_HEADER,
    HeaderScore,
    Records,
    has_letters,
    is_address,
    is_known,
    is_picture,
    lone_cell,
    numbered_apart,
)
from rules.folding import fold, tidy

NUMBER = re.compile(r"[-+−]?[\d.,]*\d%?")
_DATA_TYPE = re.compile(
    r"(u?int(eger|\d+)?|long|float|double|number|str(ing)?|text|bool(ean)?|enum|json|list|array)"
    r"(\[\]|<.+>)?",
    re.IGNORECASE,
)
# Two words, or two ideographs or syllables. A card may well have `X` or `varies` for a figure.
_EXPLANATION = re.compile(r"[^\W\d]{2} [^\W\d]{2}|[\u3040-\u9fff\uac00-\ud7af]{2}")
_SHORT_CODE = re.compile(r"[A-Z]{1,4}-?\d{1,4}")  # As `C1` or `BF-012`.
_FULL_STOP = re.compile(r".{6,}[.!?]['\"”’]?")  # Longer than `Desc.`
_COUNTED_THINGS = re.compile(r"\d[\d+-]* ?[^\W\d]{3,}")  # As `2 players` or `5+ Spieler`.
_FEWEST_ALIKE = 3
_ROWS_TO_COMPARE = 200
_SENTENCE_WORDS = 6
_MANY_ROWS = 3


def find_header(rows: Records, score: HeaderScore) -> int:
    """The place of the row that is most like a header."""
    best = max(range(min(len(rows), ROWS_TO_FIND_HEADER)), key=lambda at: score(rows[at]))
    # A header that left some columns blank has fewer words than the card below it.
    above = list(filter(None, rows[best - 1])) if best else []
    follows_words = len(above) > 1 and all(map(has_letters, above))
    if follows_words and _is_a_card(rows[best]) and score(rows[best]) < KNOWN_HEADER:
        return best - 1
    return best


def _is_a_card(cells: Sequence[str]) -> bool:
    return any(map(NUMBER.fullmatch, cells)) and any(map(_FULL_STOP.fullmatch, cells))


def below_titles(rows: Records) -> int:
    """The place of the first row that is more than a title."""
    first = enumerate(rows[:ROWS_TO_FIND_HEADER])
    return next((at for at, cells in first if not lone_cell(cells)), 0)


def lacks_header(rows: Records, score: HeaderScore) -> bool:
    """Whether no row names a known column, and the first is like those below it."""
    if score(rows[find_header(rows, score)]) >= KNOWN_HEADER:
        return False
    start = below_titles(rows)
    first = rows[start]
    others = rows[start + 1 : start + _ROWS_TO_COMPARE]
    below = [cells for cells in others if cells != first and not nearly_repeats(first, cells)]
    counted = list(filter(_COUNTED_THINGS.match, first))  # One alone may be a card's `3 gold`.
    votes = Counter(
        _is_like(cell, [cells[at] for cells in below if cells[at:] and cells[at]])
        for at, cell in enumerate(first)
        if cell and not (counted[1:] and cell in counted)
    )
    return votes[True] > 2 * votes[False]


def _is_like(cell: str, below: list[str]) -> bool | None:
    """Whether a cell is like those below it, or None if they do not tell."""
    if not below:
        return None
    if cell in below:
        return True
    if 2 * sum(bool(NUMBER.fullmatch(each)) for each in below) > len(below):
        return any(map(str.isdigit, cell[:2]))
    for has_shape in _SHORT_CODE.fullmatch, _FULL_STOP.fullmatch, is_picture, is_address:
        if has_shape(cell) and 2 * len([*filter(has_shape, below)]) > len(below):
            return True
    if len(cell.split()) >= _SENTENCE_WORDS or (" " in cell and cell.endswith(".")):
        return True if any(len(each.split()) > 2 for each in below) else None
    return None


def nearly_repeats(header: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether a row is the header again, but for columns that only one of the two has named."""
    alike = 0
    for above, cell in zip(header, cells, strict=False):
        if above and cell:
            if fold(above) != fold(cell):
                return False
            alike += 1
    return alike >= _FEWEST_ALIKE and 2 * alike > sum(map(bool, header))


def rows_of_header(header: Sequence[str], below: Records, score: HeaderScore) -> int:
    """Count the rows just below a header that say more of its columns."""
    for at, cells in enumerate(below[:-1]):
        others = below[at + 1 : at + _ROWS_TO_COMPARE]
        cards = (each for each in others if not _continues_header(header, each, score))
        if not (_continues_header(header, cells, score) or _explains_columns(cells, cards)):
            return at
    return max(len(below) - 1, 0)


def _continues_header(header: Sequence[str], cells: Sequence[str], score: HeaderScore) -> bool:
    """Whether a row gives the columns' data types, or their headers in another script."""
    pairs = [(above, cell) for above, cell in zip(header, cells, strict=False) if cell]
    if len(pairs) < _FEWEST_ALIKE or any(NUMBER.fullmatch(cell) for _, cell in pairs):
        return False
    if sum(bool(_DATA_TYPE.fullmatch(cell)) for _, cell in pairs) >= 0.8 * len(pairs):
        return True
    # Within one script, a card's own words might be those of headers.
    translated = (c for above, c in pairs if above.isascii() != c.isascii() and is_known(c, score))
    return len(list(translated)) >= _FEWEST_ALIKE


def _explains_columns(cells: Sequence[str], below: Iterable[Sequence[str]]) -> bool:
    """Whether a row has no figure, and words of its own over several columns of nothing else."""
    if any(map(NUMBER.fullmatch, cells)):
        return False
    columns = zip_longest(*below, fillvalue="")
    over_figures = {
        cell
        for cell, column in zip(cells, columns, strict=False)
        if len(filled := [*filter(None, column)]) >= _FEWEST_ALIKE
        and all(map(NUMBER.fullmatch, filled))
    }
    return sum(bool(_EXPLANATION.search(cell)) for cell in over_figures) >= _FEWEST_ALIKE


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
