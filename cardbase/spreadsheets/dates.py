"""Dates as people write them in a sheet."""

import re
import unicodedata
from datetime import date
from functools import cache

from django.utils import translation
from django.utils.dates import MONTHS

from rules import InputError, Problem, fold

_MONTH_LANGUAGES = ("en", "es", "pt", "fr", "de", "it")
_MIDNIGHT = re.compile(r"[ t]0?0:00(?::00)?$")
_PART = re.compile(r"[0-9]+|[^\W\d_]+")
_FILLERS = {"st", "nd", "rd", "th", "er", "o", "of", "de", "del", *"年月日년월일"}
_LONGEST = 60
_CENTURY = 2000
_IN_FIGURES = re.compile(r"([0-9]{1,4})([-/.])([0-9]{1,2})\2([0-9]{1,4})(?:[ T][0-9:]+)?")
_DAY_FIRST = re.compile(r"\d\d?(?P<gap>[- ])(?P<month>[^\W\d]{3})\.?(?:-\d+)?")
_MONTH_FIRST = re.compile(r"(?P<month>[^\W\d]{3})(?P<gap>[- ])\d\d?")
_ODD_MONTHS = ("mrz",)  # Not the start of the month's name.


def read_written_date(text: str) -> date:
    """Read a date in any order that leaves no doubt. `04/03/2026` is refused."""
    plain = _MIDNIGHT.sub("", fold(unicodedata.normalize("NFKC", text[:_LONGEST])))
    try:
        return date.fromisoformat(plain.upper())
    except ValueError:
        parts = [part for part in _PART.findall(plain) if part not in _FILLERS]
    found = sorted({day for order in _orders(parts) if (day := _date(*order))})
    if len(found) > 1:
        raise InputError(Problem("ambiguous_date", {"name": text, "choices": found}))
    if not found:
        raise InputError(Problem("bad_date", {"name": text}))
    return found[0]


def was_made_a_date(text: str) -> bool:
    """Whether it is what a spreadsheet makes of `3/2`, which `Max 3` and `0.0.1` are not."""
    if figures := _IN_FIGURES.fullmatch(text):
        return any(_date(*order) for order in _orders(list(figures.group(1, 3, 4))))
    if not (named := _DAY_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text)):
        return False
    # `Set 1` and `Mag 3` start with other languages' months.
    months = _month_names() if named["gap"] == "-" else _month_names()[: len(MONTHS)]
    word = fold(named["month"])
    return word in _ODD_MONTHS or any(name.startswith(word) for name, _ in months)


def _orders(parts: list[str]) -> list[tuple[str, str, str]]:
    """The year, month and day that these parts may be."""
    if len(parts) != 3:
        return []
    first, second, third = parts
    if len(first) == 4 and first.isdigit():
        return [(first, second, third)]
    orders = [(third, second, first), (third, first, second)]
    short = len(third) == 2 and first.isdigit() and second.isdigit()
    return [*orders, (first, second, third)] if short else orders


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) not in (2, 4):
        return None
    try:
        century = _CENTURY if len(year) == 2 else 0
        return date(century + int(year), _month(month), int(day))
    except ValueError:
        return None


def _month(text: str) -> int:
    """A month's number, from that or from the start of its name."""
    named = {number for name, number in _month_names() if len(text) > 2 and name.startswith(text)}
    return named.pop() if len(named) == 1 else int(text)


@cache
def _month_names() -> list[tuple[str, int]]:
    names = []
    for language in _MONTH_LANGUAGES:
        with translation.override(language):
            names += [(fold(str(name)), number) for number, name in MONTHS.items()]
    return names
