"""An event's entries as a CSV file, and as registration sheets."""

import csv
import io
from dataclasses import replace
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

import rules
from cardbase.core.problems import describe_problem
from cardbase.core.rates import costly
from cardbase.jobs.running import new_job, start_job, wait_for
from cardbase.jobs.state import SHORT_PRINTS, Job
from cardbase.jobs.tasks import job_task
from cardbase.jobs.views import file_or_progress
from cardbase.printing.outputs.registration import Registration, registration_sheets
from cardbase.printing.sheets.options import PAPERS
from cardbase.spreadsheets.writing.escaping import escape_cell
from decks.events.access import get_organised_event
from decks.events.entries import CheckedEntry, check_entries
from decks.events.models import Event
from decks.events.organiser_views import faults_of
from decks.handouts.contents import registration_for
from decks.printing.copies import download_stem

_PATIENCE_SECONDS = 2


@costly
@require_safe
@never_cache
def table(request: HttpRequest, event_id: str) -> HttpResponse:
    event, text = get_organised_event(request, event_id), io.StringIO()
    writer = csv.writer(text)
    about = [_("Player"), _("Deck"), _("Handed in"), _("Verdict"), _("Cards"), _("Deck hash")]
    writer.writerow([*about, _("Faults"), _("List")])
    for each in _by_player(event):
        entry, contents = each.entry, each.deck.contents
        time = entry.handed_in_at.astimezone(ZoneInfo(event.time_zone)).isoformat(" ", "seconds")
        cells = [entry.player, entry.title, time, each.label, str(contents.size()), entry.hash]
        cells += [
            "\n".join(faults_of(each)),
            rules.write_decklist(each.deck.snapshot.pool, contents),
        ]
        writer.writerow(map(escape_cell, cells))
    disposition = content_disposition_header(True, f"{download_stem(event.name, 'event')}.csv")
    # Without the byte-order mark, Excel garbles accents.
    data, headers = text.getvalue().encode("utf-8-sig"), {"Content-Disposition": disposition}
    return HttpResponse(data, "text/csv; charset=utf-8", headers=headers)


@costly
@require_POST
def sheets(request: HttpRequest, event_id: str) -> HttpResponseBase:
    event = get_organised_event(request, event_id)
    back = redirect("decks:manage_event", event_id)
    job = new_job(request, _("Printing %(name)s") % {"name": event.name}, back.url, event.game_id)
    job.lane, paper = SHORT_PRINTS, request.POST.get("paper", "")
    try:
        start_job(job, print_sheets, event.pk, paper if paper in PAPERS else "a4")
    except rules.InputError as error:
        messages.error(request, describe_problem(error.problems[0]))
        return back
    return file_or_progress(request, wait_for(job, _PATIENCE_SECONDS))


@job_task
def print_sheets(job: Job, event_pk: int, paper: str) -> None:
    event = Event.objects.filter(pk=event_pk).first()
    if not event or not (checked := _by_player(event)):
        raise rules.InputError(rules.Problem("nothing_to_print"))

    def sheet(done: int, each: CheckedEntry) -> Registration:
        job.progress(done, len(checked))
        blank, player = registration_for(each.deck), each.entry.player
        filled = (player, event.name)
        return replace(blank, title=blank.title or player, code=each.entry.hash, filled=filled)

    data = registration_sheets(
        (sheet(*each) for each in enumerate(checked)), PAPERS[paper], event.name
    )
    job.file = f"{download_stem(event.name, 'event')}.pdf"
    (job.folder / job.file).write_bytes(data)


def _by_player(event: Event) -> list[CheckedEntry]:
    return check_entries(event, sorted(event.entries.all(), key=lambda e: rules.fold(e.player)))
