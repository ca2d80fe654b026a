"""What JSON and YAML are parsed to: lists, objects, flags, blanks, and text for all else."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from cardbase.core.files.decoding import NEVER_IN_TEXT
from cardbase.core.limits import SiteLimits
from rules import InputError, Problem
from rules.folding import squash

Object = dict[str, Any]

CARD_KEYS = frozenset(
    ("cards", "cardlist", "cartas", "cartes", "karten", "carte", "カード", "카드")
)

# Best first.
_NAME_KEYS = (
    *("name", "cardname", "nombre", "nome", "nom", "名前", "カード名", "이름"),
    *("title", "titulo", "titre", "titel", "titolo", "fullname", "displayname", "label", "slug"),
)

word = lru_cache(maxsize=4096)(squash)  # A key, whatever its case and punctuation.


class RepeatedKey(str):
    """A key that its object had already, with a number after it so that both values stay."""

    written: str


def make_object(pairs: list[tuple[str, Any]]) -> Object:
    made = dict(pairs)
    if len(made) == len(pairs):
        return made
    taken, made = set(made), {}
    uses: Counter[str] = Counter()
    for key, value in pairs:
        uses[key] += 1
        if key in made:
            while f"{key} {uses[key]}" in taken:
                uses[key] += 1
            repeat = RepeatedKey(f"{key} {uses[key]}")
            repeat.written, key = key, repeat
        made[key] = value
    return made


def too_deep(limits: SiteLimits, line: int | None = None) -> InputError:
    return InputError(Problem("sheet_too_deep", {"limit": limits.sheet_depth}, line=line))


def keys_of(objects: Iterable[Object]) -> list[str]:
    return list({key: None for each in objects for key in each})


def name_key(value: Object) -> str | None:
    """The key that holds the object's name."""
    found = [key for key in value if word(key) in _NAME_KEYS and isinstance(value[key], str)]
    return min(found, key=lambda key: _NAME_KEYS.index(word(key)), default=None)


def is_name_key(key: str) -> bool:
    return word(key) in _NAME_KEYS


def name_of(value: Object) -> str:
    return scalar_text(value[key]) if (key := name_key(value)) else ""


def scalar_text(value: str | bool | None) -> str:
    if isinstance(value, str):
        if NEVER_IN_TEXT.search(value):
            raise InputError(Problem("not_text"))
        return value.replace("\r\n", "\n").replace("\r", "\n").strip()
    return "" if value is None else "yes" if value else "no"


def is_collection(value: Any) -> bool:
    if isinstance(value, dict):
        return bool(value) and all(isinstance(each, dict) for each in value.values())
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)
