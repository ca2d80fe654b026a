"""What a repair has to meet, and what it may touch."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from rules.checker import check_deck
from rules.model.banlists import MatchedBanList
from rules.model.cards import Card
from rules.model.decks import Deck, Entry
from rules.model.game import Demand, Format, Rule
from rules.model.rule_parts import Allowance
from rules.model.verdicts import Violation
from rules.pool import CardPool, Zones, zones_of
from rules.query.nodes import Has, Query, ZoneRef
from rules.repair.deadline import Deadline

Slot = tuple[str, Card]  # A zone and a card.


@dataclass(frozen=True)
class Task:
    pool: CardPool
    deck: Deck
    format: Format
    on: date
    rules: tuple[Rule, ...]  # Those to meet. A search for a conflict leaves some out.
    bans: MatchedBanList
    locked: frozenset[Card]
    addable: int  # As bits of the pool's index.
    deadline: Deadline
    owned: Mapping[int, int] | None = None  # By a card's id, the most copies to add it up to.

    @cached_property
    def held(self) -> Mapping[Slot, int]:
        copies: Counter[Slot] = Counter()
        for entry in self.deck.entries:
            copies[entry.zone, entry.card] += entry.count
        return copies

    @cached_property
    def fixed_zones(self) -> Zones:
        """The leaders' zones that nothing is wrong with, which stay as they are."""
        leaders = self._leaders()
        return {
            zone: cards
            for zone, cards in zones_of(Deck(leaders)).items()
            if not any(self._faults(zone, leaders, lacking=True))
        }

    @cached_property
    def sound_leaders(self) -> Zones:
        """In each other leader's zone, the cards that would do alone. One of them has to stay."""
        alone = (
            Entry(e.zone, e.card, 1) for e in self._leaders() if e.zone not in self.fixed_zones
        )
        sound = (each for each in alone if not any(self._faults(each.zone, (each,), lacking=False)))
        return zones_of(Deck(tuple(sound)))

    @cached_property
    def open_zones(self) -> list[str]:
        """The zones where one more card might help."""
        useful: set[str] = set()
        for rule in self.rules:
            if rule.min or (rule.max and _may_come_under_max(rule)):
                useful.update(rule.zones)
            if rule.unless:
                useful.update(rule.unless.zones or self.pool.game.zones)
            useful.update(ref.zone for ref in self.zone_refs_of(rule))
        for rule in self.measured_by(self.rules):
            useful.update(rule.zones, rule.read_zones)
        return [z for z in self.pool.game.zones if z in useful and z not in self.fixed_zones]

    def measured_by(self, rules: Iterable[Rule]) -> list[Rule]:
        """The rules whose totals these read."""
        names = dict.fromkeys(name for rule in rules for name in rule.read_rules)
        return [self.format.rules[name] for name in names]

    def queries_of(self, rule: Rule) -> list[Query]:
        """A rule's own queries, and those of all the allowances that cards might bring to it."""
        brought = (each.cards for _, each in self.allowances_of(rule))
        return list(dict.fromkeys([*(query for _, query in rule.queries), *brought]))

    def zone_refs_of(self, rule: Rule) -> list[ZoneRef]:
        brought = (ref for _, each in self.allowances_of(rule) for ref in each.cards.zone_refs)
        return [*rule.zone_refs, *brought]

    def allowances_of(self, rule: Rule) -> Iterator[tuple[Slot | None, Allowance]]:
        """Every allowance that a rule might have, with the slot that would bring it."""
        for item in rule.allow:
            if isinstance(item, Allowance):
                yield None, item
                continue
            for card in self._possible_cards(item):
                self.deadline.check()
                brought = self.pool.allowances_on(card, item.field).allowances
                yield from (((item.zone, card), each) for each in brought)

    def is_settled(self, query: Query) -> bool:
        """Whether a card's match is the same whatever the repair does."""
        return all(ref.zone in self.fixed_zones for ref in query.zone_refs)

    def taken_by(self, zone: str) -> int:
        """The cards that may be added and that the zone takes."""
        takes = self.pool.game.zones[zone].takes
        return self.pool.index.select(takes.root, self.addable) if takes else self.addable

    def _possible_cards(self, ref: ZoneRef) -> Iterable[Card]:
        """The cards that might give a reference its value."""
        index, cards = self.pool.index, [card for zone, card in self.held if zone == ref.zone]
        if ref.zone not in self.fixed_zones:
            cards += index.cards_in(index.select(Has(ref.field), self.taken_by(ref.zone)))
        return dict.fromkeys(cards)

    def _leaders(self) -> tuple[Entry, ...]:
        leading = {zone.id for zone in self.pool.game.zones.values() if zone.leader}
        return tuple(entry for entry in self.deck.entries if entry.zone in leading)

    def _faults(self, zone: str, entries: tuple[Entry, ...], lacking: bool) -> Iterator[Violation]:
        """What is wrong with a zone's cards themselves, whatever the other zones come to hold."""
        self.deadline.check()
        own = {entry.card for entry in entries if entry.zone == zone}
        for violation in check_deck(self.pool, Deck(entries), self.format.id, self.on).errors:
            rule = self.format.rules.get(violation.rule)
            if rule and (zone not in rule.zones or rule.read_rules):
                continue
            if violation.min is not None and (violation.actual or 0) < violation.min:
                if lacking and rule and rule.zones == (zone,):
                    yield violation
            elif own.intersection(violation.cards):
                yield violation


def _may_come_under_max(rule: Rule) -> bool:
    """Whether a new card might lower the measure, as a negative number does, or move the bound."""
    moves = rule.demand is Demand.PER and any(bound.references for bound in rule.bounds)
    return moves or rule.measure[0] in (Demand.SUM, Demand.HIGHEST)
