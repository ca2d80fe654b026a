"""Odds and sample hands, of a decklist or of a stored deck."""

from datetime import date
from typing import Any

from drf_spectacular.utils import OpenApiExample
from pydantic import BaseModel, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import IntegerField

import rules
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.api.base import ApiView, operation
from cardbase.core.api.errors import Json, problem_json
from cardbase.core.api.parameters import Parameters, Text, blaming
from cardbase.core.api.shapes import CardName, Problem
from decks.access import get_readable_deck
from decks.api import decklists
from decks.api.base import DeckView
from decks.files.reading import read_deck_file
from decks.odds import wording as lab
from decks.store.checking import contents_of
from rules.play.dealing import MOST_MULLIGANS, MOST_TURNS, setup_of
from rules.play.odds import MOST_WANTED

_A_LIST = [OpenApiExample("A list", {"decklist": "3 Card Name"}, request_only=True)]


class _Dealing(Parameters):
    turn = IntegerField(
        default=0, min_value=0, max_value=MOST_TURNS, help_text="0 is the opening hand."
    )
    mulligans = IntegerField(default=0, min_value=0, max_value=MOST_MULLIGANS)


class OddsOptions(_Dealing):
    q = Text(default="", allow_blank=True, help_text="A query for the cards that are wanted.")
    at_least = IntegerField(default=1, min_value=0, max_value=MOST_WANTED)


class HandOptions(_Dealing):
    seed = Text(
        default="", allow_blank=True, max_length=lab.SEED_LENGTH, help_text="New by default."
    )


class OddsRequest(OddsOptions):
    decklist = decklists.DecklistField(allow_blank=True)


class HandRequest(HandOptions):
    decklist = decklists.DecklistField(allow_blank=True)


class Chance(BaseModel):
    probability: float
    fraction: str = Field(description="Exact, and always as `n/d`.")


class DeclaredOdds(Chance):
    id: str
    label: str
    q: str
    at_least: int
    turn: int
    mulligans: int


class Odds(Chance):
    matches: int
    size: int = Field(description="The cards that can be drawn.")
    mulligans: int = Field(description="Those allowed: 0 in a game that has none.")
    by_turn: list[Chance] = Field(description="From the opening hand on.")
    declared: list[DeclaredOdds] = Field(description="The odds that the game declares.")
    notices: list[Problem]


class Hand(BaseModel):
    seed: str
    mulligans: int = Field(description="Those taken: 0 in a game that has none.")
    set_aside: CardName | None
    hand: list[CardName]
    draws: list[list[CardName]] = Field(description="For each turn, until the deck runs out.")
    discarded: list[CardName]
    left: int
    notices: list[Problem]


class _ListView(ApiView):
    parser_classes = decklists.PARSERS

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        decklists.refuse_large_body(request)
        super().initial(request, *args, **kwargs)


class ListOdds(_ListView):
    @operation(
        "decklist_odds",
        "Decks",
        "Give the odds of a decklist",
        Odds,
        OddsOptions,
        examples=_A_LIST,
        request=decklists.bodies(OddsRequest),
    )
    def post(self, request: Request, slug: str) -> Response:
        """The chance of holding `at_least` matches by `turn`. A hand with fewer is thrown back."""
        pool = open_game(request, slug)[1].pool
        asked = OddsRequest.read(decklists.sent_values(request))
        with blaming("decklist"):
            deck, notices = read_deck_file(pool, asked.pop("decklist"))
        return Response(_odds(pool, deck, None, **asked) | _notices(deck, *notices))


class ListHand(_ListView):
    @operation(
        "deal_decklist",
        "Decks",
        "Deal a hand from a decklist",
        Hand,
        HandOptions,
        examples=_A_LIST,
        request=decklists.bodies(HandRequest),
    )
    def post(self, request: Request, slug: str) -> Response:
        """The same list and `seed` give the same cards."""
        pool = open_game(request, slug)[1].pool
        asked = HandRequest.read(decklists.sent_values(request))
        with blaming("decklist"):
            deck, notices = read_deck_file(pool, asked.pop("decklist"))
        return Response(_hand(pool, deck, **asked) | _notices(deck, *notices))


class DeckOdds(DeckView):
    @operation("deck_odds", "Decks", "Give the odds of a deck", Odds, OddsOptions)
    def get(self, request: Request, public_id: str) -> Response:
        stored = get_readable_deck(request, public_id)
        pool, asked = snapshot_of(stored.game).pool, OddsOptions.read(request.query_params)
        deck = contents_of(stored, pool)
        return Response(_odds(pool, deck, stored.as_of, **asked) | _notices(deck))


class DeckHand(DeckView):
    @operation("deal_deck", "Decks", "Deal a hand from a deck", Hand, HandOptions)
    def get(self, request: Request, public_id: str) -> Response:
        stored = get_readable_deck(request, public_id)
        pool, asked = snapshot_of(stored.game).pool, HandOptions.read(request.query_params)
        deck = contents_of(stored, pool)
        return Response(_hand(pool, deck, **asked) | _notices(deck))


def _odds(pool: rules.CardPool, deck: rules.Deck, on: date | None, q: str, **numbers: int) -> Json:
    setup_of(pool)  # A game without one is no fault of the query.
    with blaming("q"):
        odds = rules.draw_odds(pool, deck, q, on=on, **numbers)
    declared = [asked | lab.chance_json(p) for asked, p in lab.declared_odds(pool, deck, on)]
    return lab.odds_json(odds) | {"declared": declared}


def _hand(pool: rules.CardPool, deck: rules.Deck, seed: str, turn: int, mulligans: int) -> Json:
    # A lone surrogate could not be sent back.
    seed = seed.encode(errors="replace").decode() or lab.new_seed()
    return lab.hand_json(pool, rules.deal(pool, deck, seed, mulligans=mulligans, turns=turn), seed)


def _notices(deck: rules.Deck, *notices: rules.Problem) -> Json:
    return {"notices": list(map(problem_json, [*notices, *lab.left_out(deck)]))}
