"""Columns that add nothing to a face: it says the same already, or every card does."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import sub

from cardbase.spreadsheets.card_rows.headers import (
    has_mark,
    means_name,
    roles_of,
    without_language,
    words_of,
)
from cardbase.spreadsheets.proposals import tallies as cell
from cardbase.spreadsheets.proposals.cell_columns import FEW_ROWS
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.proposals.tallies import FEW_VALUES, share
from rules.folding import fold

_RETOLD_IN = ("name", "text", "type", "tribe")
_MOST_ROWS_COMPARED = 1_000
_WORDS_TO_A_SLIP = 8
_WORD = re.compile(r"[^\W_]+")
_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")
_DEFAULTS = ("true", "-1")  # What a program fills a column with that no card uses.


def adds_nothing(sheet: Sheet, header: str) -> bool:
    tests = (_is_translation, _is_an_aside, _is_a_default, _is_a_copy, _is_a_total, _retells)
    return any(test(sheet, header) for test in tests)


def _is_translation(sheet: Sheet, header: str) -> bool:
    """Whether another column says the same in the sheet's first language."""
    if has_mark(header, "translation"):
        # Without a text, a translation may be what the card says.
        return "text" in sheet.roles or any(map(means_name, words_of(header)))
    stem = without_language(header)
    if stem is None or share(sheet.tallies[header], cell.has_letters) < 0.5:
        return False
    if any(role in sheet.roles for role in roles_of(header)):
        return True
    earlier = map(without_language, sheet.before(header))
    return stem in (*earlier, *(" ".join(words_of(h)) for h in sheet.cells))


def _is_an_aside(sheet: Sheet, header: str) -> bool:
    words = [word for word in words_of(header) if not has_mark(word, "aside")]
    return words != words_of(header) and words in map(words_of, sheet.cells)


def _is_a_default(sheet: Sheet, header: str) -> bool:
    first = sheet.cells[header][0]
    return fold(first) in _DEFAULTS and FEW_ROWS < sheet.size == sheet.tallies[header][first]


def _is_a_copy(sheet: Sheet, header: str) -> bool:
    """Whether it is the type again, or the cost under a longer header, as `Base cost`."""
    roles = ["type", *(["cost"] if any("cost" in roles_of(w) for w in words_of(header)) else [])]
    return bool(sheet.tallies[header]) and sheet.cells[header] in _others(sheet, header, roles)


def _others(sheet: Sheet, header: str, roles: Iterable[str]) -> list[Sequence[str]]:
    """The columns with these roles. In a later sheet, a new column may seem to have one itself."""
    headers = (sheet.roles[role] for role in roles if role in sheet.roles)
    return [sheet.cells[each] for each in headers if each != header]


def _is_a_total(sheet: Sheet, header: str) -> bool:
    """Whether it adds up the columns just before it."""
    if not has_mark(header, "total") or not sheet.tallies[header]:
        return False

    def figures(each: str) -> list[int]:
        cells = sheet.cells[each][:_MOST_ROWS_COMPARED]
        return [int(text) if _WHOLE.fullmatch(text) else 0 for text in cells]

    left = figures(header)
    for added, before in enumerate(reversed(sheet.before(header)), start=1):
        if not any(left := list(map(sub, left, figures(before)))):
            return added > 1
    return False


def _retells(sheet: Sheet, header: str) -> bool:
    """Whether the face has all of its words already, as it has those of a name in capitals."""
    tally = sheet.tallies[header]
    # A few recurring words, such as a suit, play even where the name has them too.
    recurs = len(tally) < sheet.size
    if recurs and len(tally) <= FEW_VALUES and share(tally, cell.is_prose) < 0.5:
        return False
    if share(tally, cell.has_letters) < 0.9:
        return False
    told = list(islice(_told(sheet, header), _MOST_ROWS_COMPARED))
    # Another column of names may be spelt for display, or for a program.
    is_name = "name" in roles_of(header) or (not recurs and share(tally, str.islower) > 0.9)
    return len(told) > 2 and sum(told) >= (0.7 if is_name else 0.97) * len(told)


def _told(sheet: Sheet, header: str) -> Iterator[bool]:
    shown = _others(sheet, header, _RETOLD_IN)
    for text, *others in zip(sheet.cells[header], *shown, strict=True):
        if not cell.is_placeholder(text):
            face = "".join(_WORD.findall(fold(" ".join(others))))
            words = _WORD.findall(fold(text))
            yield sum(word not in face for word in words) <= len(words) // _WORDS_TO_A_SLIP
