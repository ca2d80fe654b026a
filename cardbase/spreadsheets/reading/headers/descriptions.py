"""The rows below a header that describe its columns, and are no cards."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from cardbase.spreadsheets.reading.grids import (
    NUMBER,
    HeaderScore,
    Records,
    is_known,
)

_DATA_TYPE = re.compile(
    r"(u?int(eger|\d+)?|long|float|double|number|str(ing)?|text|bool(ean)?|enum|json|list|array)"
    r"(\[\]|<.+>)?",
    re.IGNORECASE,
)
# Two words, or two ideographs or syllables. A card may well have `X` or `varies` for a figure.
_EXPLANATION = re.compile(r"[^\W\d]{2} [^\W\d]{2}|[\u3040-\u9fff\uac00-\ud7af]{2}")
_FEWEST_ALIKE = 3
_ROWS_TO_COMPARE = 200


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
