"""New names and terms that may be slips for known ones."""

import re
from bisect import bisect
from collections.abc import Callable, Collection, Iterable

from rapidfuzz import fuzz, process

from rules.folding import fold

NAME_LIKENESS, TERM_LIKENESS = 85, 75  # Out of 100.
_MOST_PAIRS = 2_000_000
_NEIGHBOURS = 3
_MOST_FOUND = 3
_DIGITS = re.compile(r"\d+")


def find_close(new: Collection[str], known: Iterable[str], likeness: int) -> dict[str, list[str]]:
    """By new name, the known ones that it is near, best first."""
    spellings = {fold(name): name for name in known} if new else {}
    if not spellings:
        return {}
    everything = list(spellings)
    few = len(new) * len(everything) <= _MOST_PAIRS
    candidates = (lambda _: everything) if few else _neighbours(everything)
    close = {}
    for name in new:
        folded = fold(name)
        found = process.extract(
            folded, candidates(folded), scorer=fuzz.ratio, limit=_MOST_FOUND, score_cutoff=likeness
        )
        # Another number is another card of a series, not a slip.
        stem = _DIGITS.sub("", folded)
        if near := [spellings[each] for each, _, _ in found if _DIGITS.sub("", each) != stem]:
            close[name] = near
    return close


def _neighbours(names: list[str]) -> Callable[[str], list[str]]:
    """A slip leaves a name's start or its end intact, so it sorts nearby from one of them."""
    forwards, backwards = sorted(names), sorted(name[::-1] for name in names)

    def around(ordered: list[str], name: str) -> list[str]:
        at = bisect(ordered, name)
        return ordered[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]

    def find(name: str) -> list[str]:
        by_end = (each[::-1] for each in around(backwards, name[::-1]))
        return list(dict.fromkeys((*around(forwards, name), *by_end)))

    return find
