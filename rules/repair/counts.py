"""The program for one task and one budget of changes."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace

from rules.model.cards import Card
from rules.model.decks import Deck, Entry, merge_entries
from rules.repair.candidates import Candidates
from rules.repair.constraints import RuleConstraints
from rules.repair.facts import Facts
from rules.repair.linear import FALSE, TRUE, Linear, Program, total
from rules.repair.solver import Solution
from rules.repair.task import Slot


class Counts:
    def __init__(
        self, candidates: Candidates, budget: int, liking: Callable[[Card], float] | None = None
    ) -> None:
        task = self.task = candidates.task
        program = self.program = Program(budget, task.deadline)
        self.removed = {slot: self._removal(slot, count) for slot, count in task.held.items()}
        self.added: dict[Slot, Linear] = {}
        for slot in candidates.slots(budget, liking):
            most = candidates.foresight.most_copies(*slot)
            self.added[slot] = program.change(
                budget if most is None else most - task.held.get(slot, 0)
            )
        kept = {slot: Linear(task.held[slot]) - gone for slot, gone in self.removed.items()}
        self.counts = kept | {s: kept[s] + n if s in kept else n for s, n in self.added.items()}
        self.facts = Facts(program, candidates, self.counts)
        self.warnings_met = self._constrain(RuleConstraints(self.facts))

    def deck(self, solution: Solution) -> Deck:
        """The repaired deck. The copies that stay keep their printings and their order."""
        wanted = {slot: int(solution[count]) for slot, count in self.counts.items()}
        entries = []
        for entry in self.task.deck.entries:
            kept = min(entry.count, wanted[entry.zone, entry.card])
            wanted[entry.zone, entry.card] -= kept
            entries.append(replace(entry, count=kept))
        entries += (Entry(zone, card, count) for (zone, card), count in wanted.items())
        return replace(self.task.deck, entries=merge_entries(e for e in entries if e.count))

    def _removal(self, slot: Slot, count: int) -> Linear:
        zone, card = slot
        stays = zone in self.task.fixed_zones or card in self.task.locked
        return FALSE if stays else self.program.change(count)

    def _constrain(self, demands: RuleConstraints) -> Linear:
        task, program = self.task, self.program
        for (zone, _), count in self.counts.items():
            if zone not in task.pool.game.zones:
                program.demand(count * -1)
        for place in task.pool.game.zones.values():
            if place.only and place.takes:
                demands.require(place.takes, self.facts.copies_in([place.id]))
        for zone, leaders in task.sound_leaders.items():
            program.demand(total(self.counts[zone, card] for card in leaders) - TRUE)
        demands.bans(task.bans)
        if task.owned is not None:
            self._keep_to(task.owned)
        met = []
        for rule in self.facts.foresight.rules:
            if rule.severity == "warning":
                met.append(program.variable(0, 1))
            demands.rule(rule, met[-1] if rule.severity == "warning" else TRUE)
        return total(met)

    def _keep_to(self, owned: Mapping[int, int]) -> None:
        """Copies that the deck holds already may stay, owned or not."""
        slots: defaultdict[Card, list[Slot]] = defaultdict(list)
        for slot in self.counts:
            slots[slot[1]].append(slot)
        for card, own in slots.items():
            most = max(owned.get(card.id, 0), sum(self.task.held.get(slot, 0) for slot in own))
            self.program.demand(Linear(most) - total(self.counts[slot] for slot in own))
