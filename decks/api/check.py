"""The verdict on a decklist, which is not stored."""

from pydantic import Field
from rest_framework.request import Request

import rules
from cardbase.catalogue.lookups import open_game
from cardbase.catalogue.wording.verdict_json import VerdictJson
from cardbase.core.api.base import operation
from cardbase.core.api.errors import ProblemJson, problems_json
from cardbase.core.api.parameters import Parameters, Text, blaming
from cardbase.core.dates import read_date
from decks.api import decklists
from decks.files.reading import read_deck_file


class CheckOptions(Parameters):
    format = Text(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="By default the list's, or else the game's first.",
    )
    on = Text(
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="Use the ban list of this day (YYYY-MM-DD). Today by default.",
    )


class CheckRequest(CheckOptions):
    decklist = decklists.DecklistField(allow_blank=True)


class CheckedListJson(VerdictJson):
    notices: list[ProblemJson] = Field(description="About how the list was read.")


class Check(decklists.DecklistView):
    @operation(
        "check_decklist",
        "Decks",
        "Check a decklist",
        CheckOptions,
        examples=decklists.EXAMPLES,
        request=decklists.bodies(CheckRequest),
    )
    def post(self, request: Request, slug: str) -> CheckedListJson:
        """An illegal deck is a 200 too: read `legal`. The body's values beat the query's."""
        pool = open_game(request, slug)[1].pool
        asked = CheckRequest.read(decklists.sent_values(request))
        with blaming("on"):
            on = read_date(asked.get("on"))
        with blaming("decklist"):
            deck, notices = read_deck_file(
                pool, asked["decklist"], format=asked.get("format") or "", on=on
            )
        with blaming("format"):
            format = pool.game.get_format(asked.get("format") or deck.format)
        verdict = rules.check_deck(pool, deck, format.id, on)
        return CheckedListJson.of(pool, verdict, notices=problems_json(notices))
