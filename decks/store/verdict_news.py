"""Telling an owner that a deck has turned illegal, or legal, through no change of theirs.

A deck keeps the verdict that its owner last saw. That is only ever compared with a fresh one.
"""

from dataclasses import dataclass
from datetime import date
from typing import Any

from cardbase.catalogue.wording.verdicts import describe_violation
from decks.models import Deck
from decks.store.checking import CheckedDeck, check_stored

_MOST_REASONS_KEPT = 5


@dataclass(frozen=True)
class News:
    legal: bool
    seen_on: date
    reasons: list[str]  # The errors that are new or, if it is now legal, that are gone.


def as_seen(checked: CheckedDeck) -> dict[str, Any]:
    """Reasons are kept as sentences, since the rules behind them may be gone when they are read."""
    return {
        "revision": checked.snapshot.revision,
        "on": checked.verdict.on.isoformat(),
        "legal": checked.verdict.legal,
        "reasons": _reasons(checked, _MOST_REASONS_KEPT),
    }


def news_of(deck: Deck, checked: CheckedDeck) -> News | None:
    seen, legal = deck.seen_verdict, checked.verdict.legal
    if not seen or seen["legal"] == legal:
        return None
    reasons = seen["reasons"] if legal else _reasons(checked)
    return News(legal, date.fromisoformat(seen["on"]), reasons)


def acknowledge(deck: Deck) -> None:
    """No change to the deck, so its log and version stay. An edit made meanwhile wins."""
    unchanged = Deck.objects.filter(pk=deck.pk, version=deck.version)
    unchanged.update(seen_verdict=as_seen(check_stored(deck)))


def _reasons(checked: CheckedDeck, most: int | None = None) -> list[str]:
    pool, verdict = checked.snapshot.pool, checked.verdict
    return [describe_violation(pool, verdict, each) for each in verdict.errors[:most]]
