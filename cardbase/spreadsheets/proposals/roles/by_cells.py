"""The roles that no header names, guessed from what the cells look like."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import compress, pairwise

from cardbase.spreadsheets.card_rows.headers import has_mark, last_word, roles_of
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.cell_columns import (
    FEW_ROWS,
    MOST,
    SOME,
    CellColumns,
    is_unnamed,
)
from cardbase.spreadsheets.proposals.roles.found import Roles
from cardbase.spreadsheets.proposals.tallies import share
from rules.folding import fold

_ROW_NUMBER = re.compile(r"[0-9]{1,8}$")
_SERIAL = re.compile(r"[A-Za-z]+[-_.]?\d{2,}$")
_FEWEST_RANKS = 4
_NOT_RULES = ("notes", "working", "looks", "reference")


def guess_the_rest(roles: Roles) -> None:
    for guess in (_guess_art, _guess_text, _guess_id, _guess_number, _guess_copies):
        guess(roles)


def _richest_first(roles: Roles) -> list[str]:
    return sorted(roles.free, key=lambda header: -len(roles.tallies[header]))


def _guess_art(roles: Roles) -> None:
    columns = roles.columns
    pictures = [h for h in _richest_first(roles) if columns.mostly(h, cell.is_picture)]
    pictures.sort(key=lambda header: has_mark(header, "side_table"))  # Icons come last.
    roles.give("art", [header for header in pictures if columns.variety(header) > SOME])


def _guess_text(roles: Roles) -> None:
    unknown = [header for header in _richest_first(roles) if not roles_of(header)]
    prose = {h: share(roles.tallies[h], cell.is_prose) for h in unknown if is_unnamed(h)}
    most_first = sorted(prose, key=lambda header: -prose[header] * roles.tallies[header].total())
    roles.give("text", [header for header in most_first if prose[header] > SOME])
    texts = [header for header in unknown if has_mark(header, "prose")]
    texts = [header for header in texts if not any(has_mark(header, m) for m in _NOT_RULES)]
    # Beside `Duel effect`, a `Venue text` needs its label.
    rivals = (h for h in unknown if "text" in roles_of(last_word(h)))
    if len({*texts, *(h for h in rivals if roles.columns.mostly(h, cell.is_prose))}) == 1:
        roles.give("text", filter(roles.columns.are_words, texts))


def _guess_id(roles: Roles) -> None:
    columns, free = roles.columns, _richest_first(roles)
    mute = [h for h in free if not roles_of(h) and (is_unnamed(h) or (len(h) == 1 and h.isascii()))]
    roles.give("id", filter(partial(_counts_rows, columns), mute))
    unique = [header for header in roles.free if columns.variety(header) == 1]
    codes = (h for h in unique if fold(h).endswith("id") and columns.mostly(h, cell.has_letters))
    roles.give("id", filter(roles.are_keys, codes))
    roles.give("id", [h for h in unique if h == "---"])  # As Unreal's tables head their keys.
    serials = (h for h in free if is_unnamed(h) and _are_serials(columns, h))
    roles.give("id", filter(roles.are_keys, serials))


def _guess_number(roles: Roles) -> None:
    """As a number it is still printed, in case the game plays with it."""
    columns, first = roles.columns, next(iter(roles.columns.cells))
    if (
        first in roles.free
        and roles_of(first).keys() <= {"name"}
        and columns.size > cell.MOST_RANKS
    ):
        is_key = is_unnamed(first) and columns.variety(first) == 1
        counts_up = _steps_up(columns.cells[first]) > 0.9 * columns.size
        if counts_up or (is_key and columns.mostly(first, _ROW_NUMBER.match)):
            roles.give("number", [first])


def _guess_copies(roles: Roles) -> None:
    numbers = [header for header in roles.free if "number" in roles_of(header)]
    roles.give("copies", filter(partial(_are_small_counts, roles), numbers))
    roles.give("copies", filter(partial(_is_headed_by_its_sum, roles.columns), roles.free))


def _counts_rows(columns: CellColumns, header: str) -> bool:
    cells = columns.cells[header]
    first = int(cells[0] != "0")
    return len(cells) > 3 and all(text == str(n) for n, text in enumerate(cells, start=first))


def _are_serials(columns: CellColumns, header: str) -> bool:
    """Whether nearly every row has a code of its own, such as `OGN-01`."""
    varies = columns.size > FEW_ROWS and columns.variety(header) > 0.9
    return varies and columns.mostly(header, _SERIAL.match)


def _is_headed_by_its_sum(columns: CellColumns, header: str) -> bool:
    """A designer notes the size of the deck above its counts, and may not keep it up."""
    tally = columns.tallies[header]
    if tally.total() <= FEW_ROWS or not all(map(_ROW_NUMBER.match, (header, *tally))):
        return False
    return MOST < sum(map(int, tally.elements())) / (int(header) or 1) < 1 / MOST


def _are_small_counts(roles: Roles, header: str) -> bool:
    """Under `Number`, numbers that repeat beside names that do not are how many to print."""
    columns, names = roles.columns, roles.found.get("name")
    if not names or columns.is_one_of_the_letters(header):
        return False
    # Their sum may stand below them, in a row without a name.
    tally = cell.tally_of(compress(columns.cells[header], columns.cells[names]))
    if not tally or not all(cell.is_count(text) and len(text) <= 2 for text in tally):
        return False
    steps = _steps_up(columns.cells[header])
    if steps > MOST * columns.size and steps >= _FEWEST_RANKS:  # Within each suit.
        return False
    if len(tally) > _FEWEST_RANKS and 1 < max(tally.values()) <= 2 * min(tally.values()):
        return False  # Each suit has each rank, in whichever order the rows are.
    named = roles.tallies[names]
    return tally["1"] > MOST * columns.size or len(named) > 0.9 * named.total()


def _steps_up(cells: Iterable[str]) -> int:
    """Count the numbers that are one more than the last."""
    numbers = [int(text) for text in cells if _ROW_NUMBER.match(text)]
    return sum(after == before + 1 for before, after in pairwise(numbers))
