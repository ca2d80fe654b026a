"""Lists in which each text is a card, as party games keep them."""

from collections.abc import Collection
from typing import Any

from cardbase.spreadsheets.reading.grids import has_letters, is_phrase
from cardbase.spreadsheets.reading.nested.values import (
    CARD_KEYS,
    Object,
    is_collection,
    is_name_key,
    word,
)
from rules.folding import tidy

_MOST_LINES, _MOST_WORDS = 20, 50  # That one card has in a list.
_MOST_ABOUT_A_SET = 3  # Values, such as its name and its author. With more, it is a card.


def lists_of_texts(value: Object) -> set[str]:
    """Give their keys."""
    lists = {key: each for key, each in value.items() if are_texts(each)}
    if len(lists) == len(value) and not any(map(is_name_key, value)):
        return set(lists)
    if sum(not isinstance(each, list | dict) for each in value.values()) > _MOST_ABOUT_A_SET:
        return set()
    is_alone = not any(map(is_collection, value.values()))
    long = {
        key
        for key, texts in lists.items()
        if _count_phrases(texts) > _MOST_LINES
        or (is_alone and (len(texts) > _MOST_WORDS or word(key) in CARD_KEYS))
    }
    return long and long | {key for key, texts in lists.items() if _are_phrases(texts)}


def unread_texts(document: Any, read: Collection[str]) -> list[str]:
    """Give the keys of its lists of phrases that were too short to be taken for cards."""
    if not isinstance(document, dict):
        return []
    keys = (key for key, each in document.items() if are_texts(each) and _are_phrases(each))
    return [key for key in keys if key not in read]


def are_texts(value: Any) -> bool:
    are_plain = isinstance(value, list) and all(isinstance(each, str) for each in value)
    return are_plain and any(map(has_letters, value))


def as_objects(texts: list[str]) -> list[Object]:
    """Single words may be a list of colours or of files, so nothing says that they are a card's."""
    key = "text" if _are_phrases(texts) else "value"
    return [{key: each} if each else {} for each in texts]


def _are_phrases(texts: list[str]) -> bool:
    return 2 * _count_phrases(texts) > len(texts)


def _count_phrases(texts: list[str]) -> int:
    return sum(is_phrase(tidy(each)) for each in texts)
