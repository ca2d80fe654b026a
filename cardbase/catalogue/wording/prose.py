"""A game's how-to-play page, which may hold the same text in several languages."""

import re
from typing import NamedTuple

from django.utils.translation import get_language

_MARK = re.compile(r"^<!--\s*language:\s*([\w-]+)\s*-->[ \t\r]*$", re.MULTILINE)


class Prose(NamedTuple):
    language: str
    text: str


def own_prose(text: str) -> str:
    """The part in the game's own language, which comes first."""
    return _MARK.split(text, maxsplit=1)[0]


def prose_for_reader(text: str, own_language: str) -> Prose:
    """The part in the reader's language, or else the first."""
    own, *marked = _MARK.split(text)
    parts = [(own_language, own), *zip(map(str.lower, marked[::2]), marked[1::2], strict=True)]
    written = [(language, part) for language, part in parts if part.strip()] or parts
    chosen = next(
        (language for language, _ in written if language == get_language()), written[0][0]
    )
    return Prose(chosen, "".join(part for language, part in written if language == chosen))
