"""Taking a list in: the choices made in its preview, and the one change that saves it."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import QuerySet

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.access import Keeper
from decks.files.rows import with_entries
from decks.models import Deck
from decks.store.changes import apply_change, create_deck, steps_to_add
from decks.store.checking import contents_of
from decks.store.steps import DropLine, SetCount, SetFormat, SetNotes, Step
from rules.model.decks import CONSIDERING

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
    return with_entries(replace(deck, unknown=unknown, title=title), mended)


def combine(first: rules.Deck, second: rules.Deck) -> rules.Deck:
    both = replace(first, unknown=first.unknown + second.unknown)
    return with_entries(both, second.entries + second.considering)


def format_after(deck: Deck, contents: rules.Deck, *, replace: bool) -> str:
    """A list that becomes the whole deck brings its format. One that adds to it does not."""
    whole = replace or not deck.entries.exclude(zone=CONSIDERING).exists()
    return contents.format if whole and contents.format else deck.format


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
    steps = [*_steps_to_remove(old, bool(contents.considering)), *steps_to_add(contents)]
    if (format := format_after(locked, contents, replace=replace)) != locked.format:
        steps.append(SetFormat(format=format))
    if contents.notes and not locked.notes:
        steps.append(SetNotes(notes=contents.notes))
    return apply_change(deck, steps, key)


def _steps_to_remove(contents: rules.Deck, considering_too: bool) -> Iterator[Step]:
    for entry in contents.entries + (contents.considering if considering_too else ()):
        printing = entry.printing.id if entry.printing else None
        yield SetCount(card=entry.card.id, zone=entry.zone, printing=printing, count=0)
    yield from (DropLine(line=line.line) for line in contents.unknown)
