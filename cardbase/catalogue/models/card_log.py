"""The log of which cards were written, so that a snapshot need read only those again."""

import secrets
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Min, Q, QuerySet

MOST_LISTED = 2_000  # More cards than this are given as every card from the first of them on.
_ENTRIES_KEPT = 200  # For each game. A process that is further behind reads the whole game.

# An entry's id and token. The id alone could repeat itself after a rollback or a restored backup.
LogPlace = tuple[int, str]


def new_token() -> str:
    return secrets.token_hex(8)


class CardLogEntry(models.Model):
    """Cards that one write may have added, changed or deleted, or whose printings it may have."""

    game = models.ForeignKey("catalogue.Game", models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, default=new_token)
    cards = models.JSONField(default=list)
    onward = models.BigIntegerField(null=True)  # Also every card with this id or a higher one.
    # Whether only the `art` and `image` of their printings changed, which are quick to read.
    of_pictures = models.BooleanField(db_default=False)

    def __str__(self) -> str:
        return self.token


@dataclass(frozen=True)
class CardIds:
    """Some ids, and perhaps all from `onward` up."""

    listed: frozenset[int] = frozenset()
    onward: int | None = None

    @classmethod
    def of(cls, ids: Iterable[int]) -> "CardIds":
        """At least these."""
        return cls() | cls(frozenset(ids))

    def __bool__(self) -> bool:
        return bool(self.listed) or self.onward is not None

    def __or__(self, other: "CardIds") -> "CardIds":
        listed = self.listed | other.listed
        starts = [each for each in (self.onward, other.onward) if each is not None]
        if len(listed) > MOST_LISTED:
            return CardIds(onward=min(*listed, *starts))
        return CardIds(listed, min(starts, default=None))

    def among(self, ids: Iterable[int]) -> set[int]:
        """The listed ids, and those of `ids` from `onward` up."""
        later = () if self.onward is None else filter(self.onward.__le__, ids)
        return {*self.listed, *later}

    def condition(self, path: str) -> Q:
        """For rows that have a card's id at `path`."""
        if self.onward == 0:
            return Q()
        listed = Q(**{f"{path}__in": sorted(self.listed)})
        return listed if self.onward is None else listed | Q(**{f"{path}__gte": self.onward})


ALL_CARDS = CardIds(onward=0)


class Logged(NamedTuple):
    written: CardIds
    pictured: CardIds
    end: LogPlace | None


def log_cards(game_id: int, ids: CardIds, *, of_pictures: bool = False) -> None:
    """Call this after revising the game, whose lock keeps its entries in order."""
    CardLogEntry.objects.create(
        game_id=game_id, cards=sorted(ids.listed), onward=ids.onward, of_pictures=of_pictures
    )
    entries = CardLogEntry.objects.filter(game=game_id)
    oldest = entries.order_by("-pk").values("pk")[_ENTRIES_KEPT - 1 : _ENTRIES_KEPT]
    entries.filter(pk__lt=oldest).delete()


def log_rows(rows: QuerySet[Any], card_path: str) -> None:
    """Log the cards of these rows. `card_path` leads from a row to its card, as in `card__`."""
    game, card, rows = f"{card_path}game_id", f"{card_path}id", rows.order_by()
    pairs = rows.values_list(game, card)[: MOST_LISTED + 1]
    if len(pairs) > MOST_LISTED:
        for game_id, first in rows.values_list(game).annotate(first=Min(card)):
            log_cards(game_id, CardIds(onward=first))
        return
    by_game = defaultdict(set)
    for game_id, card_id in pairs:
        by_game[game_id].add(card_id)
    for game_id, ids in by_game.items():
        log_cards(game_id, CardIds.of(ids))


def read_log(game_id: int, since: LogPlace | None) -> Logged:
    """The cards written after a place, or all if the log lacks it."""
    entries = CardLogEntry.objects.filter(game=game_id).order_by("pk")
    later = list(entries.filter(pk__gte=since[0])) if since else []
    if not later or (later[0].pk, later[0].token) != since:
        return Logged(ALL_CARDS, CardIds(), entries.values_list("pk", "token").last())
    written = pictured = CardIds()
    for entry in later[1:]:
        ids = CardIds(frozenset(entry.cards), entry.onward)
        if entry.of_pictures:
            pictured |= ids
        else:
            written |= ids
    return Logged(written, pictured, (later[-1].pk, later[-1].token))
