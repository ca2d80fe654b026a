"""What lies under a stored deck's address: its changes, its verdict and its files."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse
from rest_framework import status
from rest_framework.request import Request

from cardbase.catalogue.snapshots import snapshot_of
from cardbase.catalogue.wording.verdict_json import VerdictJson
from cardbase.core.api.base import operation
from cardbase.core.api.errors import Refusal
from cardbase.core.api.paging import PageJson
from cardbase.core.api.parameters import Paging
from decks.access import get_own_deck, get_readable_deck
from decks.api import parameters
from decks.api.base import DeckView
from decks.api.deck_json import ChangeJson, DeckJson
from decks.files.export_views import stored_download
from decks.files.writing import FORMS
from decks.store.changes import apply_change
from decks.store.checking import check_contents, contents_of
from decks.store.steps import ChangeRequest
from rules import Problem

_A_CHANGE = {"key": "any-new-text", "steps": [{"op": "add", "card": 1, "count": 2}]}


class ChangePageJson(PageJson):
    results: list[ChangeJson]


class Changes(DeckView):
    @operation("list_changes", "Decks", "List a deck's changes", Paging)
    def get(self, request: Request, public_id: str) -> ChangePageJson:
        """Oldest first, and only for the deck's owner."""
        changes = get_own_deck(request, public_id).changes.all()
        return ChangePageJson.of(request, changes, ChangeJson.of)

    @operation(
        "change_deck",
        "Decks",
        "Change a deck",
        request=ChangeRequest,
        examples=[OpenApiExample("Two copies more", _A_CHANGE, request_only=True)],
    )
    def post(self, request: Request, public_id: str) -> DeckJson:
        """All of the steps apply, or none. A `key` that the deck has seen changes nothing."""
        deck = get_own_deck(request, public_id)
        change = parameters.read_change(request.data)
        return DeckJson.of(request, apply_change(deck, change.steps, change.key))


class DeckVerdict(DeckView):
    @operation("check_deck", "Decks", "Check a deck", parameters.VerdictOptions)
    def get(self, request: Request, public_id: str) -> VerdictJson:
        """Asking about another format or day does not change the deck."""
        deck = get_readable_deck(request, public_id)
        asked = parameters.VerdictOptions.read(request.query_params)
        snapshot = snapshot_of(deck.game)
        format = asked["format"] and parameters.read_format(snapshot.game, asked["format"])
        on = parameters.read_day("on", asked["on"]) or deck.as_of
        contents = contents_of(deck, snapshot.pool)
        checked = check_contents(snapshot, contents, format or deck.format, on)
        return VerdictJson.of(snapshot.pool, checked.verdict)


_OTHER_TYPES = ("text/plain", "text/csv", "application/xml")


class Export(DeckView):
    @operation(
        "export_deck",
        "Decks",
        "Download a deck as a file",
        OpenApiParameter("form", location="path", enum=list(FORMS)),
        responses={
            (200, *_OTHER_TYPES): OpenApiResponse(bytes, "The file."),
            (200, "application/json"): OpenApiResponse(dict, "The file."),
        },
    )
    def get(self, request: Request, public_id: str, form: str) -> HttpResponse:
        deck = get_readable_deck(request, public_id)
        if form not in FORMS:
            values = {"name": form, "choices": list(FORMS)}
            raise Refusal(status.HTTP_404_NOT_FOUND, Problem("no_such_form", values, key="form"))
        return stored_download(deck, form)
