"""One line of a list: a count, a name, and perhaps a printing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from operator import attrgetter

from rules.folding import fold
from rules.model.cards import Card, Printing
from rules.pool import CardPool

_COUNT = r"(?P<count>[-−]?[0-9]{1,30})"
# `3 Xeno` keeps its X, because a name with the X is tried first and `3 x` needs its space.
_COUNTED = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_COUNT} (?P<rest>.+)",
        rf"{_COUNT}(?: ?[xX×] | ?×)(?P<rest>.+)",
        rf"{_COUNT}(?P<rest>[X].+)",
        rf"{_COUNT}[xX](?P<rest>.+)",
        rf"(?P<rest>.+) [xX×] ?{_COUNT}",
    )
)
# From the end of a line: (CORE) 14, [CORE], [CORE:14], *F*, [Ramp], ^Have,#37d67a^ or #tag.
_TAG = re.compile(
    r" ?(?:\((?P<round>[^()]+)\)|\[(?P<square>[^\[\]]+)\])(?: (?P<number>[^\s*\[(^#]+))?$"
    r"| \*[A-Za-z]+\*$| \^[^^]*\^$| #!?\w+$"
)
_MOST_TAGS = 6
_LONGEST_LINE = 500


@dataclass(frozen=True)
class CardLine:
    cards: list[Card]  # Several where they share the name, and none for an unknown name.
    name: str
    count: int | None = None  # None where the line gives no count.
    printing: Printing | None = None


def read_card_line(pool: CardPool, text: str) -> CardLine:
    """The first reading that names a card: the less that is stripped, the better."""
    if len(text) > _LONGEST_LINE:
        return CardLine([], text)
    splits = list(_splits(text))
    for loosely in (False, True):
        for count, rest in splits:
            # Loosely, `-1 Imp` and `1 Imp` would be the same name.
            if loosely and count is None and len(splits) > 1:
                continue
            for name, tags in _without_tags(rest):
                cards = pool.names.find(name, loosely=loosely)
                if cards and (line := _with_printing(pool, CardLine(cards, name, count), tags)):
                    return line
    count, rest = _likeliest(splits)
    return CardLine([], list(_without_tags(rest))[-1][0], count)


def _splits(text: str) -> Iterator[tuple[int | None, str]]:
    yield None, text
    for pattern in _COUNTED:
        if match := pattern.fullmatch(text):
            yield int(match["count"].replace("−", "-")), match["rest"].strip()


def _likeliest(splits: list[tuple[int | None, str]]) -> tuple[int | None, str]:
    """For an unknown name: the split that strips a count, and its `x` where that stands alone."""
    counted = (split for split in splits[1:] if not re.match("[xX] |×", split[1]))
    return next(counted, splits[0])


def _without_tags(text: str) -> Iterator[tuple[str, list[re.Match[str]]]]:
    tags: list[re.Match[str]] = []
    yield text, tags
    while len(tags) < _MOST_TAGS and (tag := _TAG.search(text)) and tag.start():
        text, tags = text[: tag.start()], [tag, *tags]
        yield text, tags


def _with_printing(pool: CardPool, line: CardLine, tags: list[re.Match[str]]) -> CardLine | None:
    """Follow a tag that names an edition. Lists from elsewhere name editions that we lack."""
    editions = pool.index.terms("edition") if tags else None
    for tag in tags:
        written, number = tag["round"] or tag["square"], tag["number"] or ""
        if not written or editions is None:
            continue
        edition = editions.find(written)
        if edition is None and ":" in written:
            written, number = written.rsplit(":", 1)
            edition = editions.find(written)
        if edition:
            return _in_edition(line, edition.name, number)
        # `Imp (Eldr)` is a slip for `Imp (Elder)`, and must not quietly become `Imp`.
        unique = len(line.cards) == 1
        if unique and tag["round"] and not number and pool.names.has_variants(line.name):
            return None
    return line


def find_printings(cards: list[Card], edition: str, number: str) -> list[tuple[Card, Printing]]:
    """The printings in an edition: only those with this number or key, if there are any."""
    found = [(card, p) for card in cards for p in card.printings if p.edition == edition]
    wanted = _number_key(number)
    for marks in (attrgetter("number"), attrgetter("key")):
        if numbered := [(card, p) for card, p in found if wanted == _number_key(marks(p)) != ""]:
            return numbered
    return found if number else sorted(found, key=lambda each: bool(each[1].number))


def _in_edition(line: CardLine, edition: str, number: str) -> CardLine:
    found = find_printings(line.cards, edition, number)
    if len({card for card, _ in found}) != 1:
        return line
    card, printing = found[0]
    return CardLine([card], line.name, line.count, printing)


def _number_key(number: str) -> str:
    return fold(number).lstrip("0") or number[:1]
