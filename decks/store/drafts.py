"""A deck in the middle of a change: steps are tried in memory, and then saved together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple, assert_never

from django.conf import settings
from django.utils import timezone

import rules
from decks.models import NAME_LENGTH, NOTES_LENGTH, Deck, Entry, is_considered
from decks.store import steps, undoing
from decks.store.checking import read_entry, read_rows
from decks.store.kept_lines import KeptLines
from decks.store.undoing import Effect
from rules import Card, CardPool, InputError, Problem
from rules.decklist.zones import considering_zone
from rules.folding import tidy
from rules.model.decks import CONSIDERING

_SETTINGS = ("name", "format", "as_of", "notes", "visibility", "binned_at")


class Slot(NamedTuple):
    zone: str
    card: int
    printing: int | None


class DeckDraft:
    def __init__(self, deck: Deck, pool: CardPool) -> None:
        self.deck = deck
        self.pool = pool
        self._rows: dict[Slot, list[Entry]] = {}
        for row in deck.entries.all():
            if entry := read_entry(pool, row.zone, row.card_id, row.printing_id, row.count):
                self._rows.setdefault(_slot_of(entry), []).append(row)
        self._old_counts = Counter(
            {slot: sum(row.count for row in rows) for slot, rows in self._rows.items()}
        )
        self._old_settings = {name: getattr(deck, name) for name in _SETTINGS}
        self._counts = self._old_counts.copy()
        self._lines = KeptLines(deck)
        self._slots_by_zone: defaultdict[str, set[Slot]] = defaultdict(set)
        for slot in self._counts:
            self._slots_by_zone[slot.zone].add(slot)
        self.notices: list[Problem] = []  # What the steps asked for, and could not have.

    def take(self, step: steps.Step) -> None:
        if isinstance(step, steps.CardStep):
            self._change_cards(step)
        elif isinstance(step, steps.LineStep):
            self._change_lines(step)
        elif isinstance(step, steps.SettingStep):
            self._change_setting(step)
        else:
            for effect in self._effects_to_reverse(step):
                self._reverse(effect)

    def contents(self) -> rules.Deck:
        """The deck as the steps so far have left it."""
        rows = ((*slot, count) for slot, count in (+self._counts).items())
        return read_rows(rows, self._lines.in_order(), self.deck.name, self.pool)

    def check_limits(self) -> None:
        """A deck that is past a lowered limit may still shrink."""
        limits = settings.LIMITS
        old, old_considered = self._split(self._old_counts)
        new, considered = self._split(self._counts)
        if sum(new) > max(limits.decklist_cards, sum(old)):
            raise InputError(Problem("deck_full", {"limit": limits.decklist_cards}))
        old_lines = len(old) + len(self._lines.old)
        if len(new) + len(self._lines) > max(limits.decklist_lines, old_lines):
            raise InputError(Problem("deck_too_many_lines", {"limit": limits.decklist_lines}))
        most_lines = max(limits.considering_lines, len(old_considered))
        most_copies = max(limits.decklist_cards, sum(old_considered))
        if len(considered) > most_lines or sum(considered) > most_copies:
            values = {"limit": limits.considering_lines, "copies": limits.decklist_cards}
            raise InputError(Problem("deck_considering_full", values))
        old_size, size = self._lines.sizes()
        if size > max(limits.decklist_bytes, old_size):
            raise InputError(Problem("deck_too_much_text", {"limit": limits.decklist_bytes}))

    def save_contents(self) -> list[Effect]:
        """Write the entries and unknown lines, and say how the whole deck now differs."""
        return [*self._setting_effects(), *self._save_entries(), *self._lines.save()]

    def _split(self, counts: Counter[Slot]) -> tuple[list[int], list[int]]:
        """The count of each line of the deck, and of each line of its Considering list."""
        held: tuple[list[int], list[int]] = ([], [])
        for slot, count in (+counts).items():
            held[is_considered(self.pool.game, slot.zone)].append(count)
        return held

    def _change_cards(self, step: steps.CardStep) -> None:
        zone = step.zone or self.pool.zone_for(self._card(step.card))
        slot = Slot(zone, step.card, getattr(step, "printing", None))
        match step:
            case steps.Add():
                self._add(slot, step.count)
            case steps.SetCount():
                self._add(slot, step.count - self._counts[slot])
            case steps.Reprint():
                self._add(slot._replace(printing=step.to), -self._add(slot, -self._counts[slot]))
            case steps.Move():
                to = step.to or self.pool.zone_for(self._card(step.card))
                self._add(slot._replace(zone=to), -self._add(slot, -step.count))
            case steps.Lead():
                for other in self._slots_by_zone.pop(zone, ()):
                    del self._counts[other]
                self._add(slot, 1)
            case _:
                assert_never(step)

    def _change_lines(self, step: steps.LineStep) -> None:
        if isinstance(step, steps.KeepLine):
            self._lines.keep(step.model_dump(mode="json", exclude={"op"}))
        elif (line := self._lines.drop(step.line)) and isinstance(step, steps.MendLine):
            zone = line.zone if self._has_zone(line.zone) else ""
            self._change_cards(steps.Add(card=step.card, count=line.count, zone=zone))

    def _change_setting(self, step: steps.SettingStep) -> None:
        deck = self.deck
        match step:
            case steps.Rename():
                deck.name = _usable_name(step.name)
            case steps.SetFormat():
                deck.format = self.pool.game.get_format(step.format).id
            case steps.SetDate():
                deck.as_of = step.on
            case steps.SetNotes():
                deck.notes = _usable_notes(step.notes)
            case steps.Share():
                deck.visibility = step.visibility
            case steps.Bin():
                deck.binned_at = (deck.binned_at or timezone.now()) if step.binned else None
            case _:
                assert_never(step)

    def _effects_to_reverse(self, step: steps.BackStep) -> Iterable[Effect]:
        if isinstance(step, steps.Restore):
            return undoing.effects_since(self.deck, step.version)
        find = undoing.undoable if isinstance(step, steps.Undo) else undoing.redoable
        return undoing.reverse_last(find(self.deck), step.change)

    def _reverse(self, effect: Effect) -> None:
        """Unchecked, since what a deck once held may come back even to a stale zone."""
        if name := effect.get("setting"):
            old = effect["old"]
            setattr(self.deck, name, date.fromisoformat(old) if name == "as_of" and old else old)
        elif "unknown" not in effect:
            if entry := read_entry(
                self.pool, effect["zone"], effect["card"], effect["printing"], 0
            ):
                slot = _slot_of(entry)
                self._set(slot, max(self._counts[slot] - effect["count"], 0))
            elif effect["count"] < 0:
                self.notices = [Problem("deck_card_deleted")]
        elif effect["count"] < 0:
            self._lines.keep(effect["unknown"])
        else:
            self._lines.drop_last(effect["unknown"]["text"])

    def _add(self, slot: Slot, count: int) -> int:
        """Give the number really added. Anything may leave a deck, even from a stale zone."""
        if count > 0:
            self._check_slot(slot)
            if slot.zone == CONSIDERING and CONSIDERING not in self.pool.game.zones:
                slot = slot._replace(zone=considering_zone(self.pool.game))
        count = max(count, -self._counts[slot])
        self._set(slot, self._counts[slot] + count)
        return count

    def _set(self, slot: Slot, count: int) -> None:
        self._counts[slot] = count
        self._slots_by_zone[slot.zone].add(slot)

    def _has_zone(self, zone: str) -> bool:
        return zone == CONSIDERING or zone in self.pool.game.zones

    def _check_slot(self, slot: Slot) -> None:
        card = self._card(slot.card)
        if not self._has_zone(slot.zone):
            raise InputError(Problem("deck_zone_gone", {"name": slot.zone}))
        if slot.printing not in (None, *(printing.id for printing in card.printings)):
            raise InputError(Problem("deck_printing_gone", {"name": card.name}))

    def _card(self, card_id: int) -> Card:
        if card_id not in self.pool.by_id:
            raise InputError(Problem("deck_card_gone", {"id": card_id}))
        return self.pool.by_id[card_id]

    def _setting_effects(self) -> Iterator[Effect]:
        for name, old in self._old_settings.items():
            if (new := getattr(self.deck, name)) != old:
                yield {"setting": name, "old": old and str(old), "new": new and str(new)}

    def _save_entries(self) -> list[Effect]:
        old, new = self._old_counts, self._counts
        slots = [slot for slot in {**old, **new} if old[slot] != new[slot]]
        outdated = [row.pk for slot in slots for row in self._rows.get(slot, ())]
        Entry.objects.filter(pk__in=outdated).delete()
        Entry.objects.bulk_create(
            Entry(deck=self.deck, zone=s.zone, card_id=s.card, printing_id=s.printing, count=new[s])
            for s in slots
            if new[s]
        )
        return [{**slot._asdict(), "count": new[slot] - old[slot]} for slot in slots]


def _slot_of(entry: rules.Entry) -> Slot:
    return Slot(entry.zone, entry.card.id, entry.printing.id if entry.printing else None)


def _usable_notes(text: str) -> str:
    if len(text) > NOTES_LENGTH:
        raise InputError(Problem("deck_notes_too_long", {"limit": NOTES_LENGTH}))
    return text.replace("\r\n", "\n")


def _usable_name(text: str) -> str:
    name = tidy(text)
    if not 0 < len(name) <= NAME_LENGTH:
        raise InputError(Problem("deck_name_unusable", {"limit": NAME_LENGTH}))
    return name
