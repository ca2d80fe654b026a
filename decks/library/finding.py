"""Finding decks by format, leader, card and legality."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from django.db.models import Count, Q, QuerySet

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.labels.models import Label
from decks.models import Deck, Entry, UnknownLine, played
from decks.store.checking import CheckedDeck, check_all

DECKS_A_PAGE = 24
# No verdict is stored, so a search by legality checks decks: at most this many for one page.
DECKS_CHECKED = 240
LINES_CHECKED = 15_000
NAMES_SUGGESTED = 5


@dataclass(frozen=True)
class Found:
    decks: list[tuple[Deck, CheckedDeck]]
    next_start: int | None


def page_of(decks: QuerySet[Deck], start: int, legal: bool | None) -> Found:
    span = DECKS_A_PAGE if legal is None else DECKS_CHECKED
    checked = checked_from(decks.select_related("owner"), start, span)
    found: list[tuple[Deck, CheckedDeck]] = []
    for place, (deck, each) in enumerate(checked.decks):
        if legal in (None, each.verdict.legal):
            if len(found) == DECKS_A_PAGE:
                return Found(found, start + place)
            found.append((deck, each))
    return Found(found, checked.next_start)


def checked_from(decks: QuerySet[Deck], start: int, most: int) -> Found:
    """Check up to `most` decks, or fewer where they are so long that a page would be slow."""
    offered = list(decks[start : start + most + 1])
    sizes: Counter[int] = Counter()
    for kind in (Entry, UnknownLine):
        rows = kind.objects.filter(deck__in=offered).order_by().values_list("deck")
        sizes.update(dict(rows.annotate(Count("pk"))))
    totals = accumulate(sizes[deck.pk] for deck in offered[:most])
    taken = max(sum(total <= LINES_CHECKED for total in totals), 1)
    return Found(check_all(offered[:taken]), start + taken if taken < len(offered) else None)


def tags_by_deck(decks: QuerySet[Deck]) -> dict[int, list[str]]:
    tags: dict[int, list[str]] = {}
    for deck, word in Label.objects.filter(deck__in=decks, card=None).values_list("deck", "word"):
        tags.setdefault(deck, []).append(word)
    return tags


def sifted(
    decks: QuerySet[Deck], tags: dict[int, list[str]], text: str, tag: str
) -> QuerySet[Deck]:
    """Those with this tag whose name, game or tags have these words, or that play this card."""
    if tag:
        tagged = [pk for pk, words in tags.items() if rules.fold(tag) in map(rules.fold, words)]
        decks = decks.filter(pk__in=tagged)
    if not (words := rules.fold(text).split()):
        return decks
    named = decks.values_list("pk", "name", "game__name")
    texts = ((pk, rules.fold(" ".join([*names, *tags.get(pk, ())]))) for pk, *names in named)
    found = Q(pk__in=[pk for pk, own in texts if all(word in own for word in words)])
    games = Game.objects.filter(pk__in=decks.values("game"))
    return decks.filter(found | (playing(games, text, as_leader=False) or Q()))


def read_start(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def in_format(game: rules.Game, format_id: str) -> Q:
    """A deck whose format is gone is checked in the default one, and so is found under it."""
    stale = ~Q(format__in=list(game.formats)) if format_id == game.default_format.id else Q()
    return Q(format=format_id) | stale


def playing(games: Iterable[Game], name: str, *, as_leader: bool) -> Q | None:
    """The decks that hold a card of this name. None if none of the games has such a card."""
    held = Q()
    for game in games:
        pool = snapshot_of(game).pool
        if cards := pool.names.find(name):
            where = Q(zone__in=leader_zones(pool.game)) if as_leader else played(pool.game)
            held |= Q(card__in=pool.ids_of(cards)) & where
    return Q(pk__in=Entry.objects.filter(held).values("deck")) if held else None


def near_names(games: Iterable[Game], name: str) -> list[str]:
    each_games = (snapshot_of(game).pool.names for game in games)
    near = (names.label(card) for names in each_games for card in names.suggest(name))
    return list(dict.fromkeys(near))[:NAMES_SUGGESTED]


def leaders_of(game: Game, decks: QuerySet[Deck]) -> list[str]:
    pool = snapshot_of(game).pool
    entries = Entry.objects.filter(deck__in=decks, zone__in=leader_zones(pool.game))
    ids = entries.order_by().values_list("card", flat=True).distinct()
    names = (pool.names.label(pool.by_id[each]) for each in ids if each in pool.by_id)
    return sorted(names, key=rules.fold)


def leader_zones(game: rules.Game) -> list[str]:
    return [zone.id for zone in game.zones.values() if zone.leader]
