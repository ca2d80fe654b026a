"""Counts of cards as a list in any form, with room for a whole collection."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.conf import settings

import rules
from decks.files.reading import read_deck_file
from rules.decklist.lines import read_card_line
from rules.model.game import MAIN


def read_owned(pool: rules.CardPool, data: bytes) -> rules.Deck:
    """Zones mean nothing here, so a card under any heading counts."""
    limits = settings.LIMITS
    roomy = replace(
        limits,
        decklist_bytes=limits.collection_bytes,
        decklist_lines=limits.collection_lines,
        decklist_cards=limits.collection_lines * limits.owned_copies,
    )
    listed, _notices = read_deck_file(pool.with_limits(roomy), data)
    none_of = {line: card for line in listed.unknown if (card := _counted_zero(pool, line))}
    zeros = (rules.Entry(MAIN, card, 0) for card in none_of.values())
    unknown = tuple(line for line in listed.unknown if line not in none_of)
    entries = (*listed.entries, *listed.considering, *zeros)
    return replace(listed, entries=entries, unknown=unknown, considering=())


def _counted_zero(pool: rules.CardPool, line: rules.UnknownLine) -> rules.Card | None:
    """No copies is a slip in a deck, and usual in a checklist."""
    read = read_card_line(pool, line.text) if line.reason == "bad_count" else None
    return read.cards[0] if read and read.count == 0 and len(read.cards) == 1 else None


def copies_in(decks: Iterable[rules.Deck]) -> Counter[int]:
    copies: Counter[int] = Counter()
    for entry in (entry for deck in decks for entry in deck.entries):
        copies[entry.card.id] += entry.count
    return copies


def lacking(
    pool: rules.CardPool, decks: Iterable[rules.Deck], owned: Mapping[int, int]
) -> rules.Deck:
    """What it would still take to hold all these decks at the same time."""
    needed = copies_in(decks).items()
    return as_list(pool, {card: count - owned.get(card, 0) for card, count in needed})


def as_list(pool: rules.CardPool, counts: Mapping[int, int], title: str = "") -> rules.Deck:
    cards = (pool.by_id[card] for card, count in counts.items() if count > 0 and card in pool.by_id)
    ordered = sorted(cards, key=pool.index.positions.__getitem__)
    return rules.Deck(
        tuple(rules.Entry(MAIN, card, counts[card.id]) for card in ordered), title=title
    )
