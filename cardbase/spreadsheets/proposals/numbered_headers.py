"""Headers that count their columns for a program, as `0 Name, 1 Cost` or `Name [0], Cost [1]`."""

import re
from collections.abc import Iterable
from itertools import pairwise

from cardbase.spreadsheets.proposals.cell_columns import MOST, is_unnamed
from cardbase.spreadsheets.reading.grids import has_letters, numbered_apart

_FORMS = (
    re.compile(r"(?P<place>[0-9]{1,3})[.):_ -]+(?P<words>.+)"),
    re.compile(r"(?P<words>.+?) ?[(\[](?P<place>[0-9]{1,3})[)\]]"),
)
_FEWEST = 3


def without_places(headers: Iterable[str]) -> dict[str, str]:
    """Give each header's own words, or nothing unless every header says its place."""
    named = [header for header in headers if not is_unnamed(header)]
    for form in _FORMS:
        found = list(filter(None, map(form.fullmatch, named)))
        words, places = [each["words"] for each in found], [int(each["place"]) for each in found]
        if _FEWEST <= len(found) == len(named) and _count_up(places) and _differ(words):
            return dict(zip(named, numbered_apart(words), strict=True))
    return {}


def _count_up(places: list[int]) -> bool:
    return places[0] <= 1 and all(before < after for before, after in pairwise(places))


def _differ(words: list[str]) -> bool:
    """Under `1 star`, `2 stars` and `3 stars`, the figure is what a header says."""
    return all(map(has_letters, words)) and len(set(words)) > MOST * len(words)
