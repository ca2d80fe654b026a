"""The fewest changes that make a decklist or a stored deck legal. Nothing is applied."""

from datetime import date
from typing import Any

from pydantic import Field
from rest_framework import serializers, status
from rest_framework.request import Request

import rules
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.snapshots import Snapshot
from cardbase.core.api.base import operation
from cardbase.core.api.errors import ProblemJson, Refusal, problems_json
from cardbase.core.api.parameters import Parameters, Text, blaming
from cardbase.core.dates import read_date
from cardbase.core.rates import costly
from decks.access import get_own_deck
from decks.api import decklists
from decks.api.base import DeckView
from decks.api.check import CheckOptions, CheckRequest
from decks.api.repair_json import RepairJson
from decks.collections.reading import holdings_of
from decks.files.reading import read_deck_file
from decks.repair import proposals
from decks.store.checking import check_stored
from decks.store.steps import Add, DropLine
from rules.query.holdings import Holdings


class RepairOptions(Parameters):
    lock = serializers.ListField(
        child=Text(), required=False, help_text="Names of cards that lose no copy."
    )
    only = Text(default="", allow_blank=True, help_text="A query that added cards must match.")
    mine = serializers.BooleanField(default=False, help_text="Add only copies that you own.")
    complete = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="Meet the warnings too. By default, only for a deck of leaders alone.",
    )


class RepairRequest(CheckRequest, RepairOptions):
    pass


class RepairedListJson(RepairJson):
    notices: list[ProblemJson] = Field(description="About how the list was read.")


class RepairedDeckJson(RepairJson):
    version: int = Field(description="The version of the deck that the steps are for.")
    steps: list[Add | DropLine] = Field(description="Post these to `changes/` to accept.")


@costly
class RepairList(decklists.DecklistView):
    @operation(
        "repair_decklist",
        "Decks",
        "Repair a decklist",
        CheckOptions,
        RepairOptions,
        examples=decklists.EXAMPLES,
        request=decklists.bodies(RepairRequest),
    )
    def post(self, request: Request, slug: str) -> RepairedListJson:
        """No answer is a 200 too: read `deck` and `conflict`. A busy site answers 429."""
        game, snapshot = open_game(request, slug)
        asked = RepairRequest.read(decklists.sent_values(request, repeated="lock"))
        with blaming("on"):
            on = read_date(asked.get("on"))
        with blaming("decklist"):
            deck, notices = read_deck_file(
                snapshot.pool, asked["decklist"], format=asked.get("format") or "", on=on
            )
        with blaming("format"):
            format = snapshot.game.get_format(asked.get("format") or deck.format)
        proposal = _propose(snapshot, deck, format, on, asked, holdings_of(request, game))
        return RepairedListJson.of(proposal, notices=problems_json(notices))


@costly
class RepairDeck(DeckView):
    @operation("repair_deck", "Decks", "Propose a repair", request=RepairOptions)
    def post(self, request: Request, public_id: str) -> RepairedDeckJson:
        """Only for the deck's owner. The deck does not change. A busy site answers 429."""
        deck = get_own_deck(request, public_id)
        asked, checked = (
            RepairOptions.read(decklists.sent_values(request, repeated="lock")),
            check_stored(deck),
        )
        owned = holdings_of(request, deck.game)
        proposal = _propose(
            checked.snapshot, checked.contents, checked.format, deck.as_of, asked, owned
        )
        return RepairedDeckJson.of(proposal, version=deck.version, steps=proposal.steps())


def _propose(
    snapshot: Snapshot,
    deck: rules.Deck,
    format: rules.Format,
    on: date | None,
    asked: dict[str, Any],
    holdings: Holdings,
) -> proposals.Proposal:
    locked = proposals.cards_to_lock(snapshot.pool, deck, asked.get("lock", ()))
    only, complete = asked["only"], asked["complete"]
    owned = holdings.counts if asked["mine"] else None
    try:
        return proposals.propose(
            snapshot, deck, format, on, locked=locked, only=only, complete=complete, owned=owned
        )
    except proposals.Busy as busy:
        raise Refusal(status.HTTP_429_TOO_MANY_REQUESTS, busy.problems[0]) from None
    except rules.InputError as error:
        raise error.at(key="only") from None
