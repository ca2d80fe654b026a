"""Prints and preflights. Each is a job, which is often done by the time that it is answered."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from django.http import FileResponse, Http404
from django.urls import reverse
from drf_spectacular.utils import OpenApiExample, OpenApiResponse
from pydantic import Field
from rest_framework import parsers, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

import rules
from cardbase.catalogue.access import get_game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.api.answers import Answer, From
from cardbase.core.api.base import ApiView, operation
from cardbase.core.api.errors import ProblemJson, Refusal, problems_json
from cardbase.core.api.parameters import StrictParameters, Text, blaming
from cardbase.core.rates import costly
from cardbase.jobs.running import BUSY
from cardbase.jobs.state import Job
from cardbase.jobs.views import cancel_and_wait, get_job, send_file
from decks.access import readable_decks
from decks.api.decklists import DecklistField, DecklistView
from decks.collections.reading import holdings_of
from decks.files.reading import read_deck_file
from decks.printing.choosing import Selection, choose, deck_finder
from decks.printing.history import PrintHistory
from decks.printing.jobs import report_of, start_preflight, start_print
from decks.printing.options import OPTIONS, Option
from decks.printing.orders import read_order
from rules import Problem


class PrintProblemJson(Answer):
    code: str
    card: str | None
    message: str


class PrintReportJson(Answer):
    cards: int
    pages: int | None = Field(description="Null unless the form is `pdf`.")
    sheets: int | None = Field(description="Of paper.")
    problems: list[PrintProblemJson]


class PrintJobJson(Answer):
    id: str
    state: Literal["waiting", "running", "done", "failed"]
    done: int
    total: int
    url: str = Field(description="Ask here until the state is `done` or `failed`.")
    file: str | None = Field(description="Where to fetch the result, for six hours.")
    errors: list[str]
    cancelled: bool = Field(description="Whether the job failed because it was cancelled.")
    report: Annotated[PrintReportJson | None, From(report_of)]
    notices: list[ProblemJson] = Field(
        description="About how the lists were read. Only in the answer that starts the job."
    )


def _field(option: Option) -> Any:
    details: dict[str, Any] = {
        "required": False,
        "allow_null": True,  # Also keeps a form's missing switch from reading as false.
        "help_text": f"{option.about[0].upper()}{option.about[1:]}.",
    }
    if option.choices:
        return serializers.ChoiceField(option.choices, allow_blank=True, **details)
    if option.kind is str:
        return Text(allow_blank=True, **details)
    kinds = {bool: serializers.BooleanField, int: serializers.IntegerField}
    return kinds.get(option.kind, serializers.FloatField)(**details)


class PrintOrder(StrictParameters):
    deck = serializers.ListField(
        child=Text(), default=list, help_text="Stored decks' ids, or example decks' slugs."
    )
    decklist = serializers.ListField(
        child=DecklistField(), default=list, help_text="Decklists in any form, as text or files."
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {name: _field(option) for name, option in OPTIONS.items()}


_STARTING: dict[str, Any] = {
    "request": PrintOrder,
    "responses": {
        200: OpenApiResponse(PrintJobJson, "The answer."),
        202: OpenApiResponse(PrintJobJson, "The job, which has not finished yet."),
    },
    "examples": [OpenApiExample("A box", {"box": True, "paper": "letter"}, request_only=True)],
}


@costly
class _OrderView(DecklistView):
    parser_classes = (parsers.JSONParser, parsers.FormParser, parsers.MultiPartParser)

    def start(self, request: Request, slug: str, starter: Any) -> Response:
        # Only an account has a history here: a visitor's request has passed no check for CSRF.
        history = PrintHistory(request.user.pk)
        selection = _select(request, slug, history)
        try:
            job = starter(request, selection, history, reverse("decks:print_dialog", args=[slug]))
        except rules.InputError as error:
            if error.problems[0].code in BUSY:
                raise Refusal(status.HTTP_429_TOO_MANY_REQUESTS, error.problems[0]) from None
            raise
        answer = _job_json(request, job, selection.notices)
        finished = answer.state in ("done", "failed")
        return Response(
            answer.as_json(), status.HTTP_200_OK if finished else status.HTTP_202_ACCEPTED
        )


class Print(_OrderView):
    @operation("print_cards", "Printing", "Print cards", **_STARTING)
    def post(self, request: Request, slug: str) -> Response:
        """All that is chosen is printed. With a token, fetching the file records the print."""
        return self.start(request, slug, start_print)


class Preflight(_OrderView):
    @operation("preflight_cards", "Printing", "Count and check a print", **_STARTING)
    def post(self, request: Request, slug: str) -> Response:
        """Makes no file, and does not count as a print."""
        return self.start(request, slug, start_preflight)


class JobDetail(ApiView):
    @operation("get_job", "Printing", "See how a job is doing")
    def get(self, request: Request, job_id: str) -> PrintJobJson:
        return _job_json(request, get_job(request.user, job_id)[0])


class JobCancel(ApiView):
    @operation("cancel_job", "Printing", "Cancel a job", request=None)
    def post(self, request: Request, job_id: str) -> PrintJobJson:
        """A running job may take a few seconds to fail. One that has finished stays as it is."""
        return _job_json(request, cancel_and_wait(get_job(request.user, job_id)[0]))


class JobFile(ApiView):
    @operation(
        "get_job_file",
        "Printing",
        "Download a job's file",
        responses={(200, "*/*"): OpenApiResponse(bytes, "The file.")},
    )
    def get(self, request: Request, job_id: str) -> FileResponse:
        job = get_job(request.user, job_id)[0]
        if job.state != "done" or not job.file:
            raise Http404
        return send_file(request, job)


def _select(request: Request, slug: str, history: PrintHistory) -> Selection:
    game = get_game(request.user, slug)
    asked = PrintOrder.read(request.data)
    given = {name: str(asked[name]) for name in OPTIONS if asked.get(name) is not None}
    lists = {f"decklist {n}": data for n, data in enumerate(asked["decklist"], start=1)}
    order = read_order(given, [*asked["deck"], *lists], history.offset())
    find_stored = deck_finder(game, readable_decks(request))
    notices: list[Problem] = []

    def find(name: str) -> tuple[str, rules.Deck]:
        if name not in lists:
            return find_stored(name)
        with blaming("decklist"):
            deck = read_deck_file(snapshot_of(game).pool, lists[name])[0]
        notices.extend(notice.at(key=name) for notice in deck.notices)
        title = deck.title[:100] or name
        return f"list:{title}", replace(deck, title=title)

    selection = choose(order, game, find, history, holdings_of(request, game))
    return replace(selection, notices=notices + selection.notices)


def _job_json(request: Request, job: Job, notices: Sequence[Problem] = ()) -> PrintJobJson:
    def address(name: str) -> str:
        return request.build_absolute_uri(reverse(f"decks_api:{name}", args=[job.id]))

    file = address("job_file") if job.state == "done" and job.file else None
    return PrintJobJson.read(job, url=address("job"), file=file, notices=problems_json(notices))
