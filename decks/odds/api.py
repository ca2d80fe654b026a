"""Odds and sample hands, of a decklist or of a stored deck."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from pydantic import Field
from rest_framework.request import Request
from rest_framework.serializers import IntegerField, ListField

import rules
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.api.answers import Answer, CardNameJson
from cardbase.core.api.base import ApiView, operation
from cardbase.core.api.errors import ProblemJson, problems_json
from cardbase.core.api.parameters import Parameters, Text, blaming
from decks.access import get_readable_deck
from decks.api import decklists
from decks.api.base import DeckView
from decks.files.reading import read_deck_file
from decks.odds import wording
from decks.odds.wording import ChanceJson
from decks.store.checking import contents_of
from rules.play.dealing import MOST_MULLIGANS, MOST_TURNS, setup_of
from rules.play.odds import MOST_WANTED, read_wanted


class _Dealing(Parameters):
    turn = IntegerField(
        default=0, min_value=0, max_value=MOST_TURNS, help_text="0 is the opening hand."
    )
    mulligans = IntegerField(default=0, min_value=0, max_value=MOST_MULLIGANS)


class OddsOptions(_Dealing):
    q = Text(default="", allow_blank=True, help_text="A query for the cards that are wanted.")
    at_least = IntegerField(default=1, min_value=0, max_value=MOST_WANTED)
    also = ListField(child=Text(), default=list, help_text="More conditions, each `N of QUERY`.")


class HandOptions(_Dealing):
    seed = Text(
        default="", allow_blank=True, max_length=wording.SEED_LENGTH, help_text="New by default."
    )


class OddsRequest(OddsOptions):
    decklist = decklists.DecklistField(allow_blank=True)


class HandRequest(HandOptions):
    decklist = decklists.DecklistField(allow_blank=True)


class DeclaredOddsJson(ChanceJson):
    id: str
    label: str
    q: str
    at_least: int
    turn: int
    mulligans: int


class OddsJson(ChanceJson):
    matches: int
    counted: list[list[CardNameJson]] = Field(description="The cards that meet each condition.")
    size: int = Field(description="The cards that can be drawn.")
    mulligans: int = Field(description="Those allowed: 0 in a game that has none.")
    by_turn: list[ChanceJson] = Field(description="From the opening hand on.")
    declared: list[DeclaredOddsJson] = Field(description="The odds that the game declares.")
    notices: list[ProblemJson]


class HandJson(Answer):
    seed: str
    mulligans: int = Field(description="Those taken: 0 in a game that has none.")
    set_aside: CardNameJson | None
    hand: list[CardNameJson]
    draws: list[list[CardNameJson]] = Field(description="For each turn, until the deck runs out.")
    discarded: list[CardNameJson]
    left: int
    notices: list[ProblemJson]


class ListOdds(decklists.DecklistView):
    @operation(
        "decklist_odds",
        "Decks",
        "Give the odds of a decklist",
        OddsOptions,
        examples=decklists.EXAMPLES,
        request=decklists.bodies(OddsRequest),
    )
    def post(self, request: Request, slug: str) -> OddsJson:
        """The chance of holding `at_least` matches by `turn`. A hand with fewer is thrown back."""
        pool = open_game(request, slug)[1].pool
        asked = OddsRequest.read(decklists.sent_values(request, repeated="also"))
        with blaming("decklist"):
            deck, notices = read_deck_file(pool, asked.pop("decklist"))
        return _odds(pool, deck, notices, None, **asked)


class ListHand(decklists.DecklistView):
    @operation(
        "deal_decklist",
        "Decks",
        "Deal a hand from a decklist",
        HandOptions,
        examples=decklists.EXAMPLES,
        request=decklists.bodies(HandRequest),
    )
    def post(self, request: Request, slug: str) -> HandJson:
        """The same list and `seed` give the same cards."""
        pool = open_game(request, slug)[1].pool
        asked = HandRequest.read(decklists.sent_values(request))
        with blaming("decklist"):
            deck, notices = read_deck_file(pool, asked.pop("decklist"))
        return _hand(pool, deck, notices, **asked)


class DeckOdds(DeckView):
    @operation("deck_odds", "Decks", "Give the odds of a deck", OddsOptions)
    def get(self, request: Request, public_id: str) -> OddsJson:
        stored = get_readable_deck(request, public_id)
        pool, asked = snapshot_of(stored.game).pool, OddsOptions.read(request.query_params)
        return _odds(pool, contents_of(stored, pool), [], stored.as_of, **asked)


class DeckHand(DeckView):
    @operation("deal_deck", "Decks", "Deal a hand from a deck", HandOptions)
    def get(self, request: Request, public_id: str) -> HandJson:
        stored = get_readable_deck(request, public_id)
        pool, asked = snapshot_of(stored.game).pool, HandOptions.read(request.query_params)
        return _hand(pool, contents_of(stored, pool), [], **asked)


class DiceOptions(Parameters):
    dice = Text(help_text="Such as `1d8+1d12+4`.")
    over = IntegerField(help_text="The total has to be above this.")


class DiceOdds(ApiView):
    @operation("dice_odds", "Decks", "Give the odds of dice", DiceOptions)
    def get(self, request: Request) -> ChanceJson:
        with blaming("dice"):
            return ChanceJson.of(rules.dice_odds(**DiceOptions.read(request.query_params)))


def _odds(
    pool: rules.CardPool,
    deck: rules.Deck,
    notices: Iterable[rules.Problem],
    on: date | None,
    **asked: Any,
) -> OddsJson:
    setup_of(pool)  # A game without one is no fault of the query.
    asked["also"] = list(map(read_wanted, asked["also"]))
    with blaming("q"):
        odds = rules.draw_odds(pool, deck, asked.pop("q"), on=on, **asked)
    declared = wording.declared_odds(pool, deck, on)
    return OddsJson.of(
        odds.probability,
        odds,
        counted=[[CardNameJson.of(pool, card) for card in cards] for cards in odds.counted],
        by_turn=list(map(ChanceJson.of, odds.by_turn)),
        declared=[DeclaredOddsJson.of(chance, **question) for question, chance in declared],
        notices=problems_json([*notices, *wording.left_out(deck)]),
    )


def _hand(
    pool: rules.CardPool, deck: rules.Deck, notices: Iterable[rules.Problem], **asked: Any
) -> HandJson:
    def named(copies: Iterable[rules.Entry]) -> list[CardNameJson]:
        return [CardNameJson.of(pool, copy.card) for copy in copies]

    # A lone surrogate could not be sent back.
    seed = asked["seed"].encode(errors="replace").decode() or wording.new_seed()
    dealt = rules.deal(pool, deck, seed, mulligans=asked["mulligans"], turns=asked["turn"])
    return HandJson.read(
        dealt,
        seed=seed,
        set_aside=dealt.set_aside and CardNameJson.of(pool, dealt.set_aside.card),
        hand=named(dealt.hand),
        draws=list(map(named, dealt.draws)),
        discarded=named(dealt.discarded),
        notices=problems_json([*notices, *wording.left_out(deck)]),
    )
