"""Remembers between prints which cards someone has on paper, and their duplex offset."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.printing import CardCopy
from decks.models import DuplexOffset, PrintRecord

WHOLE_GAME = ""  # The subject of every print that is not of a deck.


@dataclass(frozen=True)
class PrintHistory:
    """Keeps the prints and offset of an account or a visitor. With neither, keeps nothing."""

    owner_id: int | None = None
    visitor_key: str = ""

    @classmethod
    def of(cls, keeper: User | str) -> "PrintHistory":
        return cls(keeper.pk) if isinstance(keeper, User) else cls(None, keeper)

    def __bool__(self) -> bool:
        return bool(self.owner_id or self.visitor_key)

    def offset(self) -> tuple[float, float]:
        kept = DuplexOffset.objects.filter(**self._whose).first() if self else None
        return (kept.x, kept.y) if kept else (0, 0)

    def keep_offset(self, x: float, y: float) -> None:
        if self and (x, y) != self.offset():
            with transaction.atomic():
                DuplexOffset.objects.filter(**self._whose).delete()
                DuplexOffset.objects.create(x=x, y=y, **self._whose)

    def last_print(self, game: Game, subject: str) -> PrintRecord | None:
        return PrintRecord.objects.filter(game=game, subject=subject, **self._whose).first()

    def keep_print(
        self, game: Game, subject: str, wanted: Sequence[CardCopy], printed: Sequence[CardCopy]
    ) -> None:
        """Record a print. `wanted` is all that was chosen, of which only `printed` was needed."""
        if not self or not printed:
            return
        counts = Counter(map(_key, wanted))
        with transaction.atomic():
            record = self.last_print(game, subject)
            record = record or PrintRecord(game=game, subject=subject, **self._whose)
            if subject != WHOLE_GAME:  # What has left a deck is new when it comes back.
                record.cards = {
                    key: [digest, min(number, counts[key])]
                    for key, (digest, number) in record.cards.items()
                    if key in counts
                }
            for copy in dict.fromkeys(printed):
                number = max(counts[_key(copy)], _copies_held(record, copy))
                record.cards[_key(copy)] = [_wording_digest(copy), number]
            record.printed_at = timezone.now()
            record.save()

    @property
    def _whose(self) -> dict[str, object]:
        return {"owner_id": self.owner_id, "visitor_key": self.visitor_key}


COMMAND_LINE = PrintHistory(visitor_key="command")  # A visitor's key is longer.


def not_yet_printed(copies: Sequence[CardCopy], record: PrintRecord) -> list[CardCopy]:
    """List every copy of a new or reworded card, and the extra copies of the others."""
    held = {_key(copy): _copies_held(record, copy) for copy in dict.fromkeys(copies)}
    missing = []
    for copy in copies:
        held[_key(copy)] -= 1
        if held[_key(copy)] < 0:
            missing.append(copy)
    return missing


def _copies_held(record: PrintRecord, copy: CardCopy) -> int:
    digest, number = record.cards.get(_key(copy), ("", 0))
    return int(number) if digest == _wording_digest(copy) else 0


def _key(copy: CardCopy) -> str:
    card, printing = copy
    printing = printing or next(iter(card.printings), None)
    return f"{card.id}:{printing.id if printing else ''}"


def _wording_digest(copy: CardCopy) -> str:
    """Hash a card's wording alone: new art or a new layout is no reason to spend paper."""
    card = copy[0]
    return hashlib.sha256(repr((card.name, sorted(card.values.items()))).encode()).hexdigest()[:16]
