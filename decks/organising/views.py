"""The organiser's page: many lists in, one table out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

import rules
from cardbase.catalogue.access import get_game, visible_games
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.dates import read_date
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from decks.access import kept_by
from decks.events.models import Event
from decks.organising.batch import (
    Batch,
    Correction,
    Occasion,
    pack,
    too_many_lists,
    too_much_text,
    unpack,
)
from decks.organising.chat_lists import part_of
from decks.organising.corrections import UnknownName, correction_for, gather_unknown, name_key
from decks.organising.download import table_csv
from decks.organising.intake import pasted, with_files
from decks.organising.table import STATUSES, PlayerRow, check_batch, describe_correction

_TEMPLATE = "decks/organising/page.html"
_NAMES_SHOWN = 200  # Each is a field, and Django takes a form of at most 1,000.


# The token is checked below, once the body has been read here: the middleware would answer a
# body past Django's limits with a bare 400.
@costly
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True)
def organise(request: HttpRequest) -> HttpResponse:
    if not request.GET.get("game"):
        return render(request, _TEMPLATE, {"games": visible_games(request.user)})
    page = _Page(request, get_game(request.user, request.GET["game"]))
    try:
        request.POST.keys()  # Reads the body.
    except (TooManyFilesSent, RequestDataTooBig) as error:
        refusal = too_many_lists() if isinstance(error, TooManyFilesSent) else too_much_text()
        page.problems += refusal.problems
        return page.show([], go_back=True)
    return _answer(request, page) if request.method == "POST" else page.show([])


@csrf_protect
def _answer(request: HttpRequest, page: "_Page") -> HttpResponse:
    page.read_choices()
    page.take_lists()
    page.take_corrections()
    page.rearrange()
    rows = page.check()
    if "download" not in request.POST or page.problems:
        return page.show(rows)
    name = f"{page.game.slug}-{page.format.id}-{page.on}.csv"
    return HttpResponse(
        table_csv(rows, page.format, page.on),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


class _Page:
    def __init__(self, request: HttpRequest, game: Game) -> None:
        self.request, self.game = request, game
        self.snapshot = snapshot_of(game)
        self.pool = self.snapshot.pool
        self.format = self.pool.game.default_format
        self.as_listed = False  # Whether a list that names its format is checked in that one.
        self.on: date = timezone.localdate()
        self.batch = Batch()
        self.refused_text = ""
        self.problems: list[rules.Problem] = []

    @property
    def event(self) -> Occasion:
        return Occasion(None if self.as_listed else self.format, self.on)

    def read_choices(self) -> None:
        self.as_listed = not self.request.POST.get("format") and len(self.pool.game.formats) > 1
        with self._reporting():
            self.format = self.pool.game.get_format(self.request.POST.get("format"))
        with self._reporting():
            self.on = read_date(self.request.POST.get("on")) or self.on

    def take_lists(self) -> None:
        with self._reporting():
            self.batch = unpack(self.request.POST.get("batch", ""))
        self.refused_text = self.request.POST.get("text", "")
        files: list[Any] = [(file.name, file) for file in self.request.FILES.getlist("files")]
        files += pasted(_("Pasted list"), self.refused_text)
        with self._reporting():
            if files:
                self.batch = with_files(self.batch, self.pool, self.event, files)
            elif not (self.batch.parts or self.batch.chatter or self.problems):
                raise rules.InputError(rules.Problem("no_lists"))
            self.refused_text = ""

    def take_corrections(self) -> None:
        form, corrections = self.request.POST, self.batch.corrections
        # A typed name is the field `mean:<written>`, and a suggestion the button `pick:<written>`.
        for prefix in ("mean:", "pick:"):
            for field in (name for name in form if name.startswith(prefix)):
                written, meant = field.removeprefix(prefix), form.get(field, "")
                if meant.strip():
                    with self._reporting():
                        corrections[name_key(written)] = correction_for(self.pool, written, meant)
        left_out = form.getlist("leave_out")
        if "leave_out_talk" in form:
            left_out += [each.written for each in self._names(self.check()) if each.looks_like_talk]
        corrections |= {name_key(written): Correction(written, "") for written in left_out}
        corrections.pop(form.get("take_back", ""), None)

    def rearrange(self) -> None:
        for action in ("join", "split", "remove", "take"):
            place = self.request.POST.get(action, "")
            if not (place.isdecimal() and len(place) < 10):
                continue
            if action == "remove":
                self.batch.remove_list(int(place))
            elif action == "take":
                self._take_message(int(place))
            else:
                self.batch.set_joined(int(place), action == "join")

    def check(self) -> list[PlayerRow]:
        return check_batch(self.batch, self.pool, self.event)

    def show(self, rows: list[PlayerRow], go_back: bool = False) -> HttpResponse:
        names, statuses = self._names(rows), Counter(row.status for row in rows)
        uses = Counter(correction for row in rows for correction in row.corrections)
        context = {
            "game": self.game,
            "snapshot": self.snapshot,
            "formats": self.pool.game.formats.values(),
            "format": self.format,
            "as_listed": self.as_listed,
            "on": self.on,
            "problems": [describe_problem(problem) for problem in self.problems],
            "go_back": go_back,
            "text": self.refused_text,
            "most_lists": settings.LIMITS.organiser_lists,
            "batch": pack(self.batch) if rows or self.batch.chatter else "",
            "rows": rows,
            "ban_list_note": max((row.ban_list_note for row in rows), default=""),
            "tally": [(key, STATUSES[key], statuses[key]) for key in STATUSES if statuses[key]],
            "names": names[:_NAMES_SHOWN],
            "more_names": len(names[_NAMES_SHOWN:]),
            "talk": sum(name.looks_like_talk for name in names),
            "corrections": [
                (key, describe_correction(each), uses[each])
                for key, each in self.batch.corrections.items()
            ],
            "events": kept_by(self.request, Event).filter(game=self.game, published=False),
            "chatter": self.batch.chatter,
            "without_list": self.batch.senders_without_list(),
        }
        return render(self.request, _TEMPLATE, context, status=400 if self.problems else 200)

    def _take_message(self, place: int) -> None:
        """Add a message that was left out to its sender's last list, or make it one."""
        if place < len(self.batch.chatter):
            parts = [*self.batch.parts, part_of(self.batch.chatter[place], joined=True)]
            with self._reporting():
                replace(self.batch, parts=parts).check_size()
                self.batch.parts = parts
                del self.batch.chatter[place]

    def _names(self, rows: list[PlayerRow]) -> list[UnknownName]:
        return gather_unknown(self.pool, (row.deck.unknown for row in rows))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """One bad field must not cost the organiser the rest of the form."""
        try:
            yield
        except rules.InputError as error:
            self.problems += error.problems
