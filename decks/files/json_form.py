"""Decklists as JSON: our own shape, and those of deck sites."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import rules
from decks.files.headers import fill_row, find_parts
from decks.files.rows import Listing, ListRow, legible
from rules.decklist.zones import find_heading, find_zone_id
from rules.folding import squash
from rules.model.decks import CONSIDERING

FORMAT_VERSION = 1
_START = re.compile(r"""\s*(?://.*+\s*)?(?:\{\s*(?:["'“}/]|\w+\s*:|$)|\[\s*(?:[\[{"\]]|$))""")
_ABOUT = {
    **dict.fromkeys(("title", "name", "deckname"), "title"),
    **dict.fromkeys(("format", "formatname"), "format"),
    **dict.fromkeys(("notes", "description", "descriptionmd", "comments"), "notes"),
}
_OUR_KEYS = ("format_version", "game")
_DEEPEST = 4  # Objects around a deck, or around a zone's cards.
_MOST_KEYS_NAMED = 20


def write_json(pool: rules.CardPool, listing: Listing) -> str:
    cards = [row for row in listing.rows if not row.unknown]
    more = {
        "format": listing.format,
        "notes": listing.notes,
        "considering": [_card(row) for row in cards if row.zone == CONSIDERING],
    }
    document = {
        "format_version": FORMAT_VERSION,
        "game": pool.game.slug,
        "title": listing.title,
        "cards": [_card(row) for row in cards if row.zone != CONSIDERING],
        "unknown": [
            {"zone": row.zone, "count": row.count, "text": row.name, "reason": row.unknown}
            for row in listing.rows
            if row.unknown
        ],
        **{key: value for key, value in more.items() if value},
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
    reader = _Reader(pool)
    if not reader.holds_cards(document):
        raise rules.InputError(rules.Problem("list_no_cards_key"))
    reader.read_deck(document)
    return reader.finish()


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


class _Reader:
    def __init__(self, pool: rules.CardPool) -> None:
        self.pool = pool
        self.listing = Listing([])
        self.unused: list[str] = []  # Keys that hold plain values.

    def holds_cards(self, value: Any, depth: int = 0) -> bool:
        """Whether this is a deck, or the wrapping that a site's API puts around one."""
        if not isinstance(value, dict) or depth > _DEEPEST:
            return False
        return any(
            self._zone_of(key) is not None or self.holds_cards(_alone(inner), depth + 1)
            for key, inner in value.items()
        )

    def read_deck(self, deck: dict[str, Any], path: str = "") -> None:
        wrapped = all(self._zone_of(key) is None for key in deck)
        for key, value in deck.items():
            place, zone = ListRow("", key=path + key), self._zone_of(key)
            if self._take_about(key, value) or key in _OUR_KEYS:
                continue
            if squash(key) == "unknown":
                self.listing.rows += self._rows(value, replace(place, unknown="no_such_card"))
            elif zone is not None:
                self.listing.rows += self._rows(value, replace(place, zone=zone))
            elif wrapped and self.holds_cards(_alone(value)):
                self.read_deck(_alone(value), f"{place.key}.")
                wrapped = False  # A second deck in the file is not added to the first.
            elif key == "metadata" and isinstance(value, dict):
                for inner, text in value.items():
                    if not self._take_about(inner, text):
                        self._pass_over(f"{place.key}.{inner}", text)
            else:
                self._pass_over(place.key, value)

    def finish(self) -> Listing:
        listing = self.listing
        listing.rows = [replace(row, line=line) for line, row in enumerate(listing.rows, start=1)]
        if self.unused:
            names = self.unused[: _MOST_KEYS_NAMED + 1]
            listing.notices.append(rules.Problem("list_keys_skipped", {"names": names}))
        return listing

    def _zone_of(self, key: str) -> str | None:
        """The zone that a key names. `cards` gives a blank, which leaves that to each card."""
        if squash(key) == "cards":
            return ""
        zone, game = find_heading(self.pool.game, key), self.pool.game
        return zone.id if zone else find_zone_id(game, key.replace("_", " ")) or None

    def _take_about(self, key: str, value: Any) -> bool:
        part = _ABOUT.get(squash(key))
        if not part or not isinstance(value, str) or getattr(self.listing, part):
            return False
        setattr(self.listing, part, value)
        return True

    def _pass_over(self, key: str, value: Any) -> None:
        notices = self.listing.notices
        if value and isinstance(value, list | dict) and len(notices) < _MOST_KEYS_NAMED:
            notices.append(rules.Problem("list_part_skipped", {"name": key}))
        elif value:
            self.unused.append(key)

    def _rows(self, cards: Any, place: ListRow, depth: int = 0) -> Iterator[ListRow]:
        if isinstance(cards, str):
            yield from (_row(line, place) for line in cards.splitlines() if line.strip())
        elif isinstance(cards, list):
            for index, card in enumerate(cards):
                yield _row(card, replace(place, key=f"{place.key}[{index}]"))
        elif isinstance(cards, dict):
            yield from self._rows_of_object(cards, place, depth)
        elif cards is not None:
            raise place.refuse("list_not_cards")

    def _rows_of_object(self, cards: dict[str, Any], at: ListRow, depth: int) -> Iterator[ListRow]:
        """An object is one card, or zones with their cards, or a map of cards to counts."""
        words = [key for key in cards if not self.pool.names.find(key, loosely=False)]
        zones = {k: self._zone_of(k) for k in words if isinstance(cards[k], list | dict)}
        if depth < _DEEPEST and set(zones.values()) - {None}:
            for key, value in cards.items():
                place = replace(at, key=f"{at.key}.{key}", zone=zones.get(key) or at.zone)
                if zones.get(key) is None:
                    self._pass_over(place.key, value)
                else:
                    yield from self._rows(value, place, depth + 1)
        elif find_parts(words).keys() & {"name", "id"}:
            yield _row(cards, at)
        else:
            for name, card in cards.items():
                more = card if isinstance(card, dict) else {"count": card}
                yield _row(more, replace(at, key=f"{at.key}.{name}"), name)


def _alone(value: Any) -> Any:
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _row(card: Any, place: ListRow, name: str = "") -> ListRow:
    if isinstance(card, str):
        return fill_row(place, {"name": card, "unknown": "no_such_card"})  # Read as a text line.
    if not isinstance(card, dict):
        raise place.refuse("list_not_cards")
    if place.unknown:
        card = {**card, "name": card.get("text"), "unknown": card.get("reason") or place.unknown}
    inner = card.get("card")
    cells = (
        _cells(inner, replace(place, key=f"{place.key}.card")) if isinstance(inner, dict) else {}
    )
    if cells:
        # Here the outer id is that of the entry, and the card's own count is the number in a box.
        cells["count"] = ""
        card = {key: value for key, value in card.items() if key not in ("card", "id")}
    return fill_row(place, {"name": name} | cells | _cells(card, place))


def _cells(card: dict[str, Any], place: ListRow) -> dict[str, str]:
    keys, cells = list(card), {}
    for part, index in find_parts(keys).items():
        value = card[keys[index]]
        if isinstance(value, str | None):
            cells[part] = value or ""
        elif part in ("name", "count", "zone"):
            raise replace(place, key=f"{place.key}.{keys[index]}").refuse("list_not_plain")
    return cells
