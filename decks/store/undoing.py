"""Which logged changes an undo, a redo or a restore reverses.

Each of the three is a change of its own, and so can be undone in its turn.
"""

from collections.abc import Iterator
from typing import Any

from decks.models import Change, Deck, Role
from rules import InputError, Problem

Effect = dict[str, Any]
# Going back must never publish a deck again, or put it in the bin, behind its owner's back.
_NEVER_REVERSED = ("visibility", "binned_at")


def reversible(effects: list[Effect]) -> list[Effect]:
    return [effect for effect in effects if effect.get("setting") not in _NEVER_REVERSED]


def next_undo(deck: Deck) -> Change | None:
    return deck.changes.filter(role__in=(Role.EDIT, Role.REDO), reversed=False).last()


def next_redo(deck: Deck) -> Change | None:
    """The last undo that stands, unless the deck has been edited since."""
    last = deck.changes.filter(role__in=(Role.EDIT, Role.UNDO), reversed=False).last()
    if last is None or last.role != Role.UNDO:
        return None
    edited_since = deck.changes.filter(role=Role.EDIT, version__gt=last.version).exists()
    return None if edited_since else last


def reverse_once(change: Change | None) -> list[Effect]:
    """A change's effects, last first. Marks it, so that the next undo goes further back."""
    if change is None:
        return []
    change.reversed = True
    change.save(update_fields=["reversed"])
    return reversible(change.effects)[::-1]


def effects_since(deck: Deck, version: int) -> Iterator[Effect]:
    """All that has happened after this version, last first."""
    later = list(deck.changes.filter(version__gt=version, version__lte=deck.version).reverse())
    # Some are missing if the version is so old that it has been forgotten.
    if not version or len(later) != deck.version - version:
        raise InputError(Problem("deck_no_such_version", {"version": version}))
    for change in later:
        yield from reversible(change.effects)[::-1]
