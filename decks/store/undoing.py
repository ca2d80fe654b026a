"""Which logged changes an undo, a redo or a restore reverses.

Each of the three is a change of its own, and so can be undone in its turn.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from decks.models import Change, Deck, Role
from rules import InputError, Problem

Effect = dict[str, Any]
# Going back must never publish a deck again, or put it in the bin, behind its owner's back.
_NEVER_REVERSED = ("visibility", "binned_at")


def reversible(effects: list[Effect]) -> list[Effect]:
    return [effect for effect in effects if effect.get("setting") not in _NEVER_REVERSED]


def undoable(deck: Deck) -> QuerySet[Change]:
    """The edits and redos that stand. An undo takes back the last."""
    return deck.changes.filter(role__in=(Role.EDIT, Role.REDO), reversed=False)


def redoable(deck: Deck) -> QuerySet[Change]:
    """The undos that stand, since the last edit. A redo takes back the last."""
    edited = deck.changes.filter(role=Role.EDIT).values_list("version", flat=True).last()
    return deck.changes.filter(role=Role.UNDO, reversed=False, version__gt=edited or 0)


def reverse_last(changes: QuerySet[Change], key: str | None) -> list[Effect]:
    """The last change's effects, last first. Marks it, so that the next undo goes further back.

    A key says which change is meant, so that a late undo cannot take back newer work.
    """
    change = changes.last()
    if key is not None and (change is None or change.key != key):
        raise InputError(Problem("deck_undo_stale"))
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
