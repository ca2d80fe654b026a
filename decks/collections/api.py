"""Your collection of a game, and what a deck lacks."""

from collections import Counter
from datetime import datetime
from typing import Any

from django.http import Http404
from drf_spectacular.utils import OpenApiExample, OpenApiResponse
from pydantic import Field
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.api.answers import Answer, CardNameJson
from cardbase.core.api.base import operation
from cardbase.core.api.errors import ProblemJson, problems_json
from cardbase.core.api.paging import PageJson
from cardbase.core.api.parameters import Paging, StrictParameters, Text, blaming
from cardbase.core.rates import costly
from decks.access import get_readable_deck, keeper_of_new_deck
from decks.api import decklists
from decks.api.base import DeckView, require_keeper
from decks.collections import changes, sources
from decks.collections.lists import as_list, lacking
from decks.collections.models import CollectionChange
from decks.collections.reading import holdings_of, own_collection
from decks.models import KEY_LENGTH
from decks.store.checking import contents_of

_SOURCES = ("cards", "decklist", "edition", "deck", "last_print")


class CardCount(serializers.Serializer[None]):
    card = serializers.IntegerField(help_text="A card's id.")
    count = serializers.IntegerField(help_text="With `add`, a negative count removes copies.")


class NewCollectionChange(StrictParameters):
    key = Text(required=False, max_length=KEY_LENGTH, help_text="A retry with it applies once.")
    mode = serializers.ChoiceField(["add", "set", "replace"], default="add")
    dry_run = serializers.BooleanField(default=False, help_text="Only say what would change.")
    cards = CardCount(many=True, required=False)
    decklist = decklists.DecklistField(required=False, help_text="A list in any form.")
    edition = Text(required=False)
    copies = serializers.IntegerField(required=False, min_value=1, help_text="With `edition`.")
    deck = Text(required=False, help_text="A stored deck's id, or an example's slug.")
    last_print = serializers.BooleanField(required=False)


class CopiesJson(Answer):
    card: CardNameJson
    count: int

    @classmethod
    def of(cls, pool: rules.CardPool, entry: rules.Entry) -> "CopiesJson":
        return cls(card=CardNameJson.of(pool, entry.card), count=entry.count)


class CollectionPageJson(PageJson):
    total: int = Field(description="The copies of all cards.")
    results: list[CopiesJson]


class CollectionChangeJson(Answer):
    id: int
    source: str
    added: int
    removed: int
    made_at: datetime


class CollectionChangePageJson(PageJson):
    results: list[CollectionChangeJson]


class CollectionOutcomeJson(Answer):
    id: int | None = Field(description="Of a bulk change, by which it can be taken back.")
    added: int
    removed: int
    unknown: list[str] = Field(description="The lines that name no card, and were left out.")
    notices: list[ProblemJson]


class MissingJson(Answer):
    total: int
    missing: list[CopiesJson]


class OwnCollection(DeckView):
    @operation("get_collection", "Collections", "List the cards that you own", Paging)
    def get(self, request: Request, slug: str) -> CollectionPageJson:
        game, snapshot = open_game(request, slug)
        require_keeper(request)
        pool = snapshot.pool
        owned = as_list(pool, holdings_of(request, game).counts)
        return CollectionPageJson.of(
            request, owned.entries, lambda each: CopiesJson.of(pool, each), total=owned.size()
        )


@costly
class CollectionChanges(DeckView):
    parser_classes = decklists.PARSERS

    @operation("list_collection_changes", "Collections", "List your bulk changes", Paging)
    def get(self, request: Request, slug: str) -> CollectionChangePageJson:
        own = own_collection(request, open_game(request, slug)[0])
        require_keeper(request)
        made = CollectionChange.objects.filter(collection__in=own).exclude(source="")
        return CollectionChangePageJson.of(request, made.defer("deltas"), CollectionChangeJson.read)

    @operation(
        "change_collection",
        "Collections",
        "Change your collection",
        examples=[OpenApiExample("A list", {"decklist": "3 Card Name"}, request_only=True)],
        request=decklists.bodies(NewCollectionChange),
    )
    def post(self, request: Request, slug: str) -> CollectionOutcomeJson:
        """Give one of `cards`, `decklist`, `edition`, `deck` and `last_print`."""
        game, snapshot = open_game(request, slug)
        asked = NewCollectionChange.read(decklists.sent_values(request))
        source = _source(request, game, asked)
        told: dict[str, Any] = {"unknown": [line.text for line in source.unknown]}
        told["notices"] = problems_json(source.notices)
        if asked["dry_run"]:
            before = holdings_of(request, game).counts
            after = changes.counts_after(snapshot.pool, before, source.counts, asked["mode"])
            deltas = changes.difference(before, after).values()
            added, removed = sum(d for d in deltas if d > 0), -sum(d for d in deltas if d < 0)
            return CollectionOutcomeJson(id=None, added=added, removed=removed, **told)
        keeper, key = keeper_of_new_deck(request), source.key or asked.get("key", "")
        made = changes.change_collection(
            keeper, game, source.counts, asked["mode"], key, source.name
        )
        return CollectionOutcomeJson.read(made, id=made.pk if made.source else None, **told)


class CollectionChangeDetail(DeckView):
    @operation(
        "take_back_collection_change",
        "Collections",
        "Take a bulk change back",
        responses={204: OpenApiResponse(description="It is taken back.")},
    )
    def delete(self, request: Request, slug: str, change_id: int) -> Response:
        game = open_game(request, slug)[0]
        if not changes.take_back(keeper_of_new_deck(request), game, change_id):
            raise Http404
        return Response(status=status.HTTP_204_NO_CONTENT)


class Missing(DeckView):
    @operation("missing_cards", "Collections", "List what you lack of a deck")
    def get(self, request: Request, public_id: str) -> MissingJson:
        deck = get_readable_deck(request, public_id)
        pool = snapshot_of(deck.game).pool
        missing = lacking(pool, [contents_of(deck, pool)], holdings_of(request, deck.game).counts)
        listed = [CopiesJson.of(pool, entry) for entry in missing.entries]
        return MissingJson(total=missing.size(), missing=listed)


def _source(request: Request, game: Game, asked: dict[str, Any]) -> sources.Source:
    given = [name for name in _SOURCES if asked.get(name)]
    if len(given) != 1:
        raise rules.InputError(rules.Problem("one_source", {"names": _SOURCES}))
    with blaming(given[0]):
        if given == ["decklist"]:
            return sources.from_list(game, asked["decklist"])
        if given == ["edition"]:
            return sources.from_edition(game, asked["edition"], asked.get("copies"))
        if given == ["deck"]:
            return sources.from_deck(request, game, asked["deck"])
        if given == ["last_print"]:
            return sources.from_last_print(request, game)
    counts: Counter[int] = Counter()
    for each in asked["cards"]:
        counts[each["card"]] += each["count"]
    return sources.Source("API" if len(counts) > 1 or asked["mode"] == "replace" else "", counts)
