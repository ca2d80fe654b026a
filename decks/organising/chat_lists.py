"""Which messages of a chat are lists, and which of those belong together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby
from operator import attrgetter

from django.utils.translation import gettext as _

import rules
from decks.files.reading import is_text_list
from decks.organising.batch import Batch, Message, Occasion, Part
from decks.organising.near_misses import NearMisses
from rules.decklist.kinds import Kind, Line, looks_like_list_line, read_line
from rules.model.game import MAIN, Demand

_LINES_OF_A_LIST = 3
_FILE_START = re.compile(r'^ *(?:\{\s*"|\[\s*[{"]|<\?xml|<(?:cockatrice_)?deck\b)', re.I | re.M)
_BETWEEN_CARDS = re.compile(r"[,;] ")
_MOST_PIECES = 5
# As shares of the format's deck size.
_NEARLY_WHOLE = 0.75
_OVERFULL = 1.1


class _Sort(Enum):
    TALK = auto()
    LIST = auto()
    FILE = auto()  # A list in JSON, XML or CSV, to which no other message can be joined.
    # These belong to a list only among their sender's other list messages.
    HEADING = auto()
    SLIP = auto()  # Counted lines that nearly name cards.
    NAME = auto()  # A card's name with no count.


@dataclass(frozen=True)
class _Read:
    message: Message
    sort: _Sort
    deck: rules.Deck
    names_a_card: bool = True

    @property
    def size(self) -> int:
        unknown = (line.count for line in self.deck.unknown if line.zone in ("", MAIN))
        return self.deck.size(MAIN) + sum(unknown)


def add_chat(
    batch: Batch, pool: rules.CardPool, event: Occasion, messages: list[Message], near: NearMisses
) -> None:
    size = _missing(pool, event, ())
    held: dict[str, int] = {}  # The cards so far in each sender's latest list.
    for sender, run in groupby(messages, attrgetter("sender")):
        read = [_read(pool, event, each, near) for message in run for each in _apart(pool, message)]
        wanted = _wanted(pool, event, read, size, held.get(sender, 0))
        in_a_row = False
        for each, is_wanted in zip(read, wanted, strict=True):
            if not is_wanted:
                batch.chatter.append(replace(each.message, names_a_card=each.names_a_card))
                continue
            joined = sender in held and _goes_on(held[sender], each.size, size, in_a_row)
            held[sender] = each.size + (held[sender] if joined else 0)
            if each.sort is _Sort.FILE:
                joined = False
                del held[sender]
            batch.parts.append(part_of(each.message, joined))
            in_a_row = True


def part_of(message: Message, joined: bool = False) -> Part:
    name = message.sender or _("No sender")
    return Part(name, message.text.encode(), message.sent or "?", joined)


def has_count(pool: rules.CardPool, text: str) -> bool:
    """Whether this is a line of a list, and not just a word that a card has for its name."""
    card = read_line(pool, text).card
    return looks_like_list_line(pool, text) and (card.count is not None or bool(card.printing))


def _goes_on(held: int, more: int, size: int, in_a_row: bool) -> bool:
    size = size or held
    if held + more <= size or more == 0:
        return True
    if not in_a_row and held >= size:
        return False
    return more < size * _NEARLY_WHOLE or held + more <= size * _OVERFULL


def _wanted(
    pool: rules.CardPool, event: Occasion, run: list[_Read], size: int, held: int
) -> Iterator[bool]:
    """For each of a sender's messages in a row, whether it is part of a list."""
    lists = [each for each in run if each.sort is _Sort.LIST]
    if not lists:
        yield from (each.sort is _Sort.FILE for each in run)
        return
    if all(each.sort is not _Sort.NAME for each in run):
        yield from (each.sort is not _Sort.TALK for each in run)
        return
    counted = lists + [each for each in run if each.sort is _Sort.SLIP]
    entries = tuple(entry for each in counted for entry in each.deck.entries)
    missing = _missing(pool, event, entries) - (held if held < size else 0)
    missing -= sum(line.count for each in counted for line in each.deck.unknown_in_zones)
    empty = pool.game.zones.keys() - {MAIN, *(entry.zone for entry in entries)}
    for place, each in enumerate(run):
        if each.sort is not _Sort.NAME:
            yield each.sort is not _Sort.TALK
            continue
        # A bare name is talk, unless the list has a place left for it.
        headed = place > 0 and run[place - 1].sort is _Sort.HEADING
        leads = any(entry.zone in empty for entry in each.deck.entries)
        yield missing > 0 or headed or leads
        missing -= 0 if headed else each.size
        empty -= {entry.zone for entry in each.deck.entries}


def _apart(pool: rules.CardPool, message: Message) -> list[Message]:
    """Words above pasted JSON or XML would keep it from being read."""
    text, start = message.text, _FILE_START.search(message.text)
    if not start or not is_text_list(pool, text):
        return [message]
    return [
        replace(message, text=p.strip()) for p in (text[: start.start()], text[start.start() :])
    ]


def _read(pool: rules.CardPool, event: Occasion, message: Message, near: NearMisses) -> _Read:
    try:
        deck = event.read(pool, message.text.encode(), suggest=False)[0]
    except rules.InputError:
        deck = rules.Deck()  # If it is a list, its row reports the fault.
    # Talk such as `Hi, name?` can pass for the header of a table.
    has_rows = bool(deck.entries or deck.unknown or _FILE_START.match(message.text))
    if has_rows and not is_text_list(pool, message.text):
        return _Read(message, _Sort.FILE, deck)
    lines = [read_line(pool, text) for text in message.text.splitlines() if text.strip()]
    sort = _Sort.LIST if _is_list(pool, lines) else _sort_fragment(pool, lines, near)
    return _Read(message, sort, deck, any(line.card.cards for line in lines))


def _is_list(pool: rules.CardPool, lines: list[Line]) -> bool:
    cards = [line for line in lines if line.kind is Kind.CARD]
    if any(line.card.cards and line.card.count is not None for line in cards):
        return True
    # Counted lines of unknown names are a list too, so that a bad speller is not dropped.
    if sum(_likely_cards(pool, line) for line in cards) >= _LINES_OF_A_LIST:
        return True
    zones = (pool.game.zones[pool.zone_for(card)] for line in cards for card in line.card.cards[:1])
    return len(lines) > 1 and any(zone.leader for zone in zones)


def _likely_cards(pool: rules.CardPool, line: Line) -> int:
    """How many cards a line may name: some people write a whole list on one."""
    pieces = _BETWEEN_CARDS.split(line.text, _MOST_PIECES)
    several = sum(has_count(pool, piece) for piece in pieces) if pieces[1:] else 0
    return max(several, bool(line.card.cards) or line.card.count is not None)


def _sort_fragment(pool: rules.CardPool, lines: list[Line], near: NearMisses) -> _Sort:
    cards = [line for line in lines if line.kind not in (Kind.ZONE, Kind.FORMAT)]
    if not cards:
        return _Sort.HEADING
    slips = [line for line in cards if not (line.card.cards and line.card.exact)]
    for line in slips:
        if not has_count(pool, line.text) or (
            near.spend() and not pool.names.suggest(line.card.name)
        ):
            return _Sort.TALK
    return _Sort.SLIP if slips or len(cards) < len(lines) else _Sort.NAME


def _missing(pool: rules.CardPool, event: Occasion, entries: tuple[rules.Entry, ...]) -> int:
    """How far these cards fall short of the rule that asks for the most cards."""
    format = event.format_for(pool.game, rules.Deck())
    states = rules.check_deck(pool, rules.Deck(entries), format.id, event.on).states
    counts = {rule.id for rule in format.rules.values() if rule.demand is Demand.COUNT}
    asked = [(state.min or 0, state.actual or 0) for state in states if state.rule in counts]
    least, held = max(asked, default=(0, 0))
    return int(least - held)
