"""Lists the copies in a deck or a box, within the limit on a print, and names downloads."""

from collections.abc import Iterable

from django.conf import settings
from django.utils.text import slugify

from cardbase.printing import CardCopy
from rules import CardPool, Deck, InputError, Printing, Problem

_LONGEST_FILE_NAME = 60
_SIFTED_PER_PRINTED = 50
_UNPLACED = Printing(0)


def deck_faces(deck: Deck) -> list[CardCopy]:
    """List every copy in every zone."""
    return _copies(((entry.card, entry.printing), entry.count) for entry in deck.entries)


def box_faces(pool: CardPool, *, to_sift: bool = False) -> list[CardCopy]:
    """List each printing as often as the box holds it, in the order of the game's sheets.

    A box `to_sift` may exceed the limit.
    """
    contents = sorted(_box_contents(pool), key=lambda each: (each[0][1] or _UNPLACED).sheet_order)
    return _copies(contents, _SIFTED_PER_PRINTED if to_sift else 1)


def box_size(pool: CardPool) -> int:
    return sum(count for _, count in _box_contents(pool))


def check_limit(count: int) -> None:
    if count > (limit := settings.LIMITS.print_cards):
        raise InputError(Problem("too_many_to_print", {"limit": limit, "count": count}))


def download_stem(name: str, fallback: str = "cards") -> str:
    return slugify(name, allow_unicode=True)[:_LONGEST_FILE_NAME] or fallback


def _box_contents(pool: CardPool) -> Iterable[tuple[CardCopy, int]]:
    for card in pool.cards:
        if not card.retired:
            for printing in card.printings or (None,):
                yield (card, printing), printing.copies if printing else 1


def _copies(counted: Iterable[tuple[CardCopy, int]], allowance: int = 1) -> list[CardCopy]:
    counted = list(counted)
    # Before the list is made, since one line of a deck can ask for a billion copies.
    check_limit(sum(count for _, count in counted) // allowance)
    return [copy for copy, count in counted for _ in range(count)]
