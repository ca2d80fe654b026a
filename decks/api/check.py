"""The verdict on a decklist, which is not stored."""

from typing import Any

from drf_spectacular.utils import OpenApiExample
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.wording.verdicts import verdict_json
from cardbase.core.api.base import ApiView, operation
from cardbase.core.api.errors import problem_json
from cardbase.core.api.parameters import Parameters, Text, blaming
from cardbase.core.dates import read_date
from decks.api import decklists, shapes
from decks.files.reading import read_deck_file


class CheckOptions(Parameters):
    format = Text(
        required=False, allow_blank=True, allow_null=True, help_text="The game's first by default."
    )
    on = Text(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="Use the ban list of this day (YYYY-MM-DD). Today by default.",
    )


class CheckRequest(CheckOptions):
    decklist = decklists.DecklistField(allow_blank=True)


class Check(ApiView):
    parser_classes = decklists.PARSERS

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        decklists.refuse_large_body(request)
        super().initial(request, *args, **kwargs)

    @operation(
        "check_decklist",
        "Decks",
        "Check a decklist",
        shapes.CheckedList,
        CheckOptions,
        examples=[OpenApiExample("A list", {"decklist": "3 Card Name"}, request_only=True)],
        request=decklists.bodies(CheckRequest),
    )
    def post(self, request: Request, slug: str) -> Response:
        """An illegal deck is a 200 too: read `legal`. The body's values beat the query's."""
        pool = open_game(request, slug)[1].pool
        asked = CheckRequest.read(decklists.sent_values(request))
        with blaming("format"):
            format = pool.game.get_format(asked.get("format"))
        with blaming("on"):
            on = read_date(asked.get("on"))
        with blaming("decklist"):
            deck, notices = read_deck_file(pool, asked["decklist"])
        verdict = verdict_json(pool, rules.check_deck(pool, deck, format.id, on))
        return Response(verdict | {"notices": list(map(problem_json, notices))})
