"""Finding the repair: first how few changes will do, and then the best-liked of that size."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from rules.checker import check_deck
from rules.model.banlists import NO_BANS
from rules.model.cards import Card
from rules.model.decks import Deck, UnknownLine
from rules.model.verdicts import Verdict
from rules.pool import CardPool
from rules.query.nodes import Query
from rules.repair.candidates import Candidates
from rules.repair.counts import Counts
from rules.repair.deadline import Deadline, OutOfTime
from rules.repair.linear import FALSE, Linear
from rules.repair.preferences import CardPreferences
from rules.repair.solver import minimise
from rules.repair.task import Task

_WARNING = 100_000  # A warning's cost in the second search, which outweighs any preference.
_TASTE_GAP, _TASTE_SECONDS = 0.005, 2.0


@dataclass(frozen=True)
class Repair:
    deck: Deck | None  # None if there is no answer.
    changes: int = 0  # Copies added plus copies removed.
    optimal: bool = True  # False if time ran out, with an answer or without one.
    # With no answer, what cannot all hold: rule ids, "banlist", "locks" and "additions".
    conflict: tuple[str, ...] = ()
    unknown: tuple[UnknownLine, ...] = ()  # The lines that the repaired deck leaves out.


def repair_deck(
    pool: CardPool,
    deck: Deck,
    format: str | None = None,
    on: date | None = None,
    *,
    locked: Collection[Card] = (),
    additions: str | Query = "",
    complete: bool | None = None,
    models: Sequence[Deck] = (),
    owned: Mapping[int, int] | None = None,
) -> Repair:
    """The fewest changes that make a deck legal.

    No copy of a `locked` card is removed, and only cards that match `additions` are added. With
    `complete`, meeting the warnings comes before making few changes; that is the default for a
    deck of leaders alone. A deck that is built up follows the curve of the `models`. With `owned`,
    which has copies by a card's id, no card is added beyond those.
    """
    deadline = Deadline.after(pool.limits.repair_seconds)
    chosen, on = pool.game.get_format(format), on or date.today()
    index, known = pool.index, replace(deck, unknown=())
    if complete is None:
        leading = {zone.id for zone in pool.game.zones.values() if zone.leader}
        complete = all(entry.zone in leading for entry in deck.entries)
    addable = index.bits_of(pool.search(additions, on=on, deck=known)) if additions else -1
    addable &= index.everything & ~index.retired
    rules = tuple(r for r in chosen.rules.values() if r.in_force(on) and not r.only_measures)
    bans = pool.bans(chosen.id, on)
    task = Task(pool, known, chosen, on, rules, bans, frozenset(locked), addable, deadline, owned)
    return replace(_Search(task, complete, models).run(), unknown=deck.unknown)


@dataclass(frozen=True)
class _Draft:
    deck: Deck
    warnings_met: int
    optimal: bool


class _Search:
    def __init__(self, task: Task, complete: bool, models: Sequence[Deck]) -> None:
        self.task = task
        self.complete = complete
        self.models = models
        self.candidates = Candidates(task)
        self.verdict = self._check(task.deck)

    def run(self) -> Repair:
        if not any(v.severity == "error" or self._to_meet(v.rule) for v in self.verdict.violations):
            return Repair(self.task.deck)
        try:
            draft = next(filter(None, map(self._smallest, self._budgets())), None)
        except OutOfTime:
            return Repair(None, optimal=False)
        if draft is None:
            return Repair(None, conflict=self._conflict())
        # The checker has the last word, since the solver counts in floating point.
        for deck in filter(None, (self._best_liked(draft), draft.deck)):
            if self._check(deck).legal:
                return Repair(deck, _distance(self.task, deck), draft.optimal)
        return Repair(None, optimal=False)

    def _budgets(self) -> Iterator[int]:
        """Small programs first. An answer within any budget is the smallest of all."""
        faults = (v for v in self.verdict.violations if v.severity == "error" or self.complete)
        gaps = (
            max((v.min or 0) - v.actual, 0 if v.max is None else v.actual - v.max)
            for v in faults
            if v.actual is not None
        )
        most = self.task.pool.limits.repair_changes + self.task.deck.size()
        budget = int(2 * sum(gaps)) + 4
        if self.complete:  # Some rules wait for a leader, and give no gap until there is one.
            budget = max(budget, 128)
        while budget < most:
            yield budget
            budget *= 4
        yield most

    def _smallest(self, budget: int) -> _Draft | None:
        counts = Counts(self.candidates, budget)
        reward = counts.warnings_met * (budget + 1) if self.complete else FALSE
        solution = minimise(counts.program, counts.program.changes - reward)
        if solution is None:
            return None
        met = int(solution[counts.warnings_met]) if self.complete else 0
        return _Draft(counts.deck(solution), met, solution.optimal)

    def _best_liked(self, draft: _Draft) -> Deck | None:
        try:
            taste = CardPreferences(self.candidates.foresight, draft.deck, self.models)
            counts = Counts(self.candidates, _distance(self.task, draft.deck), taste.liking)
            counts.program.demand(counts.warnings_met - Linear(draft.warnings_met))
            cost = taste.cost(counts) - counts.warnings_met * _WARNING
            gap = 0 if counts.warnings_met.terms else _TASTE_GAP
            solution = minimise(counts.program, cost, gap, _TASTE_SECONDS)
        except OutOfTime:
            return None
        return None if solution is None else counts.deck(solution)

    def _conflict(self) -> tuple[str, ...]:
        """Leave out each demand in turn, and keep those without which there is an answer."""
        errors = tuple(rule for rule in self.task.rules if rule.severity == "error")
        task, needed = replace(self.task, rules=errors), []
        for name in ("additions", "owned", "locks", "banlist", *(rule.id for rule in errors[::-1])):
            relaxed = _without(task, name)
            if relaxed != task and self._is_solvable(relaxed):
                needed.append(name)
            else:
                task = relaxed
        return tuple(needed[::-1])

    def _is_solvable(self, task: Task) -> bool:
        """Out of time, a demand stays on the list: that is never wrong, only less helpful."""
        candidates = Candidates(task)
        programs = (Counts(candidates, budget).program for budget in self._budgets())
        try:
            task.deadline.check()
            return any(minimise(program, FALSE) for program in programs)
        except OutOfTime:
            return True

    def _to_meet(self, rule_id: str) -> bool:
        return self.complete and rule_id in self.task.format.rules

    def _check(self, deck: Deck) -> Verdict:
        return check_deck(self.task.pool, deck, self.task.format.id, self.task.on)


def _without(task: Task, name: str) -> Task:
    if name in (rule.id for rule in task.rules):
        return replace(task, rules=tuple(rule for rule in task.rules if rule.id != name))
    if name == "owned":
        return replace(task, owned=None)
    if name == "additions":
        return replace(task, addable=task.pool.index.everything & ~task.pool.index.retired)
    return replace(task, locked=frozenset()) if name == "locks" else replace(task, bans=NO_BANS)


def _distance(task: Task, deck: Deck) -> int:
    difference = Counter(task.held)
    for entry in deck.entries:
        difference[entry.zone, entry.card] -= entry.count
    return sum(map(abs, difference.values()))
