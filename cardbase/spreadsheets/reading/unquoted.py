"""CSV that was typed by hand, with commas in cells that nobody put in quotes."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress

from cardbase.spreadsheets.reading.grids import has_letters, trimmed

_OPENING, _CLOSING = "([{（", ")]}）"
_FEW_SPACED = 0.2  # Of the rows that fit. More show a typist who puts spaces between cells too.


def rejoined_rows(
    text: str, separator: str, rows: Iterable[tuple[int, list[str]]], width: int
) -> Iterator[tuple[int, list[str]]]:
    """Give each row that is too long, and has `width` cells once its sentences are whole again."""
    if separator not in (",", ";"):
        return
    longer = [(line, tuple(trimmed(cells))) for line, cells in rows if any(cells[width:])]
    if not longer:
        return
    # The rows have lost the spaces that tell a comma in a sentence from one between cells.
    typed, spaced = {}, []
    for pieces in _lines(text, separator, width):
        if pieces[width:]:
            typed[tuple(trimmed(map(str.strip, pieces)))] = pieces
        elif len(pieces) == width:
            spaced.append(any(map(_is_spaced, pieces)))
    del spaced[:1]  # The header may be typed in another way than the rows.
    if sum(spaced) > _FEW_SPACED * len(spaced):
        return
    for line, cells in longer:
        joined = _joined(typed.get(cells, []), separator)
        if len(joined) >= width >= len(trimmed(joined)):
            yield line, joined[:width]


def _lines(text: str, separator: str, width: int) -> Iterator[list[str]]:
    for line in text.split("\n"):
        if line.count(separator) >= width - 1:
            with suppress(csv.Error):
                yield next(csv.reader([line], delimiter=separator, strict=True))


def _is_spaced(piece: str) -> bool:
    return piece.startswith(" ") and not piece.isspace()


def _joined(pieces: list[str], separator: str) -> list[str]:
    """A cell goes on where a space follows the separator, or a bracket is still open."""
    cells: list[list[str]] = []
    depth, has_words = 0, False
    for piece in pieces:
        if not (depth > 0 or (has_words and _is_spaced(piece))):
            cells.append([])
            depth, has_words = 0, False
        cells[-1].append(piece)
        depth += sum(map(piece.count, _OPENING)) - sum(map(piece.count, _CLOSING))
        has_words = has_words or has_letters(piece)
    return [] if depth > 0 else [separator.join(cell).strip() for cell in cells]
