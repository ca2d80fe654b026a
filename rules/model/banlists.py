from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from rules.model.cards import Card
from rules.names import Names


@dataclass(frozen=True, eq=False)
class BanList:
    """A format's complete list, in force from `since` until the next one."""

    format: str
    since: date
    limits: Mapping[str, int]  # The most copies allowed, by name as the list spells it.


@dataclass(frozen=True)
class Restriction:
    """A limit on one name, which may stand for several cards."""

    cards: frozenset[Card]
    max: int


@dataclass(frozen=True)
class MatchedBanList:
    since: date | None
    restrictions: Mapping[Card, tuple[Restriction, ...]]
    unmatched: tuple[str, ...] = ()

    def limit(self, card: Card) -> int | None:
        return min((each.max for each in self.restrictions.get(card, ())), default=None)


NO_BANS = MatchedBanList(None, {})


def in_force(lists: Iterable[BanList], format_id: str, on: date) -> BanList | None:
    begun = (each for each in lists if each.format == format_id and each.since <= on)
    return max(begun, key=lambda each: each.since, default=None)


def match_names(banlist: BanList, names: Names) -> MatchedBanList:
    lowest: dict[frozenset[Card], int] = {}
    unmatched = []
    for name, limit in banlist.limits.items():
        if cards := frozenset(names.find(name)):
            lowest[cards] = min(limit, lowest.get(cards, limit))
        else:
            unmatched.append(name)
    restrictions: dict[Card, tuple[Restriction, ...]] = {}
    for cards, limit in lowest.items():
        for card in cards:
            restrictions[card] = (*restrictions.get(card, ()), Restriction(cards, limit))
    return MatchedBanList(banlist.since, restrictions, tuple(unmatched))
