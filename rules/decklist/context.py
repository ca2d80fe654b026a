"""Lines that only their neighbours explain: numbering, a preamble, and Arena's title."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from rules.decklist.kinds import Kind, Line, is_type_heading, read_line
from rules.decklist.marks import likeliest_count
from rules.pool import CardPool
from rules.problems import Problem

_NUMBERED = re.compile(r"\s*(\d{1,4})(?:\.-|[.)．）](?!\d))\s*(?=\S)")
_SHORTEST_NUMBERING = 3
_SHORTEST_WITH_A_GAP = 5


def read_lines(pool: CardPool, texts: Sequence[str]) -> tuple[list[Line], list[Problem]]:
    """Read each line of a list in its context. The notices are those of the whole list."""
    numbering, notices = _numbering(pool, texts), []
    if numbering:
        values = {"last": max(int(found[1]) for found in numbering.values())}
        notices.append(Problem("passed_numbering", values, line=min(numbering) + 1))
    lines = [
        read_line(pool, text[numbering[place].end() :] if place in numbering else text)
        for place, text in enumerate(texts)
    ]
    for place, line in list(_second_thoughts(pool, lines)):
        lines[place] = line
    for place in range(_start(pool, lines)):
        lines[place] = _in_preamble(lines[place])
    return lines, notices


def _numbering(pool: CardPool, texts: Sequence[str]) -> dict[int, re.Match[str]]:
    """By line, the numbers that run 1., 2., 3. down the list. They may start again from 1."""
    marked = {
        place: found
        for place, text in enumerate(texts)
        if (found := _NUMBERED.match(text)) and not pool.names.find(text, loosely=False)
    }
    numbers = [int(found[1]) for found in marked.values()]
    if not numbers or numbers[0] != 1:
        return {}
    # A new run starts only after a heading or a blank line. Elsewhere 1, 2, 3, 1 are counts.
    steps = {
        number - before
        for (_, before), (place, number) in pairwise(zip(marked, numbers, strict=True))
        if number != 1 or place - 1 in marked
    }
    counted = all(_starts_counted(pool, each.string[each.end() :]) for each in marked.values())
    runs = steps <= {1} and (max(numbers) >= _SHORTEST_NUMBERING or counted)
    lost_a_line = steps == {1, 2} and len(numbers) >= _SHORTEST_WITH_A_GAP
    return marked if runs or lost_a_line else {}


def _starts_counted(pool: CardPool, text: str) -> bool:
    """The number of `7 Sisters` is part of a name, and that of `1001 [Ramp]` an id."""
    return bool(likeliest_count(text)[0]) and read_line(pool, text).card.count is not None


def _second_thoughts(pool: CardPool, lines: list[Line]) -> Iterator[tuple[int, Line]]:
    for place, (line, after) in enumerate(pairwise(lines)):
        if line.notice and line.text.lower() in ("about", "about:"):
            if after.text[:5].lower() == "name ":
                yield place, replace(line, notice="")
                yield place + 1, Line(Kind.TITLE, after.text, after.card, value=after.text[5:])
        elif line.text.endswith(")") and _heads_its_total(pool, lines, place):
            yield place, Line(Kind.GROUP, line.text, line.card, notice="passed_line")


def _heads_its_total(pool: CardPool, lines: list[Line], place: int) -> bool:
    """`Gold (3)` is a type's heading, not the card Gold, when three cards stand under it."""
    line, after = lines[place], lines[place + 1]
    if not line.card.cards or line.text[0].isdigit() or not after.text[:1].isdigit():
        return False
    if not line.card.count or not is_type_heading(pool, line.text):
        return False
    below = lines[place + 1 : place + 1 + line.card.count]
    block = takewhile(lambda each: each.kind is Kind.CARD and each.text[0].isdigit(), below)
    return sum(each.card.count or 1 for each in block) == line.card.count


def _start(pool: CardPool, lines: list[Line]) -> int:
    """The place of the line that ends the preamble, or 0. That line is marked as read."""
    patterns = pool.game.lists.start
    found = (place for place, line in enumerate(lines) if line.text and patterns.match(line.text))
    if not patterns or (start := next(found, None)) is None:
        return 0
    if lines[start].kind is Kind.CARD and not lines[start].card.cards:
        lines[start] = replace(lines[start], kind=Kind.GROUP, notice="passed_line")
    # A zone's heading above its cards starts the list too, for those who write in another order.
    for place, (line, after) in enumerate(pairwise(lines[:start])):
        if line.kind is Kind.ZONE and after.card.cards:
            return place
    return start


def _in_preamble(line: Line) -> Line:
    if line.kind is Kind.CARD and (line.queried or (line.card.cards and line.card.count)):
        return replace(line, queried=True)
    if line.kind in (Kind.CARD, Kind.ZONE, Kind.GROUP):
        return replace(line, kind=Kind.PASSED, notice="passed_preamble")
    return line
