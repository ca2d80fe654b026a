"""Headers that count their columns for a program, as `0 Name, 1 Cost` or `Name [0], Cost [1]`."""

import re
from collections.abc import Collection

from cardbase.spreadsheets.card_rows.headers import last_word, means_name
from cardbase.spreadsheets.reading.grids import has_letters, numbered_apart

_FORMS = (
    re.compile(r"(?P<place>[0-9]{1,3})[.):_ -]+(?P<words>.+)"),
    re.compile(r"(?P<words>.+?) ?[(\[](?P<place>[0-9]{1,3})[)\]]"),
)
_FEWEST = 3


def without_places(headers: Collection[str]) -> dict[str, str]:
    """Give the own words of each such header. In most sheets there is none."""
    for form in _FORMS:
        found = [
            each for each in map(form.fullmatch, headers) if each and has_letters(each["words"])
        ]
        if _count_columns(found):
            numbered = {each[0]: each["words"] for each in found}
            others = [header for header in headers if header not in numbered]
            words = numbered_apart([*others, *numbered.values()])[len(others) :]
            return dict(zip(numbered, words, strict=True))
    return {}


def _count_columns(found: list[re.Match[str]]) -> bool:
    """Under `1 gold` and `2 wood` the figure says something. Over the names, it cannot."""
    places = {int(each["place"]) for each in found}
    counts_names = any(means_name(last_word(each["words"])) for each in found)
    return counts_names and _FEWEST <= len(places) == len(found) and min(places) <= 1
