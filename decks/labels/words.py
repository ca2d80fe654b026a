"""Reading and setting tags and labels. A word keeps the spelling that it was first given."""

from collections import defaultdict
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from cardbase.catalogue.snapshots import snapshot_of
from decks.labels.models import WORD_LENGTH, Label
from decks.models import Deck
from rules import Card, CardPool, InputError, Problem, fold
from rules.folding import tidy

CardLabels = dict[Card, list[str]]


def tags_of(deck: Deck) -> list[str]:
    return list(deck.labels.filter(card=None).values_list("word", flat=True))


def labels_of(deck: Deck, pool: CardPool) -> CardLabels:
    labels: CardLabels = defaultdict(list)
    for card_id, word in deck.labels.exclude(card=None).values_list("card", "word"):
        if (card := pool.find_by_id(card_id)) and word not in labels[card]:
            labels[card].append(word)
    return dict(labels)


def words_in(labels: CardLabels) -> list[str]:
    return sorted({word for words in labels.values() for word in words}, key=fold)


@transaction.atomic
def set_words(deck: Deck, card: Card | None, words: Iterable[str]) -> None:
    """Give a card these labels and no others, or without a card give the deck these tags."""
    Deck.objects.select_for_update().get(pk=deck.pk)
    own = Q(card__in=snapshot_of(deck.game).pool.ids_of([card])) if card else Q(card=None)
    deck.labels.filter(own).delete()
    keepers = Label.objects.filter(deck__owner=deck.owner_id, deck__visitor_key=deck.visitor_key)
    others = deck.labels.exclude(card=None) if card else keepers.filter(card=None)
    known = {
        fold(word): word for word in others.order_by().values_list("word", flat=True).distinct()
    }
    given = (word for word in map(tidy, words) if fold(word))
    wanted = {fold(word): known.get(fold(word), word) for word in given}
    if long := next((w for w in wanted.values() if len(w) > WORD_LENGTH or "\0" in w), None):
        raise InputError(
            Problem("label_too_long", {"name": long[:WORD_LENGTH], "limit": WORD_LENGTH})
        )
    if deck.labels.count() + len(wanted) > (limit := settings.LIMITS.deck_labels):
        raise InputError(Problem("too_many_labels", {"limit": limit}))
    card_id = card.id if card else None
    Label.objects.bulk_create(Label(deck=deck, card_id=card_id, word=w) for w in wanted.values())
