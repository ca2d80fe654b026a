"""The faces of a deck or a box, and what all jobs that print have in common."""

from collections.abc import Callable, Iterable

from django.conf import settings
from django.utils.text import slugify

from cardbase.jobs.running import Job, wait_for
from rules import Card, CardPool, Deck, InputError, Printing, Problem

CardCopy = tuple[Card, Printing | None]
Progress = Callable[[int, int], None]

LONGEST_FILE_NAME = 60
_SIFTED_PER_PRINTED = 50


def deck_faces(deck: Deck) -> list[CardCopy]:
    """Every copy in every zone."""
    return _copies(((entry.card, entry.printing), entry.count) for entry in deck.entries)


def box_faces(pool: CardPool, *, to_sift: bool = False) -> list[CardCopy]:
    """Each printing as often as the box holds it. A box `to_sift` may exceed the limit."""
    return _copies(_box_contents(pool), _SIFTED_PER_PRINTED if to_sift else 1)


def box_size(pool: CardPool) -> int:
    return sum(count for _, count in _box_contents(pool))


def check_limit(count: int) -> None:
    if count > (limit := settings.LIMITS.print_cards):
        raise InputError(Problem("too_many_to_print", {"limit": limit, "count": count}))


def file_stem(name: str) -> str:
    return slugify(name, allow_unicode=True)[:LONGEST_FILE_NAME] or "cards"


def wait_briefly(job: Job) -> Job:
    """Nobody waits for a job that is behind others, so few of the site's threads ever wait."""
    seconds = settings.PRINT_WAIT_SECONDS
    return job if wait_for(job, seconds / 10).state == "waiting" else wait_for(job, seconds)


def _box_contents(pool: CardPool) -> Iterable[tuple[CardCopy, int]]:
    for card in pool.cards:
        if not card.retired:
            for printing in card.printings or (None,):
                yield (card, printing), printing.copies if printing else 1


def _copies(counted: Iterable[tuple[CardCopy, int]], allowance: int = 1) -> list[CardCopy]:
    counted = list(counted)
    # Before the list is made, since one line of a deck can ask for a billion copies.
    check_limit(sum(count for _, count in counted) // allowance)
    return [face for face, count in counted for _ in range(count)]
