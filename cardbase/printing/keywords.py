"""Finding keywords in a card's text. Pages use this too, so it needs no ReportLab."""

import re
from collections.abc import Iterable

from rules import Term


def bold_pattern(keywords: Iterable[Term], phrases: Iterable[str] = ()) -> re.Pattern[str] | None:
    """Finds the phrases as written, and the keywords in any case that starts with a capital."""
    spellings = (spelling for keyword in keywords for spelling in keyword.spellings)
    options = {re.escape(phrase) for phrase in phrases if phrase}
    options |= {f"{re.escape(s[0].upper())}(?i:{re.escape(s[1:])})" for s in spellings}
    longest_first = "|".join(sorted(options, key=lambda option: (-len(option), option)))
    # A Korean word takes its particles without a space, so Hangul may follow a keyword.
    return re.compile(rf"(?<!\w)({longest_first})(?![^\W가-힣])") if options else None
