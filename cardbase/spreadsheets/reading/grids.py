"""What every reader gives."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from cardbase.core.limits import SiteLimits
from rules import InputError, Problem
from rules.folding import fold, suggest

# How much a row looks like the header: 0 for not at all.
HeaderScore = Callable[[Sequence[str]], int]
Records = list[list[str]]
Rows = list[tuple[int, list[str]]]  # Each with its line.

ROWS_TO_FIND_HEADER = 30
CHARACTERS_TO_FIND_HEADER = 100_000
KNOWN_HEADER = 10  # A row that scores less names no column that is known.
ANY_WORD = "qzqz"  # A score may count words, whatever they are.
NUMBER = re.compile(r"[-+−]?[\d.,]*\d%?")
_LONGEST_UNSPACED_WORD = 4
_UNSPACED = re.compile("[\u3040-\u309f\u4e00-\u9fff]")

is_picture = re.compile(
    r"\w\.(?:png|jpe?g|gif|webp|svg|bmp|tiff?|avif|psd)(?:[?#]\S*)?$", re.IGNORECASE
).search
is_address = re.compile(r"(?:[a-z]+://|www\.)\S+$", re.IGNORECASE).match


class Items(str):
    """A cell that the file gave as a list, so that nothing in it needs splitting."""

    __slots__ = ()


class Formatted(str):
    """A workbook's number or date as its cell shows it, such as `25%`."""

    plain: str  # Without the format: `0.25`, or a date in ISO 8601.


def formatted(shown: str, plain: str) -> str:
    if shown == plain or not shown:
        return shown
    cell = Formatted(shown)
    cell.plain = plain
    return cell


def unformatted(cell: str) -> str:
    return cell.plain if isinstance(cell, Formatted) else cell


@dataclass
class Grid:
    records: Records
    tab: str | None = None
    notices: list[Problem] = field(default_factory=list)
    keyed: bool = False  # The first record holds keys, and the others count from 1.
    separated: bool = False  # Whether a separator in a cell may have shifted its row.
    typed: tuple[str, str] = ("", "")  # The text and the separator of a CSV.
    edition: str = ""
    first_line: int = 1
    turned_from: int = 0  # The line that became its first column, if it lay on its side.
    is_part: bool = False  # Whether we numbered it, as one of several in a tab or a file.
    aside: bool = False  # Whether it shared a tab with a main table that has other columns.
    # A workbook's cells without a value and what it hides, by line and by place from 0.
    errors: dict[tuple[int, int], Problem] = field(default_factory=dict)
    hidden_lines: set[int] = field(default_factory=set)
    hidden_places: set[int] = field(default_factory=set)


class Budget:
    """Counts what the files of one import hold, as the limits are on all of them together."""

    def __init__(self, limits: SiteLimits) -> None:
        self.limits = limits
        self.is_spent = False
        self._used: Counter[tuple[str, str]] = Counter()

    def spend(self, step: str, *, rows: int = 0, cells: int = 0, characters: int = 0) -> None:
        """Each step of the reading has a count of its own, since they see the same cells."""
        self.take(step, "too_many_rows", rows, self.limits.sheet_rows)
        self.take(step, "sheet_too_large", cells, self.limits.sheet_cells)
        self.take(step, "sheet_too_much_text", characters, self.limits.sheet_bytes)

    def take(self, step: str, code: str, amount: int, limit: int) -> None:
        self._used[step, code] += amount
        if self._used[step, code] > limit:
            self.is_spent = True
            raise InputError(Problem(code, {"limit": limit}))


def is_known(word: str, score: HeaderScore) -> bool:
    """Whether the word is the header of a known column. A score may need a name to believe it."""
    return score([word]) > score([ANY_WORD]) or score([word, "name"]) > score([ANY_WORD, "name"])


def has_names(headers: Sequence[str], score: HeaderScore) -> bool:
    """Whether one of them heads the cards' names, so that a further one would add nothing."""
    return score([*headers, "name"]) <= score([*headers, ANY_WORD])


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def is_phrase(text: str) -> bool:
    """Whether it is several words, also in a script that puts no spaces between them."""
    return " " in text or (len(text) > _LONGEST_UNSPACED_WORD and bool(_UNSPACED.search(text)))


def trimmed(cells: Iterable[str]) -> list[str]:
    """Give a row without its empty end."""
    found = list(cells)
    while found and not found[-1]:
        found.pop()
    return found


def lone_cell(cells: Sequence[str]) -> str | None:
    """The row's text, if only one cell holds any."""
    return max(cells) if cells.count("") == len(cells) - 1 else None


def find_tab(names: list[str], tab: str) -> str:
    if found := [name for name in names if fold(name) == fold(tab)]:
        return tab if tab in found else found[0]
    raise InputError(Problem("no_such_tab", {"name": tab, "choices": names}, suggest(tab, names)))


def numbered_apart(names: Sequence[str]) -> list[str]:
    """Put ` 2`, ` 3` and so on after the names that repeat an earlier one."""
    taken = set(map(fold, names))
    uses: Counter[str] = Counter()
    apart = []
    for name in names:
        uses[key := fold(name)] += 1
        if name and uses[key] > 1:
            while f"{key} {uses[key]}" in taken:
                uses[key] += 1
            name = f"{name} {uses[key]}"
        apart.append(name)
    return apart


def check_row(cells: list[str], rows_so_far: int, line: int, limits: SiteLimits) -> None:
    if rows_so_far > limits.sheet_rows:
        raise InputError(Problem("too_many_rows", {"limit": limits.sheet_rows}))
    if len(cells) > limits.sheet_columns:
        raise InputError(Problem("sheet_too_wide", {"limit": limits.sheet_columns}, line=line))
    if max(map(len, cells), default=0) > limits.cell_length:
        raise InputError(Problem("cell_too_long", {"limit": limits.cell_length}, line=line))


def check_area(cells: int, limits: SiteLimits) -> None:
    """A small file can describe a huge grid, so call this before building one."""
    if cells > limits.sheet_cells:
        raise InputError(Problem("sheet_too_large", {"limit": limits.sheet_cells}))


def check_characters(characters: int, limits: SiteLimits) -> None:
    """A small file can put one long text in every cell."""
    if characters > limits.sheet_bytes:
        raise InputError(Problem("sheet_too_much_text", {"limit": limits.sheet_bytes}))


def check_marks(text: str, marks: str, limits: SiteLimits) -> None:
    """Each of the marks starts a cell. Once read, a cell takes far more room than its mark."""
    check_area(sum(map(text.count, marks)), limits)
