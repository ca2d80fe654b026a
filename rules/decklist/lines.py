"""One card line of a list: a count, a name or an id, and perhaps a printing, zone or remark."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from rules.decklist.marks import (
    Mark,
    Shape,
    first_counts,
    likeliest_count,
    may_be_count,
    number_in,
    without_marks,
)
from rules.decklist.meanings import (
    DIGITS_OF_A_COUNT,
    CardLine,
    choose_by_column,
    described,
    find_printings,
    follow_marks,
    identify,
)
from rules.decklist.zones import find_tagged_zone, find_zone_id
from rules.folding import tidy
from rules.pool import CardPool

__all__ = ["CardLine", "find_printings", "read_card_line"]

GAP = "  "  # What a tab or a run of spaces becomes. A remark may follow it.
_GAP = re.compile(r"\s{2,}|\t")
_BEFORE_REMARK = re.compile(r"  | (?=-- )")
_LONGEST_LINE = 500
_MOST_COLUMNS = 3  # Before a remark: a count, a name and a printing.

_Find = Callable[[CardPool, str], CardLine]


def keep_gaps(text: str) -> str:
    """Tidy a line, but keep the gaps that may set a remark apart."""
    tidied = tidy(text)
    return tidied if tidied == text else GAP.join(map(tidy, _GAP.split(text.strip())))


def read_card_line(pool: CardPool, text: str) -> CardLine:
    """The first reading that names a card: the less that is stripped, the better."""
    cuts = [(tidy(text), ""), *(_remarks(text) if GAP in text or " -- " in text else ())]
    for read in (_by_name, _by_loose_name, _by_id):
        for before, remark in cuts:
            if line := read(pool, before):
                return _with_remark(pool, line, remark) if remark else line
    return _unknown(pool, cuts)


def _remarks(text: str) -> Iterator[tuple[str, str]]:
    """What stands before and after each gap, from right to left."""
    for gap in reversed(list(islice(_BEFORE_REMARK.finditer(text), _MOST_COLUMNS))):
        before = tidy(text[: gap.start()])
        if not may_be_count(before):
            yield before, text[gap.end() :]


def _by_name(pool: CardPool, text: str) -> CardLine | None:
    cuts = first_counts(text)
    first = list(islice(cuts, 1))
    # The whole line comes first, so that `7 Sisters` can be one card.
    may_be_name = not first or pool.names.any_starts_with(first[0][0])
    return _first(pool, chain([("", text)] if may_be_name else [], first, cuts), _named)


def _by_loose_name(pool: CardPool, text: str) -> CardLine | None:
    # Loosely, `-1 Imp` and `1 Imp` would be the same name.
    return _first(pool, list(first_counts(text)) or [("", text)], _loosely_named)


def _by_id(pool: CardPool, text: str) -> CardLine | None:
    """Read an id, alone or before a name. In `2 14` the count is first, in `1001 2` last."""
    if not pool.names.has_ids:
        return None
    if pool.names.find_id(text):
        return _with_id(pool, text)
    cuts = [
        (count, rest)
        for count, rest in first_counts(text)
        if len(count.strip("()[]")) <= DIGITS_OF_A_COUNT or not pool.names.find_id(count)
    ]
    return _first(pool, [*cuts, ("", text)], _with_id)


def _named(pool: CardPool, name: str) -> CardLine:
    return CardLine(pool.names.find(name, loosely=False), name, exact=True)


def _loosely_named(pool: CardPool, name: str) -> CardLine:
    return CardLine(pool.names.find(name), name)


def _with_id(pool: CardPool, text: str) -> CardLine:
    line = CardLine([], text, exact=True)
    if not (found := pool.names.find_id(text)):
        key, _, line.name = text.partition(" ")
        cards = pool.names.find(line.name.removeprefix("- "))
        found = [each for each in pool.names.find_id(key.strip("()[]")) if each[0] in cards]
    identify(line, found)
    return line


def _first(pool: CardPool, cuts: Iterable[tuple[str, str]], find: _Find) -> CardLine | None:
    editions = pool.index.terms("edition")
    for count, rest in cuts:
        for name, marks in without_marks(rest, editions) if len(rest) <= _LONGEST_LINE else ():
            if (line := find(pool, name)).cards:
                if follow_marks(pool, line, count, marks):
                    return line
                break  # `2 Bone Rex 3` has a number too many, and is no printing of Bone.
    return None


def _with_remark(pool: CardPool, line: CardLine, remark: str) -> CardLine:
    columns = f" {remark}".partition(" -- ")[0].strip()
    may_be_its_count = line.count is None and may_be_count(columns.partition(" ")[0])
    if may_be_its_count or _starts_with_cards(pool, columns):
        return CardLine([], line.name, line.count, zone=line.zone, has_remark=True)
    line.has_remark = True
    if zone := find_zone_id(pool.game, columns):
        line.zone = zone
    elif columns == remark.strip() and choose_by_column(pool, line, columns):
        return line
    else:
        line.cards = described(pool.game, line.cards, columns)
        line.passed += (remark,)
    return line


def _starts_with_cards(pool: CardPool, columns: str) -> bool:
    """A second column of cards, as in a printed list, must not be lost as a remark."""
    first, _, rest = columns.partition(GAP)
    text = f"{first} {rest.partition(GAP)[0]}" if may_be_count(first) else first
    other = _by_name(pool, text) if any(map(str.isdigit, text)) else None
    return other is not None and other.count is not None


def _unknown(pool: CardPool, cuts: list[tuple[str, str]]) -> CardLine:
    """Make out the count, name and zone of a line that names no card."""
    readings = [(_guess(pool, before), remark) for before, remark in reversed(cuts)]
    line, remark = next((each for each in readings if each[0].count is not None), readings[0])
    zone = line.zone or find_zone_id(pool.game, remark)
    return replace(line, zone=zone, has_remark=bool(remark))


def _guess(pool: CardPool, text: str) -> CardLine:
    count, rest = likeliest_count(text)
    if len(rest) > _LONGEST_LINE:
        return CardLine([], text)
    *_, (name, marks) = without_marks(rest, pool.index.terms("edition"))
    zones = [find_tagged_zone(pool.game, mark.text) for mark in marks]
    counts = _last_counts([mark for mark, zone in zip(marks, zones, strict=True) if not zone])
    if count and marks and marks[0].shape is Shape.WORD:
        name = f"{name} {marks[0].written}"  # With a count before it, `Agent 47` is the name.
    count = count or next(counts, "")
    return CardLine([], name, number_in(count) if count else None, zone=max(zones, default=""))


def _last_counts(marks: list[Mark]) -> Iterator[str]:
    yield from (mark.text for mark in marks if mark.shape is Shape.COUNT)
    for place, mark in enumerate(marks):
        if may_be_count(mark.text) and (place == 0 or mark.shape is Shape.BRACKETS):
            yield mark.text
