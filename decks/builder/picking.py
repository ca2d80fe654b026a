"""Which cards the builder offers for a deck."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from decks.store.checking import CheckedDeck
from rules import Card, Query, Rule, RuleState, Zone
from rules.fitting import fit_condition
from rules.model.game import MAIN, Demand
from rules.query.nodes import AllOf, AnyOf, Node, Not


def missing_leader(deck: CheckedDeck) -> Zone | None:
    """The first leader's zone that is empty, although the format wants a card there."""
    for zone in deck.snapshot.game.zones.values():
        is_open = zone.leader and not deck.contents.size(zone.id)
        if is_open and any(state.min for state in _size_states(deck, zone)):
            return zone
    return None


def is_closed(deck: CheckedDeck, zone: Zone) -> bool:
    """Whether the format allows no card there."""
    return any(state.max == 0 for state in _size_states(deck, zone))


def may_lead(deck: CheckedDeck, zone: Zone, card: Card) -> bool:
    """Whether the zone is a leader's, and the format has nothing against this card there."""
    if not zone.leader or is_closed(deck, zone):
        return False
    query = fitting(deck, Query(), [zone])
    return card in deck.snapshot.pool.search(query, on=deck.verdict.on, deck=deck.contents)


def replaces(deck: CheckedDeck, zone: Zone) -> bool:
    """Whether a pick takes the leader's place. A format may have room for several."""
    room = min((s.max for s in _size_states(deck, zone) if s.max is not None), default=1)
    return zone.leader and (room <= 1 or deck.contents.size(zone.id) >= room)


def fitting(deck: CheckedDeck, query: Query, zones: list[Zone]) -> Query:
    """Narrow a query to the cards that go to one of these zones, and are allowed there."""
    fits = AnyOf(tuple(AllOf(tuple(_conditions(deck, zone))) for zone in zones))
    return Query(AllOf((fits, query.root)), query.order)


def usual_zones(deck: CheckedDeck, with_leaders: bool) -> list[Zone]:
    """The zones that a card can go to without being told."""
    zones = deck.snapshot.game.zones.values()
    return [z for z in zones if z.id == MAIN or (z.takes and (with_leaders or not z.leader))]


def fit_signature(deck: CheckedDeck) -> str:
    """Text that changes whenever the offer may have, so that a page knows to search again."""
    narrowed = fitting(deck, Query(), usual_zones(deck, with_leaders=True))
    read = {zone.id for zone in deck.snapshot.game.zones.values() if zone.leader}
    read.update(zone for rule in deck.format.rules.values() for zone in rule.read_zones)
    read.update(ref.zone for ref in narrowed.zone_refs)
    cards = sorted((e.zone, e.card.id) for e in deck.contents.entries if e.zone in read)
    offer = f"{deck.snapshot.revision} {deck.verdict.on} {cards} {narrowed!r}"
    return sha256(offer.encode()).hexdigest()


def _conditions(deck: CheckedDeck, zone: Zone) -> Iterator[Node]:
    if zone.id == MAIN:
        others = (other for other in deck.snapshot.game.zones.values() if other.id != MAIN)
        yield from (Not(other.takes.root) for other in others if other.takes)
    elif zone.takes:
        yield zone.takes.root
    staying = deck.contents
    if replaces(deck, zone):
        staying = replace(staying, entries=tuple(e for e in staying.entries if e.zone != zone.id))
    yield fit_condition(deck.snapshot.pool, staying, deck.format, deck.verdict.on, zone.id)


def _size_states(deck: CheckedDeck, zone: Zone) -> Iterator[RuleState]:
    for rule, state in _rules_in_force(deck):
        if rule.demand is Demand.COUNT and rule.zones == (zone.id,) and not rule.cards:
            yield state


def _rules_in_force(deck: CheckedDeck) -> Iterator[tuple[Rule, RuleState]]:
    for state in deck.verdict.states:
        rule = deck.format.rules[state.rule]
        if rule.severity == "error" and state.status in ("met", "broken"):
            yield rule, state
