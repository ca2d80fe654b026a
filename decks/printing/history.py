"""What is remembered between prints: the cards that someone has on paper, and their offset."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from decks.models import DuplexOffset, PrintRecord
from decks.printing.copies import CardCopy

WHOLE_GAME = ""  # The subject of every print that is not of a deck.


@dataclass(frozen=True)
class PrintHistory:
    """That of an account or of a visitor. With neither, nothing is remembered."""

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
        """`wanted` is the whole of what was chosen, of which only `printed` was needed."""
        if not self or not printed:
            return
        counts = Counter(map(_key, wanted))
        with transaction.atomic():
            record = self.last_print(game, subject)
            record = record or PrintRecord(game=game, subject=subject, **self._whose)
            if subject != WHOLE_GAME:  # What has left a deck is new when it comes back.
                record.cards = {
                    key: [digest, min(copies, counts[key])]
                    for key, (digest, copies) in record.cards.items()
                    if key in counts
                }
            for face in dict.fromkeys(printed):
                copies = max(counts[_key(face)], _copies_held(record, face))
                record.cards[_key(face)] = [_wording_digest(face), copies]
            record.printed_at = timezone.now()
            record.save()

    @property
    def _whose(self) -> dict[str, object]:
        return {"owner_id": self.owner_id, "visitor_key": self.visitor_key}


COMMAND_LINE = PrintHistory(visitor_key="command")  # A visitor's key is longer.


def not_yet_printed(faces: Sequence[CardCopy], record: PrintRecord) -> list[CardCopy]:
    """Every copy of a new or reworded card, and the extra copies of the others."""
    held = {_key(face): _copies_held(record, face) for face in dict.fromkeys(faces)}
    missing = []
    for face in faces:
        held[_key(face)] -= 1
        if held[_key(face)] < 0:
            missing.append(face)
    return missing


def _copies_held(record: PrintRecord, face: CardCopy) -> int:
    digest, copies = record.cards.get(_key(face), ("", 0))
    return int(copies) if digest == _wording_digest(face) else 0


def _key(face: CardCopy) -> str:
    card, printing = face
    printing = printing or next(iter(card.printings), None)
    return f"{card.id}:{printing.id if printing else ''}"


def _wording_digest(face: CardCopy) -> str:
    """New art or a new layout is no reason to spend paper."""
    card = face[0]
    return hashlib.sha256(repr((card.name, sorted(card.values.items()))).encode()).hexdigest()[:16]
