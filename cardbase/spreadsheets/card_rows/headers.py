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
# As in `Qty: how many to print`. A Japanese or Chinese one has no spaces.
_EXPLANATION = re.compile(
    r"(?<=\w)(?: ?[(\[](?=[^)\]]{1,200}.?$)| ?[（【]|[:?] |：| [-–—=] )"
    r"(?:(?:\S{1,40} ){2}.+|[\u3000-\u9fff].{7,})"
)
_PLACE = re.compile(r"(?:\d{1,2}[.):_]?|#) ?[^\W\d]{2}")  # As in `2. Cost`, and a comment's mark.
_PROSE = {"text", "flavor"}
_LONGEST_HEADER = 60
_WEAKER = 100  # Added to the rank of a word that is found beside a language or a suffix.


def words_of(header: str) -> list[str]:
    """Split `flavorText`, `flavor_text` and `Flavor Text` alike."""
    return _WORD.findall(fold(_CAMEL_HUMP.sub(" ", header)))


def last_word(header: str) -> str:
    return "".join(words_of(header)[-1:])


def without_explanation(header: str) -> str:
    """Give `Speed` for `Speed (the higher goes first)`."""
    return _EXPLANATION.sub("", header)


def without_remark(header: str) -> str:
    """Give `Effect` for `Effect (day)` too."""
    return _REMARK.sub("", without_explanation(header))


@lru_cache(maxsize=4096)
def roles_of(header: str) -> dict[str, int]:
    """Give the roles that a header may name, each with a rank. The lowest is the surest."""
    if found := roles_spelt(header):
        return found
    explained = roles_spelt(without_explanation(header))
    return {role: rank + 3 * _WEAKER for role, rank in explained.items()}


@lru_cache(maxsize=4096)
def roles_spelt(text: str) -> dict[str, int]:
    """The same for what may be a card's cell, in which `Effect: draw a card` names no column."""
    if len(text) > _LONGEST_HEADER:
        return {}
    found: dict[str, int] = {}
    for step, reading in enumerate(_readings(text)):
        for spelling in _spellings(reading):
            for role, rank in _roles().get(spelling, {}).items():
                found.setdefault(role, rank + _WEAKER * max(step - 1, 0))
        if found:
            return found
    return {"copies": _WEAKER} if _counts_copies(text) else _roles_of_phrase(text)


def _counts_copies(text: str) -> bool:
    """As `Qty per deck`, `Número de copias` and `# to print` do, and `Deck #` does not."""
    words, marks = words_of(text), _marks()
    denies = len(words) == 2 and words[0] == "no" and "." not in text  # As `No print` does.
    asks = bool(words) and has_mark(words[0], "how_many") and not denies
    rest = [word for word in words[asks:] if word not in marks["deck"]]
    if rest != words and "copies" in roles_spelt(" ".join(rest)):
        return True
    said = [word for word in rest if marks["filler"].isdisjoint(singulars(word))]
    if not said:
        return asks and not marks["counted"].isdisjoint(words)
    return len(words) > len(said) == 1 and "copies" in roles_spelt(said[0])


def _roles_of_phrase(text: str) -> dict[str, int]:
    marks = _marks()
    words = [word for word in words_of(text) if word not in marks["deck"]]
    if words[2:] and words[1] in marks["filler"] and means_name(words[0]):
        return {"name": 3 * _WEAKER}  # `Name of spell`
    words = [word for word in words if word not in marks["filler"]]
    shared = set.intersection(*({*roles_spelt(word)} for word in words)) if words[1:] else set()
    # `Name/Title` and `Effect description` say one thing twice, and `Faction colour` does not.
    return dict.fromkeys(sorted(shared if "/" in text else shared & _PROSE), _WEAKER)


def languages_of(header: str, role: str = "") -> set[str]:
    """Give the languages in which it is the word for that role, or for any."""
    return {
        language
        for each, languages in _tables()["roles"].items()
        if role in ("", each) and each in roles_of(header)
        for language, listed in languages.items()
        if squash(header) in map(squash, listed.split(","))
    }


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
