"""Decklists as JSON: our own shape, and the plain shapes that people write."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import rules
from decks.files.headers import fill_row, find_parts
from decks.files.rows import Listing, ListRow, legible
from rules.decklist.reader import find_heading
from rules.folding import squash

FORMAT_VERSION = 1
_START = re.compile(r"""\s*(?://.*+\s*)?(?:\{\s*(?:["'“}/]|\w+\s*:|$)|\[\s*(?:[\[{"\]]|$))""")
_TITLES = ("title", "name", "deckname")


def write_json(pool: rules.CardPool, listing: Listing) -> str:
    document = {
        "format_version": FORMAT_VERSION,
        "game": pool.game.slug,
        "title": listing.title,
        "cards": [_card(row) for row in listing.rows if not row.unknown],
        "unknown": [
            {"zone": row.zone, "count": row.count, "text": row.name, "reason": row.unknown}
            for row in listing.rows
            if row.unknown
        ],
    }
    return json.dumps(document, ensure_ascii=False, indent=2) + "\n"


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(pool: rules.CardPool, text: str) -> Listing:
    document = _parse(text)
    if isinstance(document, list):
        document = {"cards": document}
    if document.get("format_version") not in (None, f"{FORMAT_VERSION}", f"{FORMAT_VERSION}.0"):
        raise ListRow("", key="format_version").refuse("list_newer_version")
    listing, found = Listing([]), False
    for key, value in document.items():
        word, place = squash(key), ListRow("", key=key)
        if word in _TITLES and isinstance(value, str):
            listing.title = listing.title or value
        elif word == "unknown":
            listing.rows += _rows(value or [], replace(place, unknown="no_such_card"))
        elif word == "cards" or find_heading(pool.game, key):
            listing.rows += _rows(value, replace(place, zone="" if word == "cards" else key))
            found = True
        elif value and isinstance(value, list | dict):
            listing.notices.append(rules.Problem("list_part_skipped", {"name": key}))
    if not found:
        raise rules.InputError(rules.Problem("list_no_cards_key"))
    listing.rows = [replace(row, line=line) for line, row in enumerate(listing.rows, start=1)]
    return listing


def _card(row: ListRow) -> dict[str, object]:
    printing = {"edition": row.edition, "number": row.number, "printing_id": row.printing}
    given = {key: value for key, value in printing.items() if value}
    return {"zone": row.zone, "count": row.count, "name": row.name, **given}


def _parse(text: str) -> Any:
    try:
        # Numbers stay text, so that a count is judged as it is in every other form.
        return json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_once_each)
    except json.JSONDecodeError as error:
        problem = rules.Problem("list_bad_json", {"cause": error.msg}, line=error.lineno)
        raise rules.InputError(problem.at(position=error.colno - 1)) from None
    except RecursionError:
        raise rules.InputError(rules.Problem("list_too_deep")) from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The last of two equal keys would win, and cards would vanish."""
    pairs = [(legible(key), value) for key, value in pairs]
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise rules.InputError(rules.Problem("list_key_twice", {"name": key}))
    return found


def _rows(cards: Any, place: ListRow) -> Iterator[ListRow]:
    if isinstance(cards, list):
        for index, card in enumerate(cards):
            yield _row(card, replace(place, key=f"{place.key}[{index}]"))
    elif isinstance(cards, dict):
        for name, card in cards.items():
            more = card if isinstance(card, dict) else {"count": card}
            yield _row({"name": name, **more}, replace(place, key=f"{place.key}.{name}"))
    else:
        raise place.refuse("list_not_cards")


def _row(card: Any, place: ListRow) -> ListRow:
    if isinstance(card, str):
        return fill_row(place, {"name": card, "unknown": "no_such_card"})  # Read as a text line.
    if not isinstance(card, dict):
        raise place.refuse("list_not_cards")
    if place.unknown:
        card = {**card, "name": card.get("text"), "unknown": card.get("reason") or place.unknown}
    keys, cells = list(card), {}
    for part, index in find_parts(keys).items():
        value = card[keys[index]]
        if not isinstance(value, str | None):
            raise replace(place, key=f"{place.key}.{keys[index]}").refuse("list_not_plain")
        cells[part] = value or ""
    return fill_row(place, cells)
