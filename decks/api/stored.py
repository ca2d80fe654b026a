"""Stored decks: listing, making, reading and binning them, and their settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample, OpenApiResponse
from pydantic import Field
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.api.base import operation
from cardbase.core.api.errors import ProblemJson, problems_json
from cardbase.core.api.paging import PageJson
from cardbase.core.api.parameters import blaming
from decks import access
from decks.api import decklists, parameters
from decks.api.base import DeckView, require_keeper
from decks.api.deck_json import DeckJson, DeckSummaryJson
from decks.files.reading import read_deck_file
from decks.library.finding import sifted, tags_by_deck
from decks.models import NAME_LENGTH, Deck, Entry, UnknownLine
from decks.store.changes import apply_change, create_deck, creation_key, deck_made_with
from decks.store.checking import CheckedDeck, check_all
from decks.store.steps import Bin

_UNKNOWN_LINE_WEIGHT = 4  # A verdict repeats each of them, with its suggestions.


class DeckPageJson(PageJson):
    results: list[DeckSummaryJson]


class CreatedDeckJson(DeckJson):
    notices: list[ProblemJson] = Field(description="About how the list was read.")


class OwnDecks(DeckView):
    parser_classes = decklists.PARSERS

    @operation("list_decks", "Decks", "List your decks", parameters.OwnDeckFilter)
    def get(self, request: Request) -> DeckPageJson:
        """The last changed comes first."""
        require_keeper(request)
        asked = parameters.OwnDeckFilter.read(request.query_params)
        decks = access.own_decks(request).filter(binned_at__isnull=not asked["binned"])
        if asked["q"] or asked["tag"]:
            decks = sifted(decks, tags_by_deck(decks), asked["q"], asked["tag"])
        return _page(request, decks, asked)

    @operation(
        "create_deck",
        "Decks",
        "Make a deck",
        responses={
            200: OpenApiResponse(CreatedDeckJson, "The deck that this `key` made before."),
            201: OpenApiResponse(CreatedDeckJson, "The new deck."),
        },
        examples=[
            OpenApiExample("A list", {"game": "slug", "decklist": "3 Card Name"}, request_only=True)
        ],
        request=decklists.bodies(parameters.NewDeck),
    )
    def post(self, request: Request) -> Response:
        """Lines that name no card are kept. Each value may also be given in the query."""
        asked = parameters.NewDeck.read(decklists.sent_values(request))
        game, snapshot = open_game(request, asked["game"])
        on = parameters.read_day("as_of", asked.get("as_of"))
        with blaming("decklist"):
            contents, notices = read_deck_file(
                snapshot.pool, asked.get("decklist", b""), format=asked.get("format", ""), on=on
            )
        deck, is_new = _create_once(request, game, contents, asked)
        address = request.build_absolute_uri(reverse("decks_api:deck", args=[deck.public_id]))
        return Response(
            CreatedDeckJson.of(request, deck, notices=problems_json(notices)).as_json(),
            status.HTTP_201_CREATED if is_new else status.HTTP_200_OK,
            headers={"Location": address},
        )


class PublicDecks(DeckView):
    @operation("list_public_decks", "Decks", "List public decks", parameters.DeckFilter)
    def get(self, request: Request) -> DeckPageJson:
        """The last changed comes first."""
        asked = parameters.DeckFilter.read(request.query_params)
        return _page(request, access.public_decks(request), asked)


class DeckDetail(DeckView):
    @operation("get_deck", "Decks", "Get a deck")
    def get(self, request: Request, public_id: str) -> DeckJson:
        """One of your own, or one that is unlisted or public."""
        return DeckJson.of(request, access.get_readable_deck(request, public_id))

    @operation(
        "update_deck",
        "Decks",
        "Change a deck's settings",
        request=parameters.DeckSettings,
        examples=[OpenApiExample("Sharing", {"visibility": "unlisted"}, request_only=True)],
    )
    def patch(self, request: Request, public_id: str) -> DeckJson:
        deck = access.get_own_deck(request, public_id)
        asked = parameters.DeckSettings.read(request.data)
        if steps := list(parameters.setting_steps(snapshot_of(deck.game).game, asked)):
            deck = apply_change(deck, steps, asked.get("key", ""))
        return DeckJson.of(request, deck)

    @operation(
        "bin_deck",
        "Decks",
        "Put a deck in the bin",
        responses={204: OpenApiResponse(description="It is in the bin.")},
    )
    def delete(self, request: Request, public_id: str) -> Response:
        deck = access.get_own_deck(request, public_id)
        if deck.binned_at is None:
            apply_change(deck, [Bin()])
        return Response(status=status.HTTP_204_NO_CONTENT)


def _page(request: Request, decks: QuerySet[Deck], asked: Mapping[str, Any]) -> DeckPageJson:
    format = asked["format"]
    if asked["game"]:
        game, snapshot = open_game(request, asked["game"])
        decks = decks.filter(game=game)
        format = format and parameters.read_format(snapshot.game, format)
    if format:
        decks = decks.filter(format=format)
    return DeckPageJson.of(
        request, _CheckedDecks(decks), lambda each: DeckSummaryJson.of(request, *each)
    )


@dataclass(frozen=True)
class _CheckedDecks:
    """Decks for a paginator, which loads and checks those of its page together."""

    decks: QuerySet[Deck]

    def count(self) -> int:
        return self.decks.count()

    def __getitem__(self, page: slice) -> list[tuple[Deck, CheckedDeck]]:
        decks, limit = list(self.decks[page]), settings.LIMITS.listed_deck_lines
        entries, unknown = (k.objects.filter(deck__in=decks).count() for k in (Entry, UnknownLine))
        if len(decks) > 1 and entries + _UNKNOWN_LINE_WEIGHT * unknown > limit:
            problem = rules.Problem("listed_decks_too_long", {"limit": limit}, key="page_size")
            raise rules.InputError(problem)
        return check_all(decks)


@transaction.atomic
def _create_once(
    request: Request, game: Game, contents: rules.Deck, asked: dict[str, Any]
) -> tuple[Deck, bool]:
    """Make a deck, unless a retry finds its key in the log of the deck that it made before."""
    keeper, key = access.keeper_of_new_deck(request), creation_key(asked.get("key", ""))
    if made := deck_made_with(keeper, game, key):
        return made, False
    definition = snapshot_of(game).game
    name = asked.get("name") or contents.title.strip()[:NAME_LENGTH] or _("New deck")
    wanted = ("format", "as_of", "notes", "visibility")
    given = {each: asked[each] for each in wanted if asked.get(each)}
    more = parameters.setting_steps(definition, given)
    return create_deck(keeper, game, name, contents=contents, more=more, key=key), True
