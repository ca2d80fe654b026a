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
