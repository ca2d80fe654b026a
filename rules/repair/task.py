"""What a repair has to meet, and what it may touch."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from rules.checker import check_deck
from rules.model.banlists import MatchedBanList
from rules.model.bounds import RuleRef
from rules.model.cards import Card
from rules.model.decks import Deck, Entry
from rules.model.game import Demand, Format, Rule
from rules.model.verdicts import Violation
from rules.pool import CardPool, Zones, zones_of
from rules.query.nodes import Query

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
            if (
                rule.min
                or rule.demand is Demand.SUM
                or (rule.demand is Demand.PER and rule.max and rule.max.references)
            ):
                useful.update(rule.zones)
            useful.update(rule.awaited_zones)
        for rule in self.measured:
            useful.update(rule.zones, rule.awaited_zones)
        return [z for z in self.pool.game.zones if z in useful and z not in self.fixed_zones]

    @cached_property
    def measured(self) -> list[Rule]:
        """The rules whose totals some bound reads."""
        refs = (ref for rule in self.rules for bound in rule.bounds for ref in bound.references)
        return [self.format.rules[ref.rule] for ref in refs if isinstance(ref, RuleRef)]

    def is_settled(self, query: Query) -> bool:
        """Whether a card's match is the same whatever the repair does."""
        return all(ref.zone in self.fixed_zones for ref in query.zone_refs)

    def always_applies(self, rule: Rule) -> bool:
        unconditional = rule.severity == "error" and rule.when is None
        return unconditional and rule.awaited_zones.issubset(self.fixed_zones)

    def _leaders(self) -> tuple[Entry, ...]:
        leading = {zone.id for zone in self.pool.game.zones.values() if zone.leader}
        return tuple(entry for entry in self.deck.entries if entry.zone in leading)

    def _faults(self, zone: str, entries: tuple[Entry, ...], lacking: bool) -> Iterator[Violation]:
        """What is wrong with a zone's cards themselves, whatever the other zones come to hold."""
        own = {entry.card for entry in entries if entry.zone == zone}
        for violation in check_deck(self.pool, Deck(entries), self.format.id, self.on).errors:
            rule = self.format.rules.get(violation.rule)
            if rule and (zone not in rule.zones or _reads_totals(rule)):
                continue
            if violation.min is not None and (violation.actual or 0) < violation.min:
                if lacking and rule and rule.zones == (zone,):
                    yield violation
            elif own.intersection(violation.cards):
                yield violation


def _reads_totals(rule: Rule) -> bool:
    return any(isinstance(ref, RuleRef) for bound in rule.bounds for ref in bound.references)
