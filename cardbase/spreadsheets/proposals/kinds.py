"""What kind of field a column's cells suggest."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from cardbase.spreadsheets.card_rows.cells import TERM_SEPARATORS, Cells, is_yes_or_no
from cardbase.spreadsheets.card_rows.columns import SHEET_FIELDS
from cardbase.spreadsheets.card_rows.headers import has_mark, opens_with
from cardbase.spreadsheets.matching.likeness import comparable
from cardbase.spreadsheets.proposals.tallies import (
    FEW_VALUES,
    Tally,
    is_placeholder,
    share,
    tally_of,
)
from cardbase.spreadsheets.reading.grids import Items
from rules import CardPool, Field, InputError, Kind, parse_game
from rules.folding import fold, tidy
from rules.markup import markup_used
from rules.model.fields import BUILT_IN_FIELDS, DEFAULT_SYMBOLS, Value, is_number
from rules.model.game import FORMAT_VERSION

KNOWN_FIELDS = {**BUILT_IN_FIELDS, **SHEET_FIELDS}

_SEPARATORS = ",;|/"
_LONGEST_SYMBOL = 8
_LONGEST_TERM = 40
_MOST_SYMBOLS = 20
_SPLIT_NUMBER = re.compile(r"\d[,/]\d")
_FIGURE = re.compile(r"[+-]?\d+(?:/\d+)?")
_SENTENCE_OR_PATH = re.compile(r"\w{3}[.!?]$|\w\.[a-z]{3,4}$|://")


@dataclass(frozen=True)
class Reading:
    """How a column's cells are read."""

    kind: Kind
    symbols: tuple[str, ...] = ()
    separator: str = ""
    case_sensitive: bool = False


def guess_reading(header: str, tally: Tally, rows: int) -> Reading:
    """Give the narrowest kind that every cell fits. Any cell fits text."""
    if all(map(is_placeholder, tally)):
        return Reading(Kind.TEXT)
    if _is_flag(header, tally, rows):
        return Reading(Kind.FLAG)
    if number := _as_number(tally):
        return number
    terms = guess_terms(tally)
    is_prose = has_mark(header, "prose") or not _are_terms(tally, terms.separator)
    return Reading(Kind.TEXT) if is_prose or misfits(terms, tally) else terms


def reading_as(kind: Kind, cells: Iterable[str]) -> Reading:
    """Give the way to read these cells as that kind, which some of them may not fit."""
    tally = tally_of(cells)
    if kind is Kind.NUMBER:
        others = misfits(Reading(kind), tally).most_common(_MOST_SYMBOLS)
        return _with_symbols(text for text, _ in others if _is_symbol(text))
    return guess_terms(tally) if kind is Kind.TERMS else Reading(kind)


def misfits(reading: Reading, tally: Tally) -> Tally:
    """Give the cells that cannot be read in this way."""
    return _read(_field(reading), tally)[1]


def fits_known_field(name: str, tally: Tally) -> bool:
    # An import makes a name for any row, and counts any row once.
    if name in ("name", "copies") or name not in KNOWN_FIELDS:
        return True
    return not _read(KNOWN_FIELDS[name], tally)[1]


def terms_in(reading: Reading, tally: Tally) -> list[str]:
    values = _read(_field(reading), tally)[0].values()
    return list(dict.fromkeys(t for each in values if isinstance(each, tuple) for t in each))


def comparable_cells(reading: Reading, cells: Sequence[str]) -> list[Hashable]:
    """Give cells as an import compares them, so that `3` is `3.0` and `A, B` is `B, A`."""
    values = _read(_field(reading), tally_of(cells))[0]
    spelt = {text: comparable(value) for text, value in values.items()}
    return [spelt.get(text, text or None) for text in cells]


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


@cache
def _empty_pool() -> CardPool:
    return CardPool(
        parse_game({"format_version": FORMAT_VERSION, "slug": "new", "name": "New"}), []
    )


def _field(reading: Reading) -> Field:
    return Field(
        "column",
        reading.kind,
        "Column",
        symbols=reading.symbols,
        separator=reading.separator,
        case_sensitive=reading.case_sensitive,
    )


def _read(field: Field, tally: Tally) -> tuple[dict[str, Value | None], Tally]:
    """Give the values of the cells that the field can read, and the other cells."""
    read = Cells(_empty_pool()).reader(field)
    values: dict[str, Value | None] = {}
    others: Tally = Counter()
    for text, count in tally.items():
        try:
            values[text] = read(text)
        except InputError:
            others[text] = count
    return values, others


def _is_flag(header: str, tally: Tally, rows: int) -> bool:
    if flag_word(header, tally):
        return True
    asks = opens_with(header, "question")
    if len(tally) > FEW_VALUES or (not asks and any(text.isdigit() for text in tally)):
        return False
    values, others = _read(Field("flag", Kind.FLAG, header), tally)
    yes = sum(tally[text] for text, value in values.items() if value)
    if not yes:  # No card has it yet.
        noes = (is_yes_or_no(text) and (asks or text.isalpha()) for text in tally)
        return tally.total() == rows and all(noes)
    # Where blanks stand beside mostly "No", a blank does not mean no, and a flag would lose that.
    return not others and (tally.total() == rows or yes * 2 >= tally.total())


def _as_number(tally: Tally) -> Reading | None:
    if share(tally, lambda text: any(map(str.isdigit, text))) == 0:
        return None
    values, others = _read(Field("amount", Kind.NUMBER, ""), tally)
    numbers = sum(tally[text] for text, value in values.items() if is_number(value))
    if numbers < others.total() or len(others) > _MOST_SYMBOLS or not all(map(_is_symbol, others)):
        return None
    return _with_symbols(others) if numbers else None


def _with_symbols(symbols: Iterable[str]) -> Reading:
    spelt = {fold(symbol): symbol for symbol in (*symbols, *DEFAULT_SYMBOLS)}
    return Reading(Kind.NUMBER, symbols=tuple(sorted(spelt.values())))


def _is_symbol(text: str) -> bool:
    """Whether it can stand in a number's place, as `XX`, `ANY`, `1+*` or `?` can."""
    return len(text) <= _LONGEST_SYMBOL and bool(fold(text)) and not re.search(r"[\s,]", text)


def _separator(tally: Tally) -> str:
    """Blank where the usual separators will do."""
    used = [mark for mark in _SEPARATORS if any(mark in text for text in tally)]
    items = (item for text in tally if isinstance(text, Items) for item in text.split("\n"))
    if any(map(TERM_SEPARATORS.search, items)):
        # An export joins a list's items, which must come apart again as they were.
        return next((mark for mark in _SEPARATORS if mark not in used), "")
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
    """Terms are short, are no sentences or file names, and come again. Only text has marks."""
    if share(tally, _SPLIT_NUMBER.search) > 0.25 or markup_used(tally):
        return False
    if share(tally, _FIGURE.fullmatch) > 0.7:  # As text, its figures still print on plates.
        return False
    # A term counts once, so a cost such as `Red, Red` would be the same as `Red`.
    if any(max(_split(Counter([text]), separator).values(), default=0) > 1 for text in tally):
        return False
    parts = _split(tally, separator)
    if any(len(part) > _LONGEST_TERM for part in parts):
        return False
    if sum(bool(_SENTENCE_OR_PATH.search(text)) for text in tally) * 4 > len(tally):
        return False
    few_words = len(parts) <= FEW_VALUES and all(len(part.split()) == 1 for part in parts)
    return few_words or len(parts) * 3 <= parts.total() * 2
