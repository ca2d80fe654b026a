"""Changes that waited in a browser, and may have been overtaken by work done elsewhere."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone
from pydantic import NonNegativeInt

from decks.models import Deck
from decks.store import steps
from decks.store.undoing import Effect
from rules import InputError, Problem

_SETTINGS = {"rename": "name", "format": "format", "date": "as_of", "notes": "notes"}
_LONGEST_WAIT_MS = 10**12  # Keeps the date that it gives within the calendar.


class QueuedChange(steps.ChangeRequest):
    """The keys of one browser's changes end alike, after their last hyphen."""

    waited: NonNegativeInt = 0  # Milliseconds. A browser's clock may be wrong, so it sends no time.


def check_not_overtaken(deck: Deck, change: QueuedChange) -> None:
    """Refuse a change that would write over what was done elsewhere while it waited."""
    if not change.waited or deck.changes.filter(key=change.key).exists():
        return
    made_at = timezone.now() - timedelta(milliseconds=min(change.waited, _LONGEST_WAIT_MS))
    browser = "-" + change.key.rpartition("-")[2]
    newer = deck.changes.filter(made_at__gt=made_at).exclude(key__endswith=browser)
    changed = {part for each in newer for effect in each.effects for part in _parts(effect)}
    if any(_overwritten_by(step) in changed for step in change.steps):
        raise InputError(Problem("change_overtaken"))


def _parts(effect: Effect) -> Iterable[object]:
    if "card" in effect:
        return [("zone", effect["zone"]), ("copies", effect["card"], effect["zone"])]
    return [("setting", effect.get("setting"))]


def _overwritten_by(step: steps.Step) -> object:
    """None for a step that merges with any other, as adding and moving copies do."""
    if isinstance(step, steps.SetCount | steps.Reprint):
        return ("copies", step.card, step.zone)
    if isinstance(step, steps.Lead):
        return ("zone", step.zone)
    return ("setting", _SETTINGS[step.op]) if step.op in _SETTINGS else None
