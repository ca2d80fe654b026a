"""The sums and notes that a designer keeps below the cards."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from cardbase.spreadsheets.card_rows.columns import Columns
from cardbase.spreadsheets.card_rows.headers import is_all_mark
from cardbase.spreadsheets.reading.grids import has_letters
from cardbase.spreadsheets.reading.tables import Table, lone_cell
from rules.folding import fold

# At least, without a full stop and with one. Fewer may be the name of a card to come.
_WORDS_OF_A_NOTE, _WORDS_OF_A_SENTENCE = 7, 4
_FEW_SENTENCES = 0.1  # Of a column, as a few long names are.


def sum_rows(table: Table) -> Iterator[tuple[int, str]]:
    """Give each row, with its label, that ends a block and has only figures beside `Total`."""
    below = 0  # The line of the nearest other row.
    for line, cells in reversed(table.rows):
        if line + 1 != below:
            words = _words(cells)
            if words and all(is_all_mark(cell, "sum_row") for cell in words):
                # Among cards that have only a name and figures, `Sum` or `Somme` may be a name.
                if "total" in fold(words[0]) or len(words) < len(_words(table.rows[0][1])):
                    yield line, words[0]
                continue
        below = line


def note_rows(table: Table, columns: Columns) -> list[tuple[int, str]]:
    """Give the sentences alone at the foot, past an empty row, where few cards have one."""
    foot = list(takewhile(lambda row: lone_cell(row[1]), reversed(table.rows)))[::-1]
    cards = table.rows[: len(table.rows) - len(foot)]
    if not foot or len(cards) <= len(foot):
        return []

    @cache
    def has_sentences(place: int) -> bool:
        column = [cells[place] for _, cells in cards if cells[place:] and cells[place]]
        return sum(map(is_sentence, column)) > _FEW_SENTENCES * len(column)

    return [
        (line, text)
        for count, (line, cells) in enumerate(foot, start=1)
        for place, text in enumerate(cells)
        if line > cards[-1][0] + count
        and is_sentence(text)
        and place != columns.places.get("text")
        and not has_sentences(place)
    ]


def _words(cells: list[str]) -> list[str]:
    return list(filter(has_letters, cells))


def is_sentence(text: str) -> bool:
    return text.count(" ") + 1 >= (_WORDS_OF_A_SENTENCE if text.endswith(".") else _WORDS_OF_A_NOTE)
