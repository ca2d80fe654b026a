"""A game with its cards and ban lists: all that searching and checking need."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from datetime import date
from functools import cached_property, lru_cache, partial
from itertools import filterfalse

from rules.folding import fold, tidy
from rules.limits import DEFAULT_LIMITS, Limits
from rules.links import Links
from rules.model.banlists import NO_BANS, BanList, MatchedBanList, in_force, match_names
from rules.model.cards import Card
from rules.model.decks import Deck
from rules.model.game import MAIN, Game, Rule
from rules.model.rule_parts import Allowance
from rules.names import Names
from rules.problems import InputError, Problem
from rules.query import bitsets
from rules.query.allowances import CardAllowances, parse_allowances
from rules.query.conditions import RETIRED, Scope
from rules.query.holdings import NO_HOLDINGS, Holdings
from rules.query.index import CardIndex, Context
from rules.query.nodes import AnyOf, Compare, Is, Node, Query, Status, leaves
from rules.query.parser import parse_query
from rules.query.results import Results, rank

Zones = Mapping[str, Sequence[Card]]


class CardPool:
    """Never changes once made, so that threads can share it and keep what it works out."""

    def __init__(
        self,
        game: Game,
        cards: Iterable[Card] | CardIndex,
        banlists: Iterable[BanList] = (),
        *,
        limits: Limits = DEFAULT_LIMITS,
        merged: Mapping[int, int] | None = None,
    ) -> None:
        self.game = game
        self.limits = limits
        self.merged = merged or {}  # By a merged card's id, the id of the card that it became.
        self.banlists = tuple(sorted(banlists, key=lambda each: (each.since, each.format)))
        self.index = cards if isinstance(cards, CardIndex) else CardIndex(game, cards)
        self.cards: Sequence[Card] = self.index.cards
        self.names = Names(game, self.cards)
        self.links = Links(self.names)
        self._ranking = lru_cache(maxsize=16)(partial(rank, self.index))
        self._matched = lru_cache(maxsize=None)(partial(match_names, names=self.names))
        self._match_flags = lru_cache(maxsize=256)(partial(_match_flags, self.index))
        self.read_allowances = lru_cache(256)(partial(parse_allowances, game=game, limits=limits))

    def updated(
        self,
        game: Game,
        gone: Iterable[int],
        cards: Collection[Card],
        banlists: Iterable[BanList],
        *,
        merged: Mapping[int, int],
    ) -> "CardPool":
        """A pool without the cards of the ids `gone`, and with `cards`.

        It shares this one's other cards, and what its index has worked out about them.
        """
        by_id = dict(self.by_id)
        going = [by_id.pop(card_id) for card_id in gone if card_id in by_id]
        index = self.index.updated(game, going, cards)
        pool = CardPool(game, index, banlists, limits=self.limits, merged=merged)
        by_id.update((card.id, card) for card in cards)
        pool.by_id = by_id
        return pool

    def with_limits(self, limits: Limits) -> "CardPool":
        """The same cards, for readers that may take more or less."""
        pool = copy(self)
        pool.limits = limits
        return pool

    @cached_property
    def by_id(self) -> Mapping[int, Card]:
        return {card.id: card for card in self.cards}

    def find_by_id(self, card_id: int) -> Card | None:
        """The card of this id, or the one that it was merged into."""
        return self.by_id.get(self.merged.get(card_id, card_id))

    def ids_of(self, cards: Iterable[Card]) -> set[int]:
        """The ids of these cards, and of all that were merged into them."""
        ids = {card.id for card in cards}
        return ids | {old for old, new in self.merged.items() if new in ids}

    def search(
        self,
        query: str | Query = "",
        *,
        on: date | None = None,
        deck: Deck | None = None,
        among: Iterable[Card] | None = None,
        typed: str = "",
        holdings: Holdings = NO_HOLDINGS,
    ) -> Results:
        """The matching cards. `on` dates `legal:` and `banned:`, and `@` reads `deck`.

        Retired cards are left out, unless the query asks about `is:retired` or they are `among`
        the cards to search. A card whose name is the query's text, or else the text `typed` for
        it, comes first unless an order is asked for.
        """
        if isinstance(query, str):
            scope: Scope = "search" if deck is None else "deck"
            typed, query = query, self.read_search(query, scope, deck)
        within = self.index.everything if among is None else self.index.bits_of(among)
        if among is None and Is(RETIRED) not in leaves(query.root):
            within &= ~self.index.retired
        bits = self.index.select(query.root, within, self._context(deck, on, holdings))
        ranking = self._ranking(query.order)
        if not query.order and (named := self._named(typed)):
            first = list(bitsets.to_positions(named, self.index.size))
            ranking = [*first, *filterfalse(set(first).__contains__, ranking)]
        return Results(self.index, query, bits, ranking)

    def read_search(self, text: str, scope: Scope = "search", deck: Deck | None = None) -> Query:
        """Read a typed search. A card's name finds it, even where it looks like syntax."""
        by_name = Compare("name", ":", (tidy(text),))
        try:
            query = parse_query(text, self.game, scope=scope, limits=self.limits)
        except InputError:
            if not self._named(text):
                raise
            return Query(by_name)
        if self.index.count_scans(query.root, self._context(deck)) > self.limits.query_texts:
            values = {"limit": self.limits.query_texts}
            raise InputError(Problem("query_too_many_texts", values, position=0))
        named = self._named(text)
        if named and named != self.index.select(query.root, named, self._context()):
            return Query(AnyOf((by_name, query.root)), query.order)
        return query

    def _named(self, text: str) -> int:
        """The cards of this name. Most searches are none, and learn so without a scan."""
        if not text or fold(text) not in self._folded_names:
            return 0
        return self.index.texts("name").equal_to(text, self.index.everything)

    @cached_property
    def _folded_names(self) -> frozenset[str]:
        return frozenset(self.index.texts("name").texts)

    def _context(
        self, deck: Deck | None = None, on: date | None = None, holdings: Holdings = NO_HOLDINGS
    ) -> Context:
        status = partial(self._status, on or date.today())
        return Context(zones_of(deck or Deck()), status, partial(holdings.select, self.index))

    def matching(
        self, query: Query, cards: Iterable[Card], zones: Zones | None = None
    ) -> set[Card]:
        """Those of these cards that match a rule's query, in a deck with these zones."""
        index = self.index
        if not query.zone_refs:
            flags = self._match_flags(query)
            return {card for card in cards if flags[index.positions[card]]}
        cards = list(cards)
        bits = index.select(query.root, index.bits_of(cards), Context(zones or {}))
        octets = bits.to_bytes(index.size // 8 + 1, "little")
        return {c for c in cards if octets[index.positions[c] >> 3] >> (index.positions[c] & 7) & 1}

    def all_matching(self, query: Query, zones: Zones) -> list[Card]:
        """The game's cards that match a rule's query, without the retired ones."""
        index = self.index
        current = index.everything & ~index.retired
        return index.cards_in(index.select(query.root, current, Context(zones)))

    def allowances_on(self, card: Card, field: str) -> CardAllowances:
        """The allowances that are written in one of a card's text fields."""
        return self.read_allowances(str(next(iter(card.each(field)), "")))

    def allowances(self, rule: Rule, zones: Zones) -> list[Allowance]:
        """All that a rule allows to a deck with these zones."""
        found = []
        for item in rule.allow:
            if isinstance(item, Allowance):
                found.append(item)
            else:
                for card in dict.fromkeys(zones.get(item.zone, ())):
                    found += self.allowances_on(card, item.field).allowances
        return found

    def zone_for(self, card: Card) -> str:
        """Where a card goes when nobody says: the first zone that takes it, else `main`."""
        zones = self.game.zones.values()
        return next((z.id for z in zones if z.takes and self.matching(z.takes, [card])), MAIN)

    def bans(self, format_id: str, on: date) -> MatchedBanList:
        """The format's ban list on that day."""
        banlist = in_force(self.banlists, format_id, on)
        return self._matched(banlist) if banlist else NO_BANS

    def _status(self, on: date, node: Status) -> int:
        index, bans = self.index, self.bans(node.format, on)
        banned = index.bits_of(card for card in bans.restrictions if bans.limit(card) == 0)
        if node.status == "banned":
            return banned
        legal = index.everything & ~banned
        for rule in self.game.formats[node.format].rules.values():
            if rule.decides_card_pool and rule.in_force(on):
                selected = index.select(rule.cards.root, legal) if rule.cards else legal
                legal &= ~selected | index.select(self._admitted(rule), selected)
        return legal

    def _admitted(self, rule: Rule) -> Node:
        if rule.require:
            return rule.require.root
        return AnyOf(tuple(a.cards.root for a in self.allowances(rule, {}) if a.limit != 0))


def zones_of(deck: Deck) -> Zones:
    zones: dict[str, list[Card]] = {}
    for entry in deck.entries:
        zones.setdefault(entry.zone, []).append(entry.card)
    return zones


def _match_flags(index: CardIndex, query: Query) -> bytes:
    return bitsets.to_flags(index.select(query.root, index.everything), index.size)
