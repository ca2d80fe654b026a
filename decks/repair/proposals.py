"""A repair as a proposal: its difference, its steps, its words and its JSON."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from threading import BoundedSemaphore
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

import rules
from cardbase.catalogue.snapshots import Snapshot
from cardbase.catalogue.wording.deck_rules import describe_rule, rule_label
from decks.files.writing import write_deck_file
from decks.history.comparing import Comparison
from decks.history.differences import CardCounts
from decks.models import Deck
from decks.store.changes import apply_change
from decks.store.checking import check_stored
from decks.store.steps import Add, ChangeRequest, DropLine

# A run can hold a core for seconds, and the site has other requests to answer.
SOLVER_RUNS = BoundedSemaphore(2)


class Busy(rules.InputError):
    """As many repairs are running as may."""


@dataclass(frozen=True)
class Proposal:
    pool: rules.CardPool
    format: rules.Format
    before: rules.Deck
    repair: rules.Repair

    @cached_property
    def comparison(self) -> Comparison:
        after = self.before if self.repair.deck is None else self.repair.deck
        return Comparison(self.pool, self.before, after)

    def steps(self) -> list[Add | DropLine]:
        """What turns the stored deck into the repaired one."""
        if self.repair.deck is None:
            return []
        changed = self.comparison.difference.changed
        cards = (step for counts in changed for step in self._card_steps(counts))
        return [*cards, *(DropLine(line=line.line) for line in self.repair.unknown)]

    def summary(self) -> str:
        found, count = self.comparison.difference, self.repair.changes
        if self.repair.deck is None and self.repair.conflict:
            return _("No legal deck meets all of these at once:")
        if self.repair.deck is None and self.repair.optimal:
            return _("No legal deck can be made.")
        if self.repair.deck is None:
            return _("Time ran out before a legal deck was found.")
        if not found:
            return _("The deck is legal as it is.")
        if not count:
            return _("The deck is legal without its unknown lines.")
        return ngettext(
            "%(count)d change: %(added)d added, %(removed)d removed.",
            "%(count)d changes: %(added)d added, %(removed)d removed.",
            count,
        ) % {"count": count, "added": found.added, "removed": found.removed}

    def caveat(self) -> str:
        if self.repair.deck is None or self.repair.optimal:
            return ""
        return _("The search reached its time limit, so this answer may not be the smallest.")

    def conflicts(self) -> list[tuple[str, str]]:
        """Each demand's id, with its sentence."""
        return [(name, self._describe_demand(name)) for name in self.repair.conflict]

    def text(self) -> str | None:
        deck = self.repair.deck
        return None if deck is None else write_deck_file(self.pool, deck, "text").decode()

    def as_json(self) -> dict[str, Any]:
        changed = self.comparison.difference.changed
        return {
            "changes": None if self.repair.deck is None else self.repair.changes,
            "optimal": self.repair.optimal,
            "deck": self.text(),
            "added": [self._copies_json(each) for each in changed if each.change > 0],
            "removed": [self._copies_json(each) for each in changed if each.change < 0],
            "unknown": [
                {"line": each.line, "text": each.text, "suggestions": list(each.suggestions)}
                for each in self.repair.unknown
            ],
            "conflict": list(self.repair.conflict),
            "message": " ".join(
                filter(None, (self.summary(), self.caveat(), *dict(self.conflicts()).values()))
            ),
        }

    def _copies_json(self, counts: CardCounts) -> dict[str, Any]:
        name = self.pool.names.label(counts.card)
        return {"zone": counts.zone, "name": name, "count": abs(counts.change)}

    def _card_steps(self, counts: CardCounts) -> Iterator[Add]:
        """New copies take a printing that the deck has, and chosen printings leave last."""
        zone, card, left = counts.zone, counts.card.id, counts.change
        held = [
            (entry.printing.id if entry.printing else None, entry.count)
            for entry in self.before.entries
            if (entry.zone, entry.card.id) == (zone, card)
        ]
        if left > 0:
            yield Add(card=card, zone=zone, count=left, printing=held[0][0] if held else None)
        for printing, copies in sorted(held, key=lambda each: each[0] is not None):
            if left < 0:
                yield Add(card=card, zone=zone, count=max(left, -copies), printing=printing)
                left += copies

    def _describe_demand(self, name: str) -> str:
        if rule := self.format.rules.get(name):
            return f"{rule_label(rule)}: {describe_rule(self.pool.game, rule)}"
        return {
            "banlist": _("The ban list is obeyed."),
            "locks": _("No copy of a locked card is removed."),
            "owned": _("Only copies that I own are added."),
            "additions": _("Only cards that match the query are added."),
        }[name]


def propose(
    snapshot: Snapshot,
    deck: rules.Deck,
    format: rules.Format,
    on: date | None = None,
    *,
    locked: Collection[rules.Card] = (),
    only: str = "",
    complete: bool | None = None,
    owned: Mapping[int, int] | None = None,
) -> Proposal:
    models = [each.deck for each in snapshot.examples.values() if each.format.id == format.id]
    if not SOLVER_RUNS.acquire(blocking=False):
        raise Busy(rules.Problem("repair_busy"))
    try:
        repair = rules.repair_deck(
            snapshot.pool,
            deck,
            format.id,
            on or timezone.localdate(),
            locked=locked,
            additions=only if only.strip() else "",
            complete=complete,
            models=models,
            owned=owned,
        )
    finally:
        SOLVER_RUNS.release()
    return Proposal(snapshot.pool, format, deck, repair)


def cards_to_lock(pool: rules.CardPool, deck: rules.Deck, names: Iterable[str]) -> set[rules.Card]:
    """A lock that would hold nothing is a slip, and is refused."""
    held, locked = {entry.card for entry in deck.entries}, set()
    for name in names:
        found = held.intersection(pool.names.find(name))
        if not found:
            raise rules.InputError(rules.Problem("repair_lock_absent", {"name": name}, key="lock"))
        locked |= found
    return locked


def accept(deck: Deck, version: int, change: ChangeRequest) -> bool:
    """False, with nothing applied, if the deck or its game has outdated the proposal."""
    with transaction.atomic():
        current = Deck.objects.select_for_update().get(pk=deck.pk)
        if current.changes.filter(key=change.key, version=current.version).exists():
            return True
        if current.version != version:
            return False
        legal = check_stored(apply_change(deck, change.steps, change.key)).verdict.legal
        transaction.set_rollback(not legal)
    return legal
