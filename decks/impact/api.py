"""What a draft ban list or definition would do to stored decks. Nothing is saved."""

from datetime import date
from typing import Annotated, Any, Self

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample
from pydantic import Field
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.request import Request

import rules
from cardbase.catalogue.access import can_edit
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.wording.verdict_json import ViolationJson
from cardbase.core.api.answers import Answer, From
from cardbase.core.api.base import operation
from cardbase.core.api.parameters import Parameters, Text, blaming
from cardbase.core.rates import costly
from cardbase.spreadsheets.card_rows.cells import MOST_COPIES
from cardbase.workshop.banlists.drafts import LONGEST_NAME
from decks.api.base import DeckView
from decks.impact import trials


class DraftBanList(Parameters):
    format = Text(default="", allow_blank=True, help_text="The game's first by default.")
    since = serializers.DateField(required=False, help_text="Today by default.")
    entries = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=MOST_COPIES),
        help_text="The whole list: the most copies allowed, by name.",
    )

    def validate_entries(self, entries: dict[str, int]) -> dict[str, int]:
        names = serializers.CharField(max_length=LONGEST_NAME)
        return {names.run_validation(name): most for name, most in entries.items()}


class ImpactRequest(Parameters):
    banlist = DraftBanList(required=False)
    definition = Text(required=False, help_text="The whole text of a game.toml.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(attrs) != 1:
            raise serializers.ValidationError(_("Send either “banlist” or “definition”."))
        return attrs


class TurnedDeckJson(Answer):
    id: Annotated[str, From("deck.public_id")]
    name: Annotated[str, From("deck.name")]
    violations: list[ViolationJson] = Field(description="The errors that it gains or loses.")

    @classmethod
    def of(cls, named: trials.NamedDeck) -> Self:
        pool, verdict = named.turn.pool, named.turn.verdict
        errors = [ViolationJson.of(pool, verdict, each) for each in verdict.errors]
        return cls.read(named, violations=errors)


class TurnedDecksJson(Answer):
    count: int
    hidden: int = Field(description="How many are other people's private or unlisted decks.")
    decks: list[TurnedDeckJson] = Field(description=f"Up to {trials.MOST_NAMED} of the rest.")

    @classmethod
    def of(cls, turned: trials.Turned) -> Self:
        return cls.read(turned, decks=list(map(TurnedDeckJson.of, turned.named)))


class DeckImpactJson(Answer):
    on: date = Field(description="The day on which decks with no date of their own are judged.")
    checked: int = Field(description="How many decks the game has, outside the bin.")
    turn_illegal: Annotated[TurnedDecksJson, From(lambda found: TurnedDecksJson.of(found.illegal))]
    turn_legal: Annotated[TurnedDecksJson, From(lambda found: TurnedDecksJson.of(found.legal))]


_EXAMPLE = OpenApiExample("A ban", {"banlist": {"entries": {"Card Name": 0}}}, request_only=True)


@costly
class Impact(DeckView):
    @operation(
        "preview_impact",
        "Decks",
        "Preview what a ban list or a definition would do to decks",
        examples=[_EXAMPLE],
        request=ImpactRequest,
    )
    def post(self, request: Request, slug: str) -> DeckImpactJson:
        """For the game's editors. Send either `banlist` or `definition`. Nothing is saved."""
        game, snapshot = open_game(request, slug)
        if not can_edit(request.user, game):
            refusal = PermissionDenied if request.user.is_authenticated else NotAuthenticated
            raise refusal(_("This is for the game's editors."))
        asked = ImpactRequest.read(request.data)
        if "definition" in asked:
            found = trials.of_definition(game, request.user, asked["definition"])
        else:
            draft = _read_banlist(snapshot.game, asked["banlist"])
            found = trials.of_banlist(game, request.user, draft, None)
        return DeckImpactJson.read(found, checked=found.decks)


def _read_banlist(game: rules.Game, sent: dict[str, Any]) -> rules.BanList:
    with blaming("banlist.format"):
        format = game.get_format(sent["format"])
    return rules.BanList(format.id, sent.get("since", timezone.localdate()), sent["entries"])
