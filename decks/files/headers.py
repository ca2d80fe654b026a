"""What other tools call a list's columns, or its keys in JSON, and what those hold."""

import re
from collections.abc import Mapping
from dataclasses import replace

from decks.files.rows import ListRow, legible
from rules.folding import squash, tidy

# Where a file has several spellings for one part, the earliest here is taken.
_SPELLINGS = {
    "name": "name cardname card nombre carta title",
    "count": "count quantity qty copies amount cantidad copias cant",
    "zone": "zone section board zona seccion",
    "edition": "editioncode setcode edition set setname editionname expansion edicion",
    "number": "collectornumber cardnumber number numero",
    "printing": "printingid",
    "unknown": "unknown",
    "title": "deckname decktitle",
}
_COUNT = re.compile(r"[x×]? ?([-+]?\d{1,30})(?:[.,]0{1,2})? ?[x×]?", re.IGNORECASE)
_LONGEST_QUOTE = 60


def find_parts(headers: list[str]) -> dict[str, int]:
    """The place of each part of a row among these headers."""
    places = {squash(header): place for place, header in reversed(list(enumerate(headers)))}
    parts: dict[str, int] = {}
    for part, spellings in _SPELLINGS.items():
        for spelling in spellings.split():
            if spelling in places:
                parts.setdefault(part, places[spelling])
    # Alone, `number` is more often the number of copies, as it is in Cockatrice.
    if "count" not in parts and "edition" not in parts and "number" in places:
        parts["count"] = places["number"]
        parts.pop("number")
    return parts


def fill_row(place: ListRow, cells: Mapping[str, str]) -> ListRow:
    """The row at `place` with these parts. A missing count is 1."""
    texts = {part: tidy(text) for part, text in cells.items()}
    count = _COUNT.fullmatch(texts.get("count", "").replace("−", "-") or "1")
    if not count:
        raise place.refuse("list_bad_count", name=legible(texts["count"][:_LONGEST_QUOTE]))
    if not texts.get("name"):
        raise place.refuse("no_name")
    return replace(
        place,
        name=texts["name"],
        count=int(count[1]),
        zone=texts.get("zone") or place.zone,
        edition=texts.get("edition", ""),
        number=texts.get("number", ""),
        printing=texts.get("printing", ""),
        unknown=texts.get("unknown", ""),
    )
