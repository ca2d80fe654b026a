"""The example decks that a game brings as text."""

import re
from dataclasses import dataclass

import rules
from rules.definition.vocabulary import label_for

_HEADER = re.compile(r"^# ?(format|about) ?:(.*)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Example:
    slug: str
    name: str
    about: str
    format: rules.Format
    deck: rules.Deck


def read_example(pool: rules.CardPool, slug: str, text: str) -> Example:
    deck = rules.read_decklist(pool, text)
    headers = {key.lower(): value.strip() for key, value in _HEADER.findall(text)}
    format = pool.game.find_format(headers.get("format", "")) or pool.game.default_format
    return Example(slug, deck.title or label_for(slug), headers.get("about", ""), format, deck)
