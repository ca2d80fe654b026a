"""A header of two rows, in which a merged cell such as `Cost` stands over `Gold` and `Wood`."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from cardbase.spreadsheets.reading.grids import HeaderScore, Records, has_letters, has_names

_LONGEST_LABEL = 30
_ROWS_TO_COMPARE = 200


class _Column(NamedTuple):
    upper: str
    lower: str  # Blank where one cell is merged down both rows.
    cells: Sequence[str]


def join_header(rows: Records, at: int, score: HeaderScore) -> list[str] | None:
    """Give the header that this row and the next make together, if they do."""
    both = rows[at : at + 2]
    cards = [cells for cells in rows[at + 2 : at + _ROWS_TO_COMPARE] if cells not in both]
    if at < 0 or not cards:
        return None
    columns = [
        _Column(upper, "" if lower == upper else lower, cells)
        for upper, lower, *cells in zip_longest(*both, *cards, fillvalue="")
    ]
    runs = _runs(columns)
    groups = [run for run in runs if run[0].upper and run[0].lower]
    singles = [c.upper for c in columns if has_letters(c.upper) and not c.lower and any(c.cells)]
    if not (singles and any(run[1:] for run in groups) and all(map(_is_a_group, groups))):
        return None
    # Unless the names stand alone, the upper row may be a title, and the lower one a card.
    is_doubtful = has_names([c.lower for c in columns], score) or not all(run[1:] for run in groups)
    if is_doubtful and not has_names(singles, score):
        return None
    return [f"{run[0].upper} {each.lower}".strip() for run in runs for each in run]


def _runs(columns: list[_Column]) -> list[list[_Column]]:
    """Put each column with those to its left that have the same cell above them."""
    runs: list[list[_Column]] = []
    for column in columns:
        if runs and runs[-1][0].upper and runs[-1][0].lower and column.lower and not column.upper:
            runs[-1].append(column)
        else:
            runs.append([column])
    return runs


def _is_a_group(run: list[_Column]) -> bool:
    """Whether the lower cells are labels, or count up as under `Level`, and are no card's."""
    labels = [column.lower for column in run]
    counts_up = any(labels == [str(n + at) for at in range(len(run))] for n in range(3))
    are_labels = (counts_up and len(run) > 1) or all(map(_is_a_label, run))
    return has_letters(run[0].upper) and are_labels


def _is_a_label(column: _Column) -> bool:
    text = column.lower
    is_sentence = len(text) > _LONGEST_LABEL or (" " in text and text.endswith("."))
    return has_letters(text) and not is_sentence and text not in column.cells
