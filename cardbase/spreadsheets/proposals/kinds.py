"""What kind of field a column's cells suggest."""

import re
from collections import Counter
from dataclasses import dataclass

from cardbase.spreadsheets.planning.cells import Cells
from rules import Field, InputError, Kind
from rules.folding import fold, tidy
from rules.model.fields import DEFAULT_SYMBOLS, is_number

Tally = Counter[str]  # How often each cell that is not blank occurs.

_SEPARATORS = ",;|/"
_LONGEST_SYMBOL = 5
_LONGEST_TERM = 40
_MOST_SYMBOLS = 20
_NUMBER_SHARE = 0.75  # Of numbers and symbols. The other cells are then taken for slips.
_FEW_VALUES = 12
_SENTENCE_OR_PATH = re.compile(r"\w{3}[.!?]$|\w\.[a-z]{3,4}$|://")


@dataclass(frozen=True)
class Reading:
    """How a column's cells are read."""

    kind: Kind
    symbols: tuple[str, ...] = ()
    separator: str = ""
    case_sensitive: bool = False


def guess_reading(header: str, tally: Tally, rows: int, cells: Cells) -> Reading:
    if not tally:
        return Reading(Kind.TEXT)
    if _is_flag(header, tally, rows, cells):
        return Reading(Kind.FLAG)
    if number := _as_number(tally, cells):
        return number
    terms = guess_terms(tally)
    is_prose = fold(header).endswith("text") or not _are_terms(tally, terms.separator)
    return Reading(Kind.TEXT) if is_prose else terms


def guess_terms(tally: Tally) -> Reading:
    separator = _separator(tally)
    parts = _split(tally, separator)
    # A slip of the shift key gives a rare second spelling. A code gives many common ones.
    spellings = Counter(part.casefold() for part, count in parts.items() if count > 1)
    doubled = sum(count > 1 for count in spellings.values())
    by_case = doubled >= 2 and doubled * 3 >= len(spellings)
    return Reading(Kind.TERMS, separator=separator, case_sensitive=by_case)


def flag_word(header: str, tally: Tally) -> str | None:
    """The one word of a column that spells out its header, as `Promotional` under `Promo`."""
    word = next(iter(tally), "")
    spelt_out = len({*map(fold, tally)}) == 1 and len(header) > 2 and len(word) <= _LONGEST_TERM
    return word if spelt_out and fold(word).startswith(fold(header)) else None


def _read(field: Field, tally: Tally, cells: Cells) -> tuple[dict[str, object], Tally]:
    """The values of the cells that the field can read, and the other cells."""
    read = cells.reader(field)
    values: dict[str, object] = {}
    others: Tally = Counter()
    for text, count in tally.items():
        try:
            values[text] = read(text)
        except InputError:
            others[text] = count
    return values, others


def _is_flag(header: str, tally: Tally, rows: int, cells: Cells) -> bool:
    if flag_word(header, tally):
        return True
    if len(tally) > _FEW_VALUES or any(text.isdigit() for text in tally):
        return False
    values, others = _read(Field("flag", Kind.FLAG, header), tally, cells)
    yes = sum(tally[text] for text, value in values.items() if value)
    # Where blanks stand beside mostly "No", a blank does not mean no, and a flag would lose that.
    return not others and yes > 0 and (tally.total() == rows or yes * 2 >= tally.total())


def _as_number(tally: Tally, cells: Cells) -> Reading | None:
    values, others = _read(Field("amount", Kind.NUMBER, ""), tally, cells)
    numbers = sum(tally[text] for text, value in values.items() if is_number(value))
    symbols = [text for text, _ in others.most_common() if _is_symbol(text)][:_MOST_SYMBOLS]
    understood = numbers + sum(others[text] for text in symbols)
    if numbers <= others.total() or understood < _NUMBER_SHARE * (numbers + others.total()):
        return None
    spelt = {fold(symbol): symbol for symbol in (*symbols, *DEFAULT_SYMBOLS)}
    return Reading(Kind.NUMBER, symbols=tuple(sorted(spelt.values())))


def _is_symbol(text: str) -> bool:
    """`XX`, `ANY`, `1+*` or `?`, but not a word or a mistyped number."""
    shaped = len(text) <= _LONGEST_SYMBOL and not re.search(r"[\s,/]|^\d+[O.-]\d*$", text)
    return shaped and (len(text) == 1 or text == text.upper())


def _separator(tally: Tally) -> str:
    """Blank where the usual separators will do."""
    used = [mark for mark in _SEPARATORS if any(mark in text for text in tally)]
    if len(used) > 1:
        # "Sky, Far; Sea" is two terms: the stronger mark separates, and commas belong to names.
        return next((mark for mark in ";|" if mark in used), "")
    if used or any(" - " in text for text in tally):
        return ""
    if any("+" in text[1:-1] for text in tally) and len(_split(tally, "+")) < len(tally):
        return "+"
    return " " if len(_split(tally, " ")) * 2 <= len(tally) else ""


def _split(tally: Tally, separator: str) -> Tally:
    pattern = re.compile(re.escape(separator) if separator else f"[{_SEPARATORS}\n]")
    parts: Tally = Counter()
    for text, count in tally.items():
        for part in filter(None, map(tidy, pattern.split(text))):
            parts[part] += count
    return parts


def _are_terms(tally: Tally, separator: str) -> bool:
    """Terms are short, are no sentences or file names, and come again."""
    parts = _split(tally, separator)
    if any(len(part) > _LONGEST_TERM for part in parts):
        return False
    if sum(bool(_SENTENCE_OR_PATH.search(text)) for text in tally) * 4 > len(tally):
        return False
    few_words = len(parts) <= _FEW_VALUES and all(len(part.split()) == 1 for part in parts)
    return few_words or len(parts) * 3 <= parts.total() * 2
