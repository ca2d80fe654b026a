"""A format's ban lists, each set against the one before."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from rules import BanList, Card, CardPool, fold
from rules.model.banlists import in_force


@dataclass(frozen=True)
class Ban:
    name: str
    card: Card | None  # None for a name that matches no card.
    limit: int | None  # None once lifted.
    before: int | None = None


@dataclass(frozen=True)
class DatedList:
    since: date
    status: str  # "past", "current" or "coming"
    bans: list[Ban]
    changes: list[Ban] | None  # None for a format's first list.

    @property
    def by_limit(self) -> list[tuple[int, list[Ban]]]:
        matched = [ban for ban in self.bans if ban.card]
        limits = sorted({ban.limit for ban in matched if ban.limit is not None})
        return [(limit, [ban for ban in matched if ban.limit == limit]) for limit in limits]

    @property
    def unmatched(self) -> list[Ban]:
        return [ban for ban in self.bans if not ban.card]


# A ban is known by its cards, so that a list which only respells a name changes nothing.
_Bans = dict[frozenset[Card] | str, Ban]


def ban_history(pool: CardPool, format_id: str, today: date) -> list[DatedList]:
    """The newest list first."""
    current = in_force(pool.banlists, format_id, today)
    history = []
    earlier: _Bans | None = None
    for banlist in (each for each in pool.banlists if each.format == format_id):
        bans = _bans(pool, banlist)
        status = "current" if banlist is current else "coming" if banlist.since > today else "past"
        changes = None if earlier is None else _by_name(_changes(earlier, bans))
        history.append(DatedList(banlist.since, status, _by_name(bans.values()), changes))
        earlier = bans
    return history[::-1]


def changes_between(pool: CardPool, earlier: BanList | None, later: BanList | None) -> list[Ban]:
    return _by_name(_changes(*(_bans(pool, each) if each else {} for each in (earlier, later))))


def _bans(pool: CardPool, banlist: BanList) -> _Bans:
    bans: _Bans = {}
    lowest_first = sorted(banlist.limits.items(), key=lambda item: item[1])
    for name, limit in lowest_first:
        if cards := pool.names.find(name):
            shown = pool.names.label(cards[0]) if len(cards) == 1 else cards[0].name
            bans.setdefault(frozenset(cards), Ban(shown, cards[0], limit))
        else:
            bans.setdefault(fold(name), Ban(name, None, limit))
    return bans


def _changes(earlier: _Bans, later: _Bans) -> list[Ban]:
    paired = (
        replace(
            ban,
            limit=later[key].limit if key in later else None,
            before=earlier[key].limit if key in earlier else None,
        )
        for key, ban in (earlier | later).items()
    )
    return [ban for ban in paired if ban.limit != ban.before]


def _by_name(bans: Iterable[Ban]) -> list[Ban]:
    return sorted(bans, key=lambda ban: fold(ban.name))
