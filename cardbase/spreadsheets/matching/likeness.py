"""How alike two names are, or a row and a card."""

import re
from bisect import bisect
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping

from rapidfuzz import fuzz, process

from rules import Card
from rules.folding import fold
from rules.model.fields import Value

NAME_LIKENESS, TERM_LIKENESS = 85, 75  # Out of 100.
_MOST_PAIRS = 2_000_000
_NEIGHBOURS = 3
_MOST_FOUND = 3
_SHORTEST_TEXT = 10
_NOT_COMPARED = ("aliases", "retired")
_DIGITS = re.compile(r"\d+")


def comparable(value: Value | None) -> Hashable:
    """Terms are the same in any order, and text wherever its lines break."""
    if isinstance(value, str):
        return " ".join(value.split())
    return frozenset(value) if isinstance(value, tuple) else value


def content(values: Mapping[str, Value | None]) -> Hashable:
    return frozenset((name, comparable(value)) for name, value in values.items())


def fields_in_use(cards: Iterable[Card]) -> set[str]:
    """A column that is new to the game differs in every card, so only these tell cards apart."""
    return {name for card in cards for name in card.values}


def differences(values: Mapping[str, Value | None], card: Card) -> dict[str, Value | None]:
    return {
        name: value
        for name, value in values.items()
        if name not in _NOT_COMPARED and comparable(value) != comparable(card.get(name))
    }


def resemblance(values: Mapping[str, Value | None], card: Card, name: str = "") -> float:
    """Give how much of the card these values would leave as it is, from 0 to 1.

    A close `name` adds to that. Any other takes nothing away, since a rename may be complete.
    """
    changed = differences(values, card)
    scores = [_likeness(value, card.get(field)) for field, value in changed.items()]
    scores += [1 for field in card.values if field not in changed]
    if name and fuzz.ratio(fold(name), fold(card.name)) >= TERM_LIKENESS:
        scores += [1, 1]
    return sum(scores) / len(scores) if scores else 0.5


def _likeness(one: Value | None, other: Value | None) -> float:
    if isinstance(one, str) and isinstance(other, str) and len(one) >= _SHORTEST_TEXT:
        return fuzz.ratio(one, other, score_cutoff=TERM_LIKENESS) / 100
    return 0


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
