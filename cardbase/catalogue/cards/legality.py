"""Where one card may be played, as the checker and the ban lists have it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from rules import Card, CardPool, Deck, Entry, Format, Rule, Violation, Zone, check_deck
from rules.model.game import MAIN
from rules.query.nodes import FieldRef


@dataclass(frozen=True)
class BanChange:
    since: date
    limit: int | None  # None where the card came off the list.


@dataclass(frozen=True)
class Legality:
    format: Format
    limit: int | None
    history: list[BanChange]  # Newest first, and with the lists that are yet to begin.
    only_in: Zone | None  # For a card that the main deck refuses, such as a leader.
    barred_by: list[Rule]

    @property
    def status(self) -> str:
        if self.limit == 0:
            return "banned"
        if self.barred_by:
            return "not_in_pool"
        return "legal" if self.limit is None else "limited"


def legality(pool: CardPool, card: Card, format: Format, on: date) -> Legality:
    barriers = {
        zone: _barriers(pool, card, format, zone, on) for zone in _zones(pool, card, format)
    }
    home = next((zone for zone, rules in barriers.items() if not rules), None)
    return Legality(
        format,
        limit=pool.bans(format.id, on).limit(card),
        history=list(_ban_changes(pool, card, format))[::-1],
        only_in=pool.game.zones[home] if home and home != MAIN else None,
        barred_by=[] if home else barriers[pool.zone_for(card)],
    )


def _zones(pool: CardPool, card: Card, format: Format) -> Iterator[str]:
    """Where the card could be played. A place in a sideboard alone would not make it legal."""
    yield MAIN
    for zone in pool.game.zones.values():
        if zone.takes:
            if pool.matching(zone.takes, [card]):
                yield zone.id
        elif zone.leader and _must_be_filled(zone, format):
            yield zone.id


def _must_be_filled(zone: Zone, format: Format) -> bool:
    own_rules = (rule for rule in format.rules.values() if rule.zones == (zone.id,))
    return any(rule.min and rule.min.expression != 0 for rule in own_rules)


def _barriers(pool: CardPool, card: Card, format: Format, zone: str, on: date) -> list[Rule]:
    """The rules that one copy breaks in this zone, whatever else the deck may hold."""
    verdict = check_deck(pool, Deck((Entry(zone, card, 1),)), format.id, on)
    broken = {
        rule.id: rule
        for violation in verdict.violations
        if (rule := format.rules.get(violation.rule))
        and not (rule.unless or rule.value or rule.read_zones - {zone})
        and _is_beyond_mending(rule, violation)
    }
    return list(broken.values())


def _is_beyond_mending(rule: Rule, violation: Violation) -> bool:
    """More cards can reach a minimum, or raise a maximum that depends on the deck."""
    if violation.severity != "error" or violation.actual is None or violation.max is None:
        return False
    fixed = not rule.max or all(isinstance(ref, FieldRef) for ref in rule.max.references)
    return fixed and violation.actual > violation.max


def _ban_changes(pool: CardPool, card: Card, format: Format) -> Iterator[BanChange]:
    before = None
    for since in (each.since for each in pool.banlists if each.format == format.id):
        limit = pool.bans(format.id, since).limit(card)
        if limit != before:
            yield BanChange(since, limit)
        before = limit
