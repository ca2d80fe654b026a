"""What a draft ban list or definition would do to stored decks. Nothing is saved."""

from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiExample
from pydantic import BaseModel, Field
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from cardbase.catalogue.access import can_edit
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.wording.verdicts import verdict_json
from cardbase.core.api.base import operation
from cardbase.core.api.parameters import Parameters, Text, blaming
from cardbase.core.rates import costly
from cardbase.spreadsheets.planning.cells import MOST_COPIES
from cardbase.workshop.banlists.drafts import LONGEST_NAME
from decks.api import shapes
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


class TurnedDeck(BaseModel):
    id: str
    name: str
    violations: list[shapes.Violation] = Field(description="The errors that it gains or loses.")


class TurnedDecks(BaseModel):
    count: int
    hidden: int = Field(description="How many are other people's private or unlisted decks.")
    decks: list[TurnedDeck] = Field(description=f"Up to {trials.MOST_NAMED} of the rest.")


class DeckImpact(BaseModel):
    on: date = Field(description="The day on which decks with no date of their own are judged.")
    checked: int = Field(description="How many decks the game has, outside the bin.")
    turn_illegal: TurnedDecks
    turn_legal: TurnedDecks


_EXAMPLE = OpenApiExample("A ban", {"banlist": {"entries": {"Card Name": 0}}}, request_only=True)


@costly
class Impact(DeckView):
    @operation(
        "preview_impact",
        "Decks",
        "Preview what a ban list or a definition would do to decks",
        DeckImpact,
        examples=[_EXAMPLE],
        request=ImpactRequest,
    )
    def post(self, request: Request, slug: str) -> Response:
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
        return Response(
            {
                "on": found.on,
                "checked": found.decks,
                "turn_illegal": _turned_json(found.illegal),
                "turn_legal": _turned_json(found.legal),
            }
        )


def _read_banlist(game: rules.Game, sent: dict[str, Any]) -> rules.BanList:
    with blaming("banlist.format"):
        format = game.get_format(sent["format"])
    return rules.BanList(format.id, sent.get("since", timezone.localdate()), sent["entries"])


def _turned_json(turned: trials.Turned) -> dict[str, Any]:
    decks = list(map(_deck_json, turned.named))
    return {"count": turned.count, "hidden": turned.hidden, "decks": decks}


def _deck_json(named: trials.NamedDeck) -> dict[str, Any]:
    violations = verdict_json(named.turn.pool, named.turn.verdict)["violations"]
    errors = [each for each in violations if each["severity"] == "error"]
    return {"id": named.deck.public_id, "name": named.deck.name, "violations": errors}
