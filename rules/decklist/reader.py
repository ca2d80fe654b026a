"""Reading a whole text list as a deck."""

import re
from collections.abc import Iterator
from datetime import date

from rules.decklist.context import read_lines
from rules.decklist.kinds import Kind, Line, is_type_heading
from rules.decklist.placing import Placed, place_lines
from rules.decklist.zones import find_heading
from rules.folding import suggest as suggest_among
from rules.model.decks import CONSIDERING, Deck, Entry, UnknownLine, merge_entries
from rules.pool import CardPool
from rules.problems import InputError, Problem

__all__ = ["find_heading", "is_type_heading", "read_decklist"]

LINE_BREAK = re.compile(r"\r\n|[\r\n\u2028\u2029]")
SUGGESTED_LINES = 50  # A near-miss search reads every name, so a list of junk gets few.
_LINES_UNDER_A_TITLE = 2
_LONGEST_QUOTE = 200
_SAID_ONCE = (Kind.TITLE, Kind.FORMAT)


def read_decklist(
    pool: CardPool, text: str, *, suggest: bool = True, format: str = "", on: date | None = None
) -> Deck:
    """Read a text list. A line that may be a card, and names none, is kept as an unknown line.

    `format` is the one that the deck will be checked in, if it is not for the list to say, and
    `on` the day. They tell whether a whole deck stands above a blank line.
    """
    lines, notices = read_lines(pool, _split(pool, text))
    named = next(filter(None, map(pool.game.find_format, _values(lines, Kind.FORMAT))), None)
    sized_by = (pool.game.find_format(format) if format else None) or named
    placed, moves = place_lines(pool, lines, sized_by.id if sized_by else "", on)
    entries, unknown = _sort_out(pool, lines, placed, SUGGESTED_LINES if suggest else 0)
    notices += [*moves, *_passed_over(pool, lines)]
    return Deck(
        merge_entries(entry for entry in entries if entry.zone != CONSIDERING),
        tuple(unknown),
        title=next(_values(lines, Kind.TITLE), ""),
        format=named.id if named else "",
        notes="\n".join(_values(lines, Kind.NOTES)),
        notices=tuple(sorted(notices, key=lambda notice: notice.line or 0)),
        considering=merge_entries(entry for entry in entries if entry.zone == CONSIDERING),
    )


def _split(pool: CardPool, text: str) -> list[str]:
    limits = pool.limits
    if len(text.encode(errors="replace")) > limits.decklist_bytes:
        raise InputError(Problem("decklist_too_large", {"limit": limits.decklist_bytes}))
    lines = LINE_BREAK.split(text.removeprefix("\ufeff").rstrip())
    if len(lines) > limits.decklist_lines:
        raise InputError(Problem("decklist_too_long", {"limit": limits.decklist_lines}))
    return lines


def _values(lines: list[Line], kind: Kind) -> Iterator[str]:
    return (line.value for line in lines if line.kind is kind)


def _sort_out(
    pool: CardPool, lines: list[Line], placed: list[Placed], suggested_lines: int
) -> tuple[list[Entry], list[UnknownLine]]:
    entries: list[Entry] = []
    unknown: list[UnknownLine] = []
    total, title = 0, _possible_title(pool, lines, placed)
    for each in placed:
        card, text, count = each.line.card, each.line.text, each.count
        total += max(count, 0)
        if total > pool.limits.decklist_cards:
            values = {"limit": pool.limits.decklist_cards, "text": text}
            raise InputError(Problem("too_many_cards", values, line=each.number))
        if reason := _fault(each, queried=each.line.queried or each is title):
            near = _suggest(pool, each.line) if len(unknown) < suggested_lines else ()
            unknown.append(UnknownLine(each.number, text, reason, near, each.zone, max(count, 1)))
        else:
            entries.append(Entry(each.zone or each.usual_zone, card.cards[0], count, card.printing))
    return entries, unknown


def _fault(placed: Placed, *, queried: bool) -> str:
    if placed.count < 1:
        return "bad_count"
    if len(cards := placed.line.card.cards) != 1:
        return "ambiguous" if cards else "no_such_card"
    return "maybe_title" if queried else ""


def _possible_title(pool: CardPool, lines: list[Line], placed: list[Placed]) -> Placed | None:
    """A first name without a count, above lines that all have one, may be a title."""
    if len(placed) <= _LINES_UNDER_A_TITLE:
        return None
    first, *rest = placed
    card = first.line.card
    if card.count is not None or card.printing or first.zone:
        return None
    headed = any(line.kind in (Kind.ZONE, Kind.GROUP) for line in lines[: first.number])
    if headed or any(each.line.card.count is None for each in rest):
        return None
    # A leader needs no count, unless the list has another.
    others = (each.zone or each.usual_zone for each in rest if each.line.card.cards)
    only_leader = pool.game.zones[first.usual_zone].leader and first.usual_zone not in others
    return None if only_leader else first


def _suggest(pool: CardPool, line: Line) -> tuple[str, ...]:
    return tuple(map(pool.names.label, line.card.cards or pool.names.suggest(line.card.name)))


def _passed_over(pool: CardPool, lines: list[Line]) -> Iterator[Problem]:
    game = pool.game
    firsts: dict[Kind, str] = {}
    for number, line in enumerate(lines, start=1):
        if line.notice:
            yield Problem(line.notice, {"text": _quote(line.text)}, line=number)
        elif line.kind is Kind.CARD:
            if line.card.passed and len(line.card.cards) == 1:
                text, name = _quote(" ".join(line.card.passed)), line.card.cards[0].name
                yield Problem("passed_remark", {"text": text, "name": name}, line=number)
        elif line.kind is Kind.FORMAT and not game.find_format(line.value):
            name = _quote(line.value)
            near = suggest_among(name, (each.name for each in game.formats.values()))
            yield Problem("passed_format", {"name": name}, near, line=number)
        elif line.kind in _SAID_ONCE and firsts.setdefault(line.kind, line.value) != line.value:
            yield Problem("passed_line", {"text": _quote(line.text)}, line=number)


def _quote(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
