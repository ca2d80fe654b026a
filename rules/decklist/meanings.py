"""What the marks beside a card's name mean: a count, a printing, a zone, or nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from rules.decklist.marks import Mark, Shape, may_be_count, number_in
from rules.decklist.zones import find_tagged_zone
from rules.folding import fold, unpadded
from rules.model.cards import Card, Printing
from rules.model.game import Game
from rules.pool import CardPool

_Printings = list[tuple[Card, Printing]]
DIGITS_OF_A_COUNT = 2  # A longer number that is the card's id is no count.


@dataclass(slots=True)
class CardLine:
    cards: list[Card]  # Several where they share the name, and none for an unknown name.
    name: str
    count: int | None = None  # None where the line gives no count.
    printing: Printing | None = None
    zone: str = ""  # A zone's id or `CONSIDERING`, where a tag gives one.
    passed: tuple[str, ...] = ()  # The marks and the remark that meant nothing.
    exact: bool = False  # Whether the card was found without dropping spaces and punctuation.
    has_remark: bool = False


def follow_marks(pool: CardPool, line: CardLine, count: str, marks: list[Mark]) -> bool:
    """Apply a count and marks to a line. False where they leave its card or its count in doubt."""
    key = count.strip("()[]")
    if len(key) > DIGITS_OF_A_COUNT and (found := _with_id(pool, line, key)):
        identify(line, found)
    elif count:
        line.count = number_in(count)
    rest = marks[::-1]
    while rest:
        if not _follow(pool, line, rest.pop(), rest):
            return False
    return True


def identify(line: CardLine, found: _Printings) -> None:
    """Make the line the first of these printings, or all their cards if they have several."""
    line.cards = list(dict.fromkeys(card for card, _ in found))
    line.printing = found[0][1] if len(line.cards) == 1 else None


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


def choose_by_column(pool: CardPool, line: CardLine, column: str) -> bool:
    """Take the card's printing in the edition that a column names, if it has one there."""
    edition = pool.index.terms("edition").find(column)
    found = find_printings(line.cards, edition.name, "") if edition else []
    if line.printing or len({card for card, _ in found}) != 1:
        return False
    identify(line, found)
    return True


def find_printings(cards: list[Card], edition: str, number: str) -> _Printings:
    """The printings in an edition: only those with this number or key, if there are any."""
    found = [(card, p) for card in cards for p in card.printings if p.edition == edition]
    if numbered := _numbered(found, number):
        return numbered
    return found if number else sorted(found, key=lambda each: bool(each[1].number))


def _follow(pool: CardPool, line: CardLine, mark: Mark, rest: list[Mark]) -> bool:
    """Apply one mark. An edition takes its number from the end of `rest`."""
    shape, text = mark.shape, mark.text
    if shape is Shape.COUNT:
        return _count(line, text)
    if shape in (Shape.BRACKETS, Shape.EDITION) and (printed := _printed(pool, text)):
        edition, number = printed
        after = "" if number else _take_number(rest)
        _choose_printing(line, edition, number or after, f"{mark.written} {after}".rstrip())
    elif shape is not Shape.WORD and (zone := find_tagged_zone(pool.game, text)):
        line.zone = zone
    elif shape is Shape.TAG:
        line.passed += (mark.written,)
    elif (found := _with_id(pool, line, text)) and not _is_small_count(line, text):
        identify(line, found)
    elif shape is Shape.WORD:
        # Beside `Agent 46`, `Agent 47` is a slip or a card that we lack, and not 47 Agents.
        return may_be_count(text) and not pool.names.has_numbered(line.name) and _count(line, text)
    else:
        return _follow_brackets(pool, line, mark, rest)
    return True


def _follow_brackets(pool: CardPool, line: CardLine, mark: Mark, rest: list[Mark]) -> bool:
    """Brackets hold a namesake's mark, a count, or an edition or category from elsewhere."""
    if marked := _marked(pool, line, mark.text):
        line.cards = marked
        return True
    may_be_name = mark.written[0] == "(" and len(line.cards) == 1 and not line.printing
    if may_be_count(mark.text) and line.count is None:
        slip = may_be_name and pool.names.has_numbered(line.name, "(")
        return not slip and _count(line, mark.text)
    number = _take_number(rest)
    line.passed += (f"{mark.written} {number}".rstrip(),)
    # `Imp (Eldr)` is a slip for `Imp (Elder)`, and must not quietly become `Imp`.
    return not may_be_name or bool(number and line.count) or not pool.names.has_variants(line.name)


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


def _printed(pool: CardPool, text: str) -> tuple[str, str] | None:
    """The edition and number in `CORE` or `CORE:14`."""
    editions = pool.index.terms("edition")
    if edition := editions.find(text):
        return edition.name, ""
    written, _, number = text.rpartition(":")
    return (edition.name, number) if written and (edition := editions.find(written)) else None


def _take_number(rest: list[Mark]) -> str:
    return rest.pop().text if rest and rest[-1].shape is Shape.WORD else ""


def _choose_printing(line: CardLine, edition: str, number: str, written: str) -> None:
    found = find_printings(line.cards, edition, number)
    if len({card for card, _ in found}) != 1:
        line.passed += (written,)
        return
    identify(line, found)
    if number and number != found[0][1].number and not _numbered(found, number):
        line.passed += (number,)


def _with_id(pool: CardPool, line: CardLine, key: str) -> _Printings:
    return [each for each in pool.names.find_id(key) if each[0] in line.cards]


def _is_small_count(line: CardLine, text: str) -> bool:
    return line.count is None and len(text) <= DIGITS_OF_A_COUNT and may_be_count(text)


def _count(line: CardLine, count: str) -> bool:
    """Give the line a count, unless it has one."""
    if line.count is not None:
        return False
    line.count = number_in(count)
    return True


def _numbered(found: _Printings, number: str) -> _Printings:
    wanted = _number_key(number)
    for marks in (attrgetter("number"), attrgetter("key")):
        if numbered := [(card, p) for card, p in found if wanted == _number_key(marks(p)) != ""]:
            return numbered
    return []


def _number_key(number: str) -> str:
    return unpadded(fold(number))
