"""What other tools call a list's columns, or its keys in JSON, and what those hold."""

import re
from collections.abc import Mapping
from dataclasses import replace

from decks.files.rows import ListRow, legible
from rules.folding import squash, tidy

# Where a file has several spellings for one part, the earliest here is taken.
_SPELLINGS = {
    "name": "name cardname card nombre carta title",
    "id": "cardid id cardcode code passcode",
    "count": "count quantity qty copies amount cantidad copias cant",
    "zone": "zone section board zona seccion",
    "edition": "editioncode setcode edition set setname editionname expansion edicion",
    "number": "collectornumber cardnumber number numero collector cn",
    "printing": "printingid",
    "unknown": "unknown",
    "title": "deckname decktitle",
    "format": "deckformat",
    "notes": "decknotes",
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
    # With no name and no edition, a card's number can only be its id.
    spare = next((part for part in ("printing", "number") if part in parts), "")
    if spare and not parts.keys() & {"name", "id", "edition"}:
        parts["id"] = parts.pop(spare)
    return parts


def fill_row(place: ListRow, cells: Mapping[str, str]) -> ListRow:
    """The row at `place` with these parts. A missing count is 1."""
    texts = {part: tidy(text) for part, text in cells.items()}
    count = read_count(place, texts.get("count") or "1")
    if not (name := texts.get("name") or texts.get("id")):
        raise place.refuse("no_name")
    return replace(
        place,
        name=name,
        id=texts.get("id", ""),
        count=count,
        zone=texts.get("zone") or place.zone,
        edition=texts.get("edition", ""),
        number=texts.get("number", ""),
        printing=texts.get("printing", ""),
        unknown=texts.get("unknown", ""),
    )


def is_count(text: str) -> bool:
    return bool(_COUNT.fullmatch(text))


def read_count(place: ListRow, text: str) -> int:
    count = _COUNT.fullmatch(text.replace("−", "-"))
    if not count:
        raise place.refuse("list_bad_count", name=legible(text[:_LONGEST_QUOTE]))
    return int(count[1])
