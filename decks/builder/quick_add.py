"""What a typed line such as `3 imp` or `side: 2 imp` may mean."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from cardbase.catalogue.wording.labels import zone_label
from decks.builder import picking
from decks.store.checking import CheckedDeck
from decks.store.steps import Add, Lead
from rules import Card, CardPool
from rules.decklist.lines import CardLine, read_card_line
from rules.decklist.zones import find_zone_id
from rules.folding import tidy

MOST_OPTIONS = 8


@dataclass(frozen=True)
class Option:
    name: str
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


def _split(pool: CardPool, text: str) -> tuple[str, CardLine]:
    """The zone's id, or blank, and the rest. A name that holds a colon beats a zone."""
    whole = read_card_line(pool, text)
    prefix, colon, rest = text.partition(":")
    zone = find_zone_id(pool.game, prefix) if colon else ""
    if not zone or (whole.cards and pool.names.find(whole.name, loosely=False)):
        return "", whole
    return zone, read_card_line(pool, rest.strip())


def _option(deck: CheckedDeck, card: Card, line: CardLine, zone_id: str) -> Option:
    pool, count = deck.snapshot.pool, line.count or 1
    zone_id = zone_id or pool.zone_for(card)
    zone = pool.game.zones.get(zone_id)  # None for the Considering list.
    name = pool.names.label(card)
    printing = line.printing.id if line.printing in card.printings and line.printing else None
    if zone and count == 1 and printing is None and picking.replaces(deck, zone):
        return Option(name, name, zone_label(zone), Lead(card=card.id, zone=zone.id))
    step = Add(card=card.id, count=count, zone=zone_id, printing=printing)
    return Option(name, f"{count:+} {name}", zone_label(zone) if zone else _("Considering"), step)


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
