"""Where a document keeps its cards: in lists, in maps by name or id, or as one card alone."""

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardbase.spreadsheets.reading.grids import HeaderScore
from cardbase.spreadsheets.reading.nested.text_lists import are_texts, as_objects, lists_of_texts
from cardbase.spreadsheets.reading.nested.values import (
    CARD_KEYS,
    Object,
    is_collection,
    is_name_key,
    keys_of,
    name_of,
    scalar_text,
    word,
)

SAMPLE = 50  # Objects that tell what their list is like.
_WRAPPER_KEYS = CARD_KEYS | {"card", "data", "results", "records", "rows", "deck", "decks", "sets"}
# Lists of objects that are part of a card, though their items have names.
_PART_KEYS = frozenset(
    (
        *("attacks", "abilities", "effects", "moves", "skills", "powers", "faces", "cardfaces"),
        *("sides", "printings", "variants", "translations", "foreigndata", "foreignnames"),
        *("ataques", "habilidades", "efectos", "efeitos", "attaques", "effets", "attacchi"),
    )
)
_SET_KEYS = ("set", "setname", "edition", "expansion", "pack", "packname", "edicion")
_MOST_PARTS = 8


@dataclass
class CardList:
    key: str
    objects: list[Object]
    edition: str = ""

    @property
    def keys(self) -> list[str]:
        return keys_of(self.objects[:SAMPLE])


def is_card(value: Any, score: HeaderScore) -> bool:
    """Whether the value is one card, rather than something that holds cards."""
    if not isinstance(value, dict) or not value or _wraps(value) or lists_of_texts(value):
        return False
    lists = {key: found for key, each in value.items() if (found := _objects_in(each))}
    if not any(map(is_name_key, value)):
        plain = [each for each in value.values() if not isinstance(each, dict)]
        return lists.keys() <= set(filter(_is_part, lists)) and 2 * len(plain) > len(value)
    return not any(
        len(objects) > _MOST_PARTS or score(keys_of(objects)) > score(list(value))
        for key, objects in lists.items()
        if not _is_part(key) and name_of(objects[0]) and len(keys_of(objects[:SAMPLE])) > 2
    )


def find_lists(
    value: Any, score: HeaderScore, key: str = "", edition: str = ""
) -> Iterator[CardList]:
    """Give every list or map of objects, other than those inside a card."""
    if isinstance(value, list):
        value = [item for each in value for item in (each if isinstance(each, list) else [each])]
        objects = _objects_in(value)
        if any(map(_holds_cards, objects)) and all(_is_group(each) for each in objects if each):
            for each in objects:
                yield from find_lists(each, score, _set_name(each) or key, edition)
        elif objects:
            yield CardList(key, _without_outer_keys(objects), edition)
        elif not key and are_texts(value):
            yield CardList(key, as_objects(value), edition)
    elif not isinstance(value, dict):
        return
    elif value and all(map(_is_split_object, value.values())):
        pairs = [(own, dict(ChainMap(*reversed(items)))) for own, items in value.items()]
        yield CardList(key, _with_keys(pairs), edition)
    elif _is_map(value):
        pairs = [(own, each) for own, each in value.items() if isinstance(each, dict)]
        yield CardList(key, _with_keys(pairs), edition)
    elif _lists_by_name(value):
        yield CardList(key, [card for cards in value.values() for card in cards], edition)
    else:
        edition, texts = _set_name(value) or edition, lists_of_texts(value)
        for own, each in value.items():
            inner = key if key and word(own) in _WRAPPER_KEYS and edition else own
            if own in texts:
                yield CardList(inner, as_objects(each), edition)
            elif word(own) in _WRAPPER_KEYS and is_card(each, score) and name_of(each):
                yield CardList(inner, [each], edition)
            else:
                yield from find_lists(each, score, inner, edition)


def _is_part(key: str) -> bool:
    return word(key) in _PART_KEYS


def _objects_in(value: Any) -> list[Object]:
    """The items of a list that is mostly objects. Any other item keeps its row."""
    if not isinstance(value, list):
        return []
    filled = [each for each in value if each]
    if 2 * sum(isinstance(each, dict) for each in filled) <= len(filled):
        return []
    return [each if isinstance(each, dict) else {"value": each} if each else {} for each in value]


def _is_split_object(value: Any) -> bool:
    """Whether a dash before each key has made a list of one object, a common slip in YAML."""
    if not isinstance(value, list) or not all(isinstance(e, dict) and len(e) == 1 for e in value):
        return False
    keys = {key for each in value for key, inner in each.items() if not isinstance(inner, dict)}
    return 1 < len(keys) == len(value) and any(map(is_name_key, keys))


def _holds_cards(value: Object) -> bool:
    return any(word(key) in CARD_KEYS and is_collection(each) for key, each in value.items())


def _is_group(value: Object) -> bool:
    """Whether it holds cards, or has only a name and lists of objects, as its siblings that do."""
    others = [each for key, each in value.items() if not is_name_key(key)]
    return _holds_cards(value) or (bool(others) and all(map(_objects_in, others)))


def _wraps(value: Object) -> bool:
    is_named = any(map(is_name_key, value))
    return any(
        is_collection(each) or (isinstance(each, dict) and (not is_named or _holds_cards(each)))
        for key, each in value.items()
        if word(key) in _WRAPPER_KEYS and (word(key) != "sets" or not is_named)
    )


def _is_map(value: Object) -> bool:
    """Whether the object's values are cards, each under its name or its id."""
    inner = [each for each in value.values() if isinstance(each, dict)]
    others = [each for each in value.values() if not isinstance(each, dict)]
    if len(inner) <= len(others) or _wraps(value) or any(map(is_collection, others)):
        return False
    if any(len(each) > _MOST_PARTS and is_collection(each) for each in inner):
        return False  # A group of cards, beside settings or the like.
    groups = [all(map(is_collection, each.values())) or is_collection(each) for each in inner]
    return not any(map(_holds_cards, inner)) and not all(groups)


def _lists_by_name(value: Object) -> bool:
    """Whether each key is the name of a card, and holds its faces or its printings."""
    lists = [(key, each) for key, each in value.items() if each and _objects_in(each) == each]
    return len(lists) == len(value) > 0 and all(name_of(each[0]) == key for key, each in lists)


def _with_keys(pairs: list[tuple[str, Object]]) -> list[Object]:
    """Keep each card's key: as its name where it has none, and else as its id."""
    pairs = [(getattr(key, "written", key), each) for key, each in pairs]
    if all(key in each.values() for key, each in pairs):
        return [each for _, each in pairs]
    keys = keys_of(each for _, each in pairs)
    is_name = not any(map(is_name_key, keys)) and not all(key.isdigit() for key, _ in pairs)
    column = "name" if is_name else "id" if "id" not in map(word, keys) else "key"
    while column in keys:
        column = f"outer {column}"
    return [{column: key, **each} for key, each in pairs]


def _without_outer_keys(objects: list[Object]) -> list[Object]:
    """Open the items of a list such as `- Imp: {cost: 3}` or `- card: {name: Imp}`."""
    if not all(len(each) == 1 and is_collection(each) for each in objects):
        return objects
    pairs = [pair for each in objects for pair in each.items()]
    outer = {key for key, _ in pairs}
    if len(outer) == 1 and (name_of(pairs[0][1]) or word(pairs[0][0]) in _WRAPPER_KEYS):
        return [each for _, each in pairs]
    return _with_keys(pairs)


def _set_name(wrapper: Object) -> str:
    for key, each in wrapper.items():
        if word(key) in _SET_KEYS and isinstance(each, dict) and (name := name_of(each)):
            return name
    named = (each for key, each in wrapper.items() if word(key) in _SET_KEYS)
    return name_of(wrapper) or next((scalar_text(e) for e in named if isinstance(e, str)), "")
