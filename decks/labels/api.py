"""Your tags on a deck, and your labels on its cards."""

from django.db import transaction
from drf_spectacular.utils import OpenApiExample
from rest_framework import serializers
from rest_framework.request import Request

from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.api.answers import Answer, CardNameJson
from cardbase.core.api.base import operation
from cardbase.core.api.parameters import StrictParameters, Text, blaming
from decks.access import get_own_deck
from decks.api.base import DeckView
from decks.labels.words import labels_of, set_words, tags_of
from decks.models import Deck
from rules import InputError, Problem

_MOST_AT_ONCE = 200


class LabelledCard(serializers.Serializer[None]):
    card = serializers.IntegerField(help_text="A card's id.")
    labels = serializers.ListField(child=Text(), max_length=_MOST_AT_ONCE)


class NewLabels(StrictParameters):
    tags = serializers.ListField(child=Text(), required=False, max_length=_MOST_AT_ONCE)
    cards = serializers.ListField(child=LabelledCard(), required=False, max_length=_MOST_AT_ONCE)


class CardLabelsJson(Answer):
    card: CardNameJson
    labels: list[str]


class LabelsJson(Answer):
    tags: list[str]
    cards: list[CardLabelsJson]


class Labels(DeckView):
    @operation("get_labels", "Decks", "Get your tags and labels on a deck")
    def get(self, request: Request, public_id: str) -> LabelsJson:
        return _labels_json(get_own_deck(request, public_id))

    @operation(
        "set_labels",
        "Decks",
        "Set tags and labels",
        request=NewLabels,
        examples=[OpenApiExample("Tags", {"tags": ["league"]}, request_only=True)],
    )
    def patch(self, request: Request, public_id: str) -> LabelsJson:
        """Each list replaces the one before. A card that is not named keeps its labels."""
        deck, asked = get_own_deck(request, public_id), NewLabels.read(request.data)
        with transaction.atomic():
            if "tags" in asked:
                with blaming("tags"):
                    set_words(deck, None, asked["tags"])
            for each in asked.get("cards", ()):
                with blaming("cards"):
                    if not (card := snapshot_of(deck.game).pool.find_by_id(each["card"])):
                        raise InputError(Problem("deck_card_gone", {"id": each["card"]}))
                    set_words(deck, card, each["labels"])
        return _labels_json(deck)


def _labels_json(deck: Deck) -> LabelsJson:
    pool = snapshot_of(deck.game).pool
    labelled = labels_of(deck, pool).items()
    cards = [CardLabelsJson(card=CardNameJson.of(pool, c), labels=words) for c, words in labelled]
    return LabelsJson(tags=tags_of(deck), cards=cards)
