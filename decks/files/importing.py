"""Taking a list in: the choices made in its preview, and the one change that saves it."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import Keeper
from decks.models import Deck
from decks.store.changes import apply_change, create_deck, steps_to_add
from decks.store.checking import contents_of
from decks.store.steps import DropLine, SetCount, Step
from rules.model.decks import merge_entries

DROP, TITLE = "drop", "title"


@dataclass(frozen=True)
class Doubt:
    """An unknown line, and what was chosen for it: a card's id, DROP, TITLE or nothing."""

    line: rules.UnknownLine
    field: str
    cards: dict[str, rules.Card]
    choice: str


def find_doubts(
    pool: rules.CardPool, deck: rules.Deck, choices: Mapping[str, object]
) -> Iterator[Doubt]:
    for place, line in enumerate(deck.unknown):
        # The text is part of the field's name, so no choice passes to a line that was retyped.
        field = f"line-{place}-{digest(line.text)[:8]}"
        found = (pool.names.find(name, loosely=False) for name in line.suggestions)
        cards = {str(each[0].id): each[0] for each in found if len(each) == 1}
        choice = str(choices.get(field, ""))
        yield Doubt(line, field, cards, choice if choice in (DROP, TITLE, *cards) else "")


def mend(pool: rules.CardPool, deck: rules.Deck, doubts: list[Doubt]) -> rules.Deck:
    mended = [
        rules.Entry(doubt.line.zone or pool.zone_for(card), card, doubt.line.count)
        for doubt in doubts
        if (card := doubt.cards.get(doubt.choice))
    ]
    title = next((doubt.line.text for doubt in doubts if doubt.choice == TITLE), deck.title)
    unknown = tuple(doubt.line for doubt in doubts if not doubt.choice)
    return rules.Deck(merge_entries([*deck.entries, *mended]), unknown, title)


def combine(first: rules.Deck, second: rules.Deck) -> rules.Deck:
    entries = merge_entries(first.entries + second.entries)
    return rules.Deck(entries, first.unknown + second.unknown, first.title)


def digest(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@transaction.atomic
def import_as_new(
    keeper: Keeper, own: QuerySet[Deck], game: Game, format: str, contents: rules.Deck, key: str
) -> Deck:
    """A key that one of the keeper's `own` decks has seen is a second click: it gives that deck."""
    if made := own.filter(game=game, changes__key=key).first():
        return made
    deck = create_deck(keeper, game, contents.title, format, contents)
    deck.changes.update(key=key)
    return deck


@transaction.atomic
def import_into(deck: Deck, contents: rules.Deck, key: str, *, replace: bool) -> Deck:
    locked = Deck.objects.select_for_update().get(pk=deck.pk)
    old = contents_of(locked, snapshot_of(deck.game).pool) if replace else rules.Deck()
    return apply_change(deck, [*_steps_to_remove(old), *steps_to_add(contents)], key)


def _steps_to_remove(contents: rules.Deck) -> Iterator[Step]:
    for entry in contents.entries:
        printing = entry.printing.id if entry.printing else None
        yield SetCount(card=entry.card.id, zone=entry.zone, printing=printing, count=0)
    yield from (DropLine(line=line.line) for line in contents.unknown)
