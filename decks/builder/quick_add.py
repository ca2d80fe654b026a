"""What a typed line such as `3 imp` or `side: 2 imp` may mean."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from cardbase.catalogue.wording.labels import zone_label
from decks.builder import picking
from decks.store.checking import CheckedDeck
from decks.store.steps import Add, Lead
from rules import Card, CardPool, Zone
from rules.decklist.lines import CardLine, read_card_line
from rules.decklist.reader import find_heading
from rules.folding import tidy

MOST_OPTIONS = 8


@dataclass(frozen=True)
class Option:
    label: str
    zone: str
    step: Add | Lead


@dataclass(frozen=True)
class Reading:
    options: list[Option]
    doubt: str  # Why the first option cannot be taken unasked. Blank where it can.


def read_typed(deck: CheckedDeck, text: str) -> Reading:
    pool = deck.snapshot.pool
    zone, line = _split(pool, tidy(text))
    if line.count == 0:
        return Reading([], _("Give a count other than 0."))
    found = dict.fromkeys([*line.cards, *pool.names.complete(line.name, MOST_OPTIONS)])
    cards = list(found)[: max(MOST_OPTIONS, len(line.cards))] or pool.names.suggest(line.name)
    return Reading([_option(deck, card, line, zone) for card in cards], _doubt(line, cards))


def _split(pool: CardPool, text: str) -> tuple[Zone | None, CardLine]:
    """A name that holds a colon beats a zone of the same spelling."""
    whole = read_card_line(pool, text)
    prefix, colon, rest = text.partition(":")
    zone = find_heading(pool.game, prefix) if colon else None
    if zone is None or (whole.cards and pool.names.find(whole.name, loosely=False)):
        return None, whole
    return zone, read_card_line(pool, rest.strip())


def _option(deck: CheckedDeck, card: Card, line: CardLine, zone: Zone | None) -> Option:
    pool, count = deck.snapshot.pool, line.count or 1
    zone = zone or pool.game.zones[pool.zone_for(card)]
    name = pool.names.label(card)
    printing = line.printing.id if line.printing in card.printings and line.printing else None
    if count == 1 and printing is None and picking.replaces(deck, zone):
        return Option(name, zone_label(zone), Lead(card=card.id, zone=zone.id))
    step = Add(card=card.id, count=count, zone=zone.id, printing=printing)
    return Option(f"{count:+} {name}", zone_label(zone), step)


def _doubt(line: CardLine, offered: list[Card]) -> str:
    if len(line.cards) == 1:
        return ""
    if line.cards:
        sentence = _("Several cards are called “%(name)s”. Choose one.")
    elif offered:
        sentence = _("No card is called “%(name)s”. Choose one of these, or type on.")
    else:
        sentence = _("No card is called “%(name)s”.")
    return sentence % {"name": line.name}
