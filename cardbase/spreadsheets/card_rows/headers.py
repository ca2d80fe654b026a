"""What a header's words say about its column. The words themselves are in `headers.toml`."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from rules.folding import fold, singulars, squash

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[a-z]+|[^\W\d_a-z]+|\d+|#")
_WITHOUT_SPACES = re.compile("[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]")
_REMARK = re.compile(r"(?<=\w)\s*(?:\([^()]*\)|\[[^][]*\])$")  # As in `Cost (0-9)`.
_PLACE = re.compile(r"(?:\d{1,2}[.):_]?|#) ?[^\W\d]{2}")  # As in `2. Cost`, and a comment's mark.
_LONGEST_HEADER = 60
_WEAKER = 100  # Added to the rank of a word that is found beside a language or a suffix.


def words_of(header: str) -> list[str]:
    """Split `flavorText`, `flavor_text` and `Flavor Text` alike."""
    return _WORD.findall(fold(_CAMEL_HUMP.sub(" ", header)))


def last_word(header: str) -> str:
    return "".join(words_of(header)[-1:])


@lru_cache(maxsize=4096)
def roles_of(header: str) -> dict[str, int]:
    """Give the roles that a header may name, each with a rank. The lowest is the surest."""
    found: dict[str, int] = {}
    for step, reading in enumerate(_readings(header) if len(header) <= _LONGEST_HEADER else ()):
        for spelling in _spellings(reading):
            for role, rank in _roles().get(spelling, {}).items():
                found.setdefault(role, rank + _WEAKER * max(step - 1, 0))
        if found:
            break
    if not found and len(header) <= _LONGEST_HEADER:
        words = [word for word in words_of(header) if word not in _marks()["deck"]]
        if len(words) < len(words_of(header)) and "copies" in roles_of(" ".join(words)):
            return {"copies": _WEAKER}
        if words[2:] and words[1] in _marks()["filler"] and means_name(words[0]):
            return {"name": 3 * _WEAKER}  # `Name of spell`
        words = [word for word in words if word not in _marks()["filler"]]
        if words[1:] and all("text" in roles_of(word) for word in words):  # `Effect description`
            return {"text": _WEAKER}
    return found


def means_name(text: str) -> bool:
    """Whether it is a language's own word for a name, and not one such as `title` or `card`."""
    return roles_of(text).get("name") == 0


def has_mark(header: str, mark: str) -> bool:
    """Whether the header holds one of that list's words, or of its pairs of words."""
    words, known = words_of(header), _marks()[mark]
    runs = (*words, *map("".join, pairwise(words)))
    # `Notices` is no Spanish plural of `Notiz`.
    forms = (form for run in runs for form in singulars(run) if form == run or form[-1:] != "z")
    if not known.isdisjoint(forms):
        return True
    return any(word in header for word in known if _WITHOUT_SPACES.match(word))


def opens_with(header: str, mark: str) -> bool:
    """Whether the first of several words is one of that list's."""
    words = words_of(header)
    return len(words) > 1 and has_mark(words[0], mark)


def is_all_mark(header: str, mark: str) -> bool:
    """Whether the header is such a word and little else, as `Old cards 2` is."""
    fillers = _marks()["filler"]
    words = [w for w in words_of(header) if w[1:] and fillers.isdisjoint(singulars(w))]
    telling = [word for word in words if not word.isdigit()]
    return bool(telling) and all(has_mark(word, mark) for word in telling)


def without_language(header: str) -> str | None:
    """Give the other words of a header such as `name_fr`, or None if it names no language."""
    words, languages = words_of(header), _marks()["language"]
    if not words or languages.isdisjoint((words[0], words[-1])):
        return None
    return " ".join(word for word in words if word not in languages)


def _readings(header: str) -> Iterator[list[str]]:
    """Give the header's words, and then fewer and fewer of them."""
    words, marks = words_of(header), _marks()
    yield words
    words = words[1:] if _PLACE.match(header) else words
    for prefix in marks["prefix"]:
        words = [word.removeprefix(prefix) or word for word in words]
    yield (words := [word for word in words if word not in marks["filler"]])
    yield (words := [word for word in words if word not in marks["language"]])
    if words[1:] and words[-1] in marks["suffix"]:
        yield words[:-1]
    if (bare := _REMARK.sub("", header)) != header:
        yield from _readings(bare)


def _spellings(words: list[str]) -> list[str]:
    return ["".join(words)] if "#" in words else singulars("".join(words))


@cache
def _tables() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _roles() -> dict[str, dict[str, int]]:
    roles: dict[str, dict[str, int]] = {}
    for role, languages in _tables()["roles"].items():
        for listed in languages.values():
            for rank, word in enumerate(listed.split(",")):
                roles.setdefault(_spellings(words_of(word))[0], {}).setdefault(role, rank)
    return roles


@cache
def _marks() -> dict[str, set[str]]:
    return {
        mark: {squash(word) for listed in languages.values() for word in listed.split(",")}
        for mark, languages in _tables()["marks"].items()
    }
