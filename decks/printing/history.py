"""Remembers between prints which cards someone has on paper, and their duplex offset."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.printing import CardCopy
from decks.models import DuplexOffset, PrintRecord
from rules import Card
from rules.links import Links

WHOLE_GAME = ""  # The subject of every print that is not of a deck.
_DIGEST_LENGTH = 16


class Printed(NamedTuple):
    """What a print adds to one record, by "card:printing". It is plain enough for JSON."""

    subject: str
    wanted: Mapping[str, int]  # All that was chosen, of which only `printed` was needed.
    printed: Mapping[str, tuple[str, int]]  # The digest of the wording, and the copies.

    @classmethod
    def of(
        cls, links: Links, subject: str, wanted: Sequence[CardCopy], printed: Sequence[CardCopy]
    ) -> "Printed":
        counts = Counter(map(_key, printed))
        digests = {_key(copy): _wording_digest(links, copy) for copy in dict.fromkeys(printed)}
        cards = {key: (digest, counts[key]) for key, digest in digests.items()}
        return cls(subject, Counter(map(_key, wanted)), cards)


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

    def latest_print(self, game: Game, subjects: Collection[str]) -> list[PrintRecord]:
        """Give the records that the last print of any of these subjects changed."""
        records = PrintRecord.objects.filter(game=game, subject__in=subjects, **self._whose)
        known = [record for record in records if record.last_print]
        return [record for record in known if record.printed_at == known[0].printed_at]

    @transaction.atomic
    def keep_print(self, game: Game, parts: Iterable[Printed]) -> None:
        now = timezone.now()
        for part in parts if self else ():
            record = self.last_print(game, part.subject)
            record = record or PrintRecord(game=game, subject=part.subject, **self._whose)
            cards, printed = _after(part, record), {k: n for k, (_, n) in part.printed.items()}
            if (cards, printed) != (record.cards, record.last_print):
                record.cards_before = record.cards
                record.printed_before = record.printed_at if record.pk else None
            record.cards, record.last_print, record.printed_at = cards, printed, now
            record.save()

    @transaction.atomic
    def take_back(self, game: Game, subjects: Collection[str]) -> bool:
        """Forget the last print of these subjects, and say whether there was one."""
        records = self.latest_print(game, subjects)
        for record in records:
            if record.printed_before is None:
                record.delete()
            else:
                record.cards, record.printed_at = record.cards_before, record.printed_before
                record.last_print, record.cards_before = {}, {}
                record.save()
        return bool(records)

    @property
    def _whose(self) -> dict[str, object]:
        return {"owner_id": self.owner_id, "visitor_key": self.visitor_key}


COMMAND_LINE = PrintHistory(visitor_key="command")  # A visitor's key is longer.


def not_yet_printed(
    links: Links, copies: Sequence[CardCopy], record: PrintRecord
) -> list[CardCopy]:
    """List every copy of a new or reworded card, and the extra copies of the others."""
    held = {
        _key(copy): _copies_held(record, _key(copy), _wording_digest(links, copy))
        for copy in dict.fromkeys(copies)
    }
    return [copy for copy, is_held in _among(copies, held) if not is_held]


def printed_last(copies: Sequence[CardCopy], record: PrintRecord) -> list[CardCopy]:
    return [copy for copy, was_printed in _among(copies, record.last_print) if was_printed]


def _among(
    copies: Sequence[CardCopy], counts: Mapping[str, int]
) -> Iterator[tuple[CardCopy, bool]]:
    """Say of each copy whether it is within its card's count."""
    left = Counter(counts)
    for copy in copies:
        left[_key(copy)] -= 1
        yield copy, left[_key(copy)] >= 0


def _after(part: Printed, record: PrintRecord) -> dict[str, list[Any]]:
    cards = dict(record.cards)
    if part.subject != WHOLE_GAME:  # What has left a deck is new when it comes back.
        cards = {k: [d, min(n, part.wanted[k])] for k, (d, n) in cards.items() if k in part.wanted}
    for key, (digest, _) in part.printed.items():
        cards[key] = [digest, max(part.wanted[key], _copies_held(record, key, digest))]
    return cards


def _copies_held(record: PrintRecord, key: str, digest: str) -> int:
    kept, number = record.cards.get(key, ("", 0))
    return int(number) if kept in (digest, digest[:_DIGEST_LENGTH]) else 0


def _key(copy: CardCopy) -> str:
    card, printing = copy
    printing = printing or next(iter(card.printings), None)
    return f"{card.id}:{printing.id if printing else ''}"


def _wording_digest(links: Links, copy: CardCopy) -> str:
    """Hash a card's words alone: new art or a new layout is no reason to spend paper.

    The records of 0.1.0 hold only the first half, which knows no flavour and no reverse.
    """
    sides = [copy, *filter(None, [links.other_side(*copy)])]
    wordings = [_wording(links, card) for card, _ in sides]
    printings = (printing or next(iter(card.printings), None) for card, printing in sides)
    flavors = [printing and printing.values.get("flavor") for printing in printings]
    return _hash(wordings[0]) + _hash((wordings[1:], flavors))


def _wording(links: Links, card: Card) -> object:
    on_face = (pair for pair in card.values.items() if not links.cell(card, pair[0]))
    return card.name, sorted(on_face)


def _hash(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()[:_DIGEST_LENGTH]
