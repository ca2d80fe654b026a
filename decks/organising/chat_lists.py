"""Which messages of a chat are lists, and which of those belong together."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from django.utils.translation import gettext as _

import rules
from decks.organising.batch import Batch, Message, Part
from decks.organising.lines import read_line
from decks.organising.near_misses import NearMisses
from rules.decklist.reader import find_heading
from rules.model.game import MAIN, Demand

_LINES_OF_A_LIST = 3
# As shares of the format's deck size.
_NEARLY_WHOLE = 0.75
_OVERFULL = 1.1


def add_chat(
    batch: Batch,
    pool: rules.CardPool,
    format: rules.Format,
    messages: list[Message],
    near: NearMisses,
) -> None:
    size = _deck_size(pool, format)
    held: dict[str, int] = {}  # The cards so far in each sender's latest list.
    for sender, run in groupby(messages, attrgetter("sender")):
        in_a_row = False
        for message, has_cards in _sorted_out(pool, list(run), near):
            if not has_cards:
                batch.chatter.append(message)
                continue
            more = _main_size(pool, message.text)
            joined = sender in held and _goes_on(held[sender], more, size, in_a_row)
            held[sender] = more + (held[sender] if joined else 0)
            name = sender or _("No sender")
            batch.parts.append(Part(name, message.text.encode(), message.sent or "?", joined))
            in_a_row = True


def _goes_on(held: int, more: int, size: int, in_a_row: bool) -> bool:
    size = size or held
    if held + more <= size or more == 0:
        return True
    if not in_a_row and held >= size:
        return False
    return more < size * _NEARLY_WHOLE or held + more <= size * _OVERFULL


def _sorted_out(
    pool: rules.CardPool, run: list[Message], near: NearMisses
) -> Iterator[tuple[Message, bool]]:
    """A heading or a bare name belongs to a list only among its sender's other list messages."""
    lists = [_is_list(pool, message.text) for message in run]
    beside_a_list = any(lists)
    for message, is_list in zip(run, lists, strict=True):
        yield message, is_list or (beside_a_list and _is_fragment(pool, message.text, near))


def _is_list(pool: rules.CardPool, text: str) -> bool:
    lines = [read_line(pool, line) for line in text.splitlines() if line]
    if any(line.cards and line.count is not None for line in lines):
        return True
    # Counted lines of unknown names are a list too, so that a bad speller is not dropped.
    likely = sum(bool(line.cards) or line.count is not None for line in lines)
    return likely >= _LINES_OF_A_LIST or any(
        line.cards and pool.game.zones[pool.zone_for(line.cards[0])].leader and len(lines) > 1
        for line in lines
    )


def _is_fragment(pool: rules.CardPool, text: str, near: NearMisses) -> bool:
    lines = (line for line in text.splitlines() if line and not find_heading(pool.game, line))
    readings = (read_line(pool, line) for line in lines)
    return all(
        pool.names.find(line.name, loosely=False)
        or (line.count is not None and (not near.spend() or pool.names.suggest(line.name)))
        for line in readings
    )


def _main_size(pool: rules.CardPool, text: str) -> int:
    try:
        deck = rules.read_decklist(pool, text, suggest=False)
    except rules.InputError:
        return 0  # The list's row reports it.
    return deck.size(MAIN) + sum(line.count for line in deck.unknown if line.zone in ("", MAIN))


def _deck_size(pool: rules.CardPool, format: rules.Format) -> int:
    """The most cards that a rule of the format asks for."""
    states = rules.check_deck(pool, rules.Deck(), format.id).states
    counts = {rule.id for rule in format.rules.values() if rule.demand is Demand.COUNT}
    return int(max((state.min or 0 for state in states if state.rule in counts), default=0))
