"""Finds keywords in a card's text. Pages use this too, so it needs no ReportLab."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rules import Card, Game, Term


def bold_pattern(keywords: Iterable[Term], phrases: Iterable[str] = ()) -> re.Pattern[str] | None:
    """Finds the phrases as written, and the keywords in any case that starts with a capital."""
    spellings = (spelling for keyword in keywords for spelling in keyword.spellings)
    options = {re.escape(phrase) for phrase in phrases if phrase}
    options |= {f"{re.escape(s[0].upper())}(?i:{re.escape(s[1:])})" for s in spellings}
    longest_first = "|".join(sorted(options, key=lambda option: (-len(option), option)))
    # Korean and Japanese words take their particles without a space, in Hangul and in hiragana.
    return re.compile(rf"(?<![^\Wぁ-ゖ])({longest_first})(?![^\W가-힣ぁ-ゖ])") if options else None


def reminders(card: Card, game: Game, text: str, language: str) -> Iterator[str]:
    """Explain each keyword that the card has or its text names, unless the text does."""
    if language.partition("-")[0] != game.language.partition("-")[0]:
        return  # Descriptions are written in the game's language alone.
    keywords = game.terms["keyword"]
    pattern = _pattern_of(game)
    names = (*card.terms("keyword"), *(pattern.findall(text) if pattern else ()))
    found = {term.name: term for name in names if (term := keywords.find(name))}
    for term in found.values():
        if term.description and term.description not in text:
            yield f"({term.names.get(language, term.name)}: {term.description})"


@lru_cache(maxsize=16)
def _pattern_of(game: Game) -> re.Pattern[str] | None:
    return bold_pattern(game.terms["keyword"])
