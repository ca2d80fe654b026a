"""Which decks a change to a game would turn illegal, or legal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache, cached_property
from typing import NamedTuple

from rules.checker import check_deck
from rules.model.cards import Card
from rules.model.decks import Deck, Entry
from rules.model.game import Format, Game, Rule
from rules.model.verdicts import Verdict
from rules.pool import CardPool

Holding = tuple[str, int, int]  # A zone, a card's id and its copies.


class Listed(NamedTuple):
    """A deck that names its cards by id, and so can be read in either pool."""

    key: int
    format: str
    on: date
    holdings: Sequence[Holding]


@dataclass(frozen=True)
class Turn:
    key: int
    legal: bool  # After the change.
    # The verdict that finds the deck illegal, whose errors are the reasons, and its pool.
    verdict: Verdict
    pool: CardPool


def turns(before: CardPool, after: CardPool, decks: Iterable[Listed]) -> Iterator[Turn]:
    """The decks whose legality differs. A pool's default format stands in for one that it lacks."""
    comparison = _Comparison(before, after)
    return filter(None, map(comparison.turn, decks))


def first_day_of_change(before: Game, after: Game, today: date) -> date:
    """The day to compare on: today, unless the games differ only in rules of later days."""
    rules = [r for game in (before, after) for f in game.formats.values() for r in f.rules.values()]
    days = {rule.since for rule in rules if rule.since}
    days |= {rule.until + timedelta(1) for rule in rules if rule.until and rule.until < date.max}
    ahead = [today, *sorted(day for day in days if day > today)]
    if not _same_words(before, after):
        return today
    return next((day for day in ahead if _in_force(before, day) != _in_force(after, day)), today)


def _in_force(game: Game, on: date) -> dict[tuple[str, str], Rule]:
    return {
        (format.id, rule.id): replace(rule, since=None, until=None)
        for format in game.formats.values()
        for rule in format.rules.values()
        if rule.in_force(on)
    }


class _Judge:
    def __init__(self, pool: CardPool) -> None:
        self.pool = pool
        self._entry = cache(self._read)  # Decks have most of their lines in common.

    def verdict(self, deck: Listed) -> Verdict:
        contents = Deck(tuple(filter(None, map(self._entry, deck.holdings))))
        return check_deck(self.pool, contents, _format(self.pool.game, deck.format).id, deck.on)

    def _read(self, holding: Holding) -> Entry | None:
        zone, card_id, count = holding
        card = self.pool.find_by_id(card_id)
        return Entry(zone, card, count) if card else None


class _Comparison:
    """Asks the checker only what the change may have altered."""

    def __init__(self, before: CardPool, after: CardPool) -> None:
        self.before, self.after = before, after
        self._old, self._new = _Judge(before), _Judge(after)
        self._same_words = _same_words(before.game, after.game)
        self._touched = cache(self._find_touched)
        self._all_touched = cache(self._touches_all)
        self._changed_rules = cache(self._find_changed_rules)
        self._narrow = cache(self._narrow_judge)

    def turn(self, deck: Listed) -> Turn | None:
        touched = self._touched(deck.format, deck.on)
        if self._all_touched(deck.format) or any(card in touched for _, card, _ in deck.holdings):
            old, now = self._old, self._new.verdict(deck)
        elif changed := self._changed_rules(deck.format):
            old, now = self._narrow(deck.format), self._new.verdict(deck)
            if any(error.rule not in changed for error in now.errors):
                return None  # It had that error before too.
        else:
            return None
        was = old.verdict(deck)
        if was.legal == now.legal:
            return None
        verdict, pool = (was, old.pool) if now.legal else (now, self.after)
        return Turn(deck.key, now.legal, verdict, pool)

    def _formats(self, format_id: str) -> tuple[Format, Format]:
        return _format(self.before.game, format_id), _format(self.after.game, format_id)

    def _touches_all(self, format_id: str) -> bool:
        """Under `every`, a card decides the verdict on decks that do not hold it."""
        rules = (rule for format in self._formats(format_id) for rule in format.rules.values())
        return not self._same_words or (any(r.every for r in rules) and bool(self._changed_cards))

    def _find_touched(self, format_id: str, on: date) -> set[int]:
        """The ids of the cards that have changed, or whose limits have."""
        old, new = self._formats(format_id)
        limits = _limits(self.before, old.id, on) ^ _limits(self.after, new.id, on)
        return self._changed_cards.union(*(ids for ids, _ in limits))

    def _find_changed_rules(self, format_id: str) -> set[str]:
        old, new = (format.rules for format in self._formats(format_id))
        changed = {name for name in {*old, *new} if old.get(name) != new.get(name)}
        # A bound that reads another rule may change with it, and cannot be checked without it.
        for rule in (*old.values(), *new.values()) if changed else ():
            if rule.read_rules:
                changed |= {rule.id, *rule.read_rules}
        return changed

    def _narrow_judge(self, format_id: str) -> _Judge:
        """Judges as before the change, but by the changed rules alone."""
        pool, changed = self.before, self._changed_rules(format_id)
        format = _format(pool.game, format_id)
        kept = {name: rule for name, rule in format.rules.items() if name in changed}
        game = replace(pool.game, formats={format.id: replace(format, rules=kept)})
        return _Judge(CardPool(game, pool.cards, pool.banlists, limits=pool.limits))

    @cached_property
    def _changed_cards(self) -> set[int]:
        old, new = self.before.by_id, self.after.by_id
        return (old.keys() ^ new.keys()) | {
            pk for pk in old.keys() & new.keys() if not _same_card(old[pk], new[pk])
        }


def _format(game: Game, asked: str) -> Format:
    return game.formats.get(asked, game.default_format)


def _limits(pool: CardPool, format_id: str, on: date) -> set[tuple[frozenset[int], int]]:
    restrictions = pool.bans(format_id, on).restrictions.values()
    return {(frozenset(card.id for card in r.cards), r.max) for each in restrictions for r in each}


def _same_card(old: Card, new: Card) -> bool:
    return old is new or _facts(old) == _facts(new)


def _facts(card: Card) -> tuple[object, ...]:
    printings = [printing.values for printing in card.printings]
    return card.name, card.aliases, card.values, card.retired, printings


def _same_words(old: Game, new: Game) -> bool:
    """Whether a rule means in one game what it does in the other."""
    return (old.fields, old.zones) == (new.fields, new.zones) and _terms(old) == _terms(new)


def _terms(game: Game) -> dict[str, object]:
    return {field: (each.terms, each.case_sensitive) for field, each in game.terms.items()}
