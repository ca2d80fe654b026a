"""Rows of one cell that are set off as headings, unlike a card that has only its name so far."""

import re

from cardbase.spreadsheets.card_rows.headers import has_mark, words_of
from cardbase.spreadsheets.reading.tables import Table, lone_cell

_MOST = 0.75
_ROWS_TO_A_HEADING = 3  # At least, on average.
_FEW_NAMES = 0.1
_COUNT = re.compile(r"\(\d+[^()]*\)$")


def heading_lines(table: Table, name_place: int) -> set[int]:
    lone = {line: text for line, cells in table.rows if (text := lone_cell(cells))}
    if not lone or _ROWS_TO_A_HEADING * len(lone) > len(table.rows):
        return set()
    lines = {line for line, _ in table.rows}
    over_cards = {line for line in lone if line + 1 not in lone} - {max(lines)}
    spaced = {line for line in over_cards if line - 1 not in lines}
    is_spaced = spaced - {table.header_line + 1} and len(spaced) >= _MOST * len(lone)
    marked = {line for line in over_cards if _is_marked(lone[line])}
    # One alone may be a card called `TNT` or `House of Cards`, and so may any among others alike.
    names = [cells[name_place] for line, cells in table.rows if line not in lone]
    is_marked = len(marked) > 1 and sum(map(_is_marked, names)) <= _FEW_NAMES * len(names)
    return (spaced if is_spaced else set()) | (marked if is_marked else set())


def _is_marked(text: str) -> bool:
    """As `WEAPONS`, `Weapons:`, `Weapons (6)` and `Weapon cards` are."""
    words = words_of(text)
    names_cards = bool(words[1:]) and any(has_mark(words[at], "cards") for at in (0, -1))
    is_shouted = text.isupper() and not any(map(str.isdigit, text))
    return names_cards or is_shouted or text.endswith(":") or bool(_COUNT.search(text))
