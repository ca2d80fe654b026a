"""What to print for a deck, a search or a box. Pages and commands share it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, BinaryIO

from django.conf import settings

from cardbase.catalogue.snapshots import Snapshot
from rules import Card, CardPool, Deck, InputError, Printing, Problem, Query

if TYPE_CHECKING:
    from cardbase.printing.sheets import PrintReport, SheetOptions

Face = tuple[Card, Printing | None]


def deck_faces(deck: Deck) -> list[Face]:
    """Every copy in every zone."""
    return _copies(((entry.card, entry.printing), entry.count) for entry in deck.entries)


def search_faces(pool: CardPool, query: str | Query) -> list[Face]:
    """Each match once."""
    results = pool.search(query)
    _check_limit(len(results))
    return [(card, None) for card in results]


def box_faces(pool: CardPool) -> list[Face]:
    """Each printing as often as the box holds it."""
    return _copies(_box_contents(pool))


def box_size(pool: CardPool) -> int:
    return sum(count for _, count in _box_contents(pool))


def print_faces(
    snapshot: Snapshot, faces: Sequence[Face], out: BinaryIO, options: SheetOptions
) -> PrintReport:
    if not faces:
        raise InputError(Problem("nothing_to_print"))
    _check_limit(len(faces))
    return snapshot.press.sheets(faces, out, options)


def _box_contents(pool: CardPool) -> Iterable[tuple[Face, int]]:
    for card in pool.cards:
        if not card.retired:
            for printing in card.printings or (None,):
                yield (card, printing), printing.copies if printing else 1


def _copies(counted: Iterable[tuple[Face, int]]) -> list[Face]:
    counted = list(counted)
    # Before the list is made, since one line of a deck can ask for a billion copies.
    _check_limit(sum(count for _, count in counted))
    return [face for face, count in counted for _ in range(count)]


def _check_limit(count: int) -> None:
    if count > (limit := settings.LIMITS.print_cards):
        raise InputError(Problem("too_many_to_print", {"limit": limit, "count": count}))
