"""What the marks beside a card's name mean: a count, a printing, a zone, or nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter

from rules.decklist.marks import Mark, Shape, may_be_count, number_in
from rules.decklist.zones import find_tagged_zone
from rules.folding import fold
from rules.model.cards import Card, Printing
from rules.model.game import Game
from rules.pool import CardPool

_Printings = list[tuple[Card, Printing]]
_DIGITS_OF_A_COUNT = 2  # A longer number that is the card's id is no count.


@dataclass(frozen=True, slots=True)
class CardLine:
    cards: list[Card]  # Several where they share the name, and none for an unknown name.
    name: str
    count: int | None = None  # None where the line gives no count.
    printing: Printing | None = None
    zone: str = ""  # A zone's id or `CONSIDERING`, where a tag gives one.
    passed: tuple[str, ...] = ()  # The marks and the remark that meant nothing.
    exact: bool = False  # Whether the card was found without dropping spaces and punctuation.
    has_remark: bool = False


def follow_marks(pool: CardPool, line: CardLine, count: str, marks: list[Mark]) -> CardLine | None:
    """Apply a count and marks to a line. None where they leave its card or its count in doubt."""
    if len(count) > _DIGITS_OF_A_COUNT and (found := _with_id(pool, line, count.strip("()[]"))):
        line = identified(line, found)
    elif count:
        line = CardLine(line.cards, line.name, number_in(count), line.printing, exact=line.exact)
    rest = marks[::-1]
    while rest:
        mark = rest.pop()
        if (followed := _follow(pool, line, mark, rest)) is None:
            return None
        line = followed
    return line


def identified(line: CardLine, found: _Printings) -> CardLine:
    """The line as one of these printings, or as all their cards if they have several."""
    cards = list(dict.fromkeys(card for card, _ in found))
    return replace(line, cards=cards, printing=found[0][1] if len(cards) == 1 else None)


def described(game: Game, cards: list[Card], columns: str) -> list[Card]:
    """The only namesake whose identity values all stand in these columns, or else all of them."""
    if len(cards) == 1:
        return cards
    text = f" {_as_words(columns)} "
    fitting = [
        card
        for card in cards
        if (values := list(_identity(game, card)))
        and all(any(f" {_as_words(each)} " in text for each in value) for value in values)
    ]
    return fitting if len(fitting) == 1 else cards


def find_printings(cards: list[Card], edition: str, number: str) -> _Printings:
    """The printings in an edition: only those with this number or key, if there are any."""
    found = [(card, p) for card in cards for p in card.printings if p.edition == edition]
    if numbered := _numbered(found, number):
        return numbered
    return found if number else sorted(found, key=lambda each: bool(each[1].number))


def _follow(pool: CardPool, line: CardLine, mark: Mark, rest: list[Mark]) -> CardLine | None:
    """Apply one mark. An edition takes its number from the end of `rest`."""
    if mark.shape is Shape.COUNT:
        return _counted(line, mark.text)
    if mark.shape in (Shape.BRACKETS, Shape.EDITION) and (printed := _printed(pool, mark)):
        edition, number = printed
        after = "" if number else _take_number(rest)
        return _in_edition(line, edition, number or after, f"{mark.written} {after}".rstrip())
    if mark.shape is not Shape.WORD and (zone := find_tagged_zone(pool.game, mark.text)):
        return replace(line, zone=zone)
    counts = may_be_count(mark.text) and line.count is None
    found = _with_id(pool, line, mark.text)
    if found and not (counts and len(mark.text) <= _DIGITS_OF_A_COUNT):
        return identified(line, found)
    if mark.shape is Shape.WORD:
        # Beside `Agent 46`, `Agent 47` is a slip or a card that we lack, and not 47 Agents.
        sure = counts and not pool.names.has_numbered(line.name)
        return _counted(line, mark.text) if sure else None
    if mark.shape is Shape.BRACKETS:
        return _follow_brackets(pool, line, mark, rest)
    return _passing(line, mark.written)


def _follow_brackets(
    pool: CardPool, line: CardLine, mark: Mark, rest: list[Mark]
) -> CardLine | None:
    """Brackets hold a namesake's mark, a count, or an edition or category from elsewhere."""
    if marked := _marked(pool, line, mark.text):
        return replace(line, cards=marked)
    if may_be_count(mark.text) and line.count is None:
        slip = mark.written[0] == "(" and pool.names.has_numbered(line.name, "(")
        return None if slip and len(line.cards) == 1 else _counted(line, mark.text)
    number = _take_number(rest)
    # `Imp (Eldr)` is a slip for `Imp (Elder)`, and must not quietly become `Imp`.
    maybe_name = mark.written[0] == "(" and not (number and line.count) and not line.printing
    if maybe_name and len(line.cards) == 1 and pool.names.has_variants(line.name):
        return None
    return _passing(line, f"{mark.written} {number}".rstrip())


def _marked(pool: CardPool, line: CardLine, mark: str) -> list[Card]:
    """The namesakes that have this label, or else this among their identity values."""
    if len(line.cards) == 1 and may_be_count(mark):
        return []
    labelled = [card for card in pool.names.find(f"{line.name} ({mark})") if card in line.cards]
    wanted = fold(mark)
    return labelled or [c for c in line.cards if any(wanted in s for s in _identity(pool.game, c))]


def _identity(game: Game, card: Card) -> Iterator[set[str]]:
    """The spellings of each value that sets a card apart from its namesakes."""
    for name in game.identity[1:]:
        for value in card.each(name):
            term = game.terms[name].find(str(value)) if name in game.terms else None
            spellings = game.fields[name].spellings if value is True else (str(value),)
            yield set(map(fold, term.spellings if term else spellings))


def _as_words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))


def _printed(pool: CardPool, mark: Mark) -> tuple[str, str] | None:
    """The edition and number in `CORE`, `[CORE]` or `[CORE:14]`."""
    editions = pool.index.terms("edition")
    if edition := editions.find(mark.text):
        return edition.name, ""
    written, _, number = mark.text.rpartition(":")
    return (edition.name, number) if (edition := editions.find(written)) else None


def _take_number(rest: list[Mark]) -> str:
    return rest.pop().text if rest and rest[-1].shape is Shape.WORD else ""


def _in_edition(line: CardLine, edition: str, number: str, written: str) -> CardLine:
    found = find_printings(line.cards, edition, number)
    if len({card for card, _ in found}) != 1:
        return _passing(line, written)
    line = identified(line, found)
    return _passing(line, number) if number and not _numbered(found, number) else line


def _with_id(pool: CardPool, line: CardLine, key: str) -> _Printings:
    return [each for each in pool.names.find_id(key) if each[0] in line.cards]


def _counted(line: CardLine, count: str) -> CardLine | None:
    return replace(line, count=number_in(count)) if line.count is None else None


def _passing(line: CardLine, written: str) -> CardLine:
    return replace(line, passed=(*line.passed, written))


def _numbered(found: _Printings, number: str) -> _Printings:
    wanted = _number_key(number)
    for marks in (attrgetter("number"), attrgetter("key")):
        if numbered := [(card, p) for card, p in found if wanted == _number_key(marks(p)) != ""]:
            return numbered
    return []


def _number_key(number: str) -> str:
    return fold(number).lstrip("0") or number[:1]
