"""Cards as a document has them: `Name: Imp` on one line, `Cost: 1` on the next, and so on."""

import re

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.reading.grids import CHARACTERS_TO_FIND_HEADER, check_marks
from cardbase.spreadsheets.reading.nested.values import Object, is_name_key
from rules.folding import fold

_LABELLED = re.compile(r"([^\W\d][\w .'/-]{0,29}?) ?(?::(?:\s+|$)|：)(.*)")
_MOST_TITLES = 3


def read_labelled(text: str, limits: SiteLimits) -> list[Object]:
    """Give the cards, or none if the text has another form. Each starts with its name."""
    if not (first := _first_label(text[:CHARACTERS_TO_FIND_HEADER].split("\n"))):
        return []
    check_marks(text, "\n", limits)
    labels: dict[str, str] = {}  # As first spelt.
    cards: list[dict[str, list[str]]] = []
    value: list[str] = []  # A line without a label goes on from the one above.
    for line in filter(str.strip, text.split("\n")):
        found = _LABELLED.fullmatch(line)
        if found and fold(found[1]) == first:
            cards.append({})
        if found and cards:
            value = cards[-1].setdefault(labels.setdefault(fold(found[1]), found[1]), [])
        value.append((found[2] if found else line).strip())
    return [{label: "\n".join(filter(None, v)) for label, v in card.items()} for card in cards]


def _first_label(lines: list[str]) -> str:
    """YAML has a line of dashes between two cards, and a table has few such lines."""
    if any(line.startswith("---") for line in lines):
        return ""
    found = (_LABELLED.fullmatch(line) for line in lines if line.strip())
    labels = [fold(each[1]) if each else "" for each in found]
    if 2 * labels.count("") >= len(labels):
        return ""
    names = filter(is_name_key, labels[: _MOST_TITLES + 1])
    return next((label for label in names if labels.count(label) > 1), "")
