"""Runs prints and preflights as jobs, so that drawing never holds up the site's own threads."""

import hashlib
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cardbase.jobs.running import find_job, new_job, start_job, wait_for
from cardbase.jobs.state import LONG_PRINTS, SHORT_PRINTS, Job
from cardbase.jobs.tasks import job_task
from decks.printing.arguments import Json, selection_as_json, selection_from_json
from decks.printing.choosing import Selection
from decks.printing.copies import download_stem
from decks.printing.history import PrintHistory
from decks.printing.outputs import ENDINGS, write_print
from decks.printing.preflight import Counts, Finding, count, face_problems, findings_of, style_of
from decks.printing.receipts import receipt_for, remember_when_fetched
from decks.printing.sizes import check_bytes, check_pixels, has_many_cards, has_many_pixels

_REPORT = "report.json"


def start_print(
    request: HttpRequest, selection: Selection, history: PrintHistory, back: str
) -> Job:
    selection.require_cards()
    count(selection)  # Refuses a card that does not fit the paper.
    job = _new_job(request, _("Printing %(name)s"), selection, back)
    if has_many_pixels(selection):
        job.lane = LONG_PRINTS
    return _wait_briefly(start_job(job, print_cards, selection_as_json(selection), asdict(history)))


def start_preflight(
    request: HttpRequest,
    selection: Selection,
    history: PrintHistory,
    back: str,
    *,
    expendable: bool = False,
) -> Job:
    """Start a preflight, or find the job that already answers the same question."""
    key = _preflight_key(selection, count(selection), history)
    job = _new_job(request, _("Checking %(name)s"), selection, back)
    job.expendable = expendable
    if (known := find_job(cache.get(key, ""))) and known.state != "failed":
        return known
    start_job(job, check_cards, selection_as_json(selection))
    cache.set(key, job.id, timeout=3600)
    return _wait_briefly(job)


@job_task
def print_cards(job: Job, chosen: Json, history: Json) -> None:
    selection = selection_from_json(chosen)
    name = download_stem(selection.name) + ENDINGS[selection.order.form]
    with (job.scratch / name).open("wb") as out:

        def progress(done: int, total: int) -> None:
            check_bytes(out.tell())
            job.progress(done, total)

        findings = write_print(selection, out, progress)
        check_bytes(out.tell())
    job.stop_if_cancelled()
    _report(job, count(selection), findings)
    if findings and selection.order.strict:
        job.errors = [_("Nothing was printed, because the preflight found problems.")]
        return
    job.file = (job.scratch / name).rename(job.folder / name).name
    if keeper := PrintHistory(**history):
        remember_when_fetched(job, receipt_for(selection, keeper))


@job_task
def check_cards(job: Job, chosen: Json) -> None:
    selection = selection_from_json(chosen)
    _report(job, count(selection), findings_of(selection, face_problems(selection, job.progress)))


def report_of(job: Job) -> dict[str, Any] | None:
    report: dict[str, Any] | None = job.records.read_json(_REPORT)
    return report


def _new_job(request: HttpRequest, title: str, selection: Selection, back: str) -> Job:
    check_pixels(selection)
    job = new_job(request, title % {"name": selection.name}, back, selection.game.pk)
    job.lane = LONG_PRINTS if has_many_cards(selection) else SHORT_PRINTS
    return job


def _wait_briefly(job: Job) -> Job:
    """Wait for a job unless it is behind others, so that few of the site's threads wait."""
    seconds = settings.PRINT_WAIT_SECONDS
    job = wait_for(job, seconds / 10)
    return job if job.state == "waiting" else wait_for(job, seconds)


def _report(job: Job, counts: Counts, findings: list[Finding]) -> None:
    report = asdict(counts) | {"problems": list(map(asdict, findings))}
    job.records.write_json(_REPORT, report)
    job.notes = [finding.message for finding in findings]


def _preflight_key(selection: Selection, counts: Counts, history: PrintHistory) -> str:
    snapshot, order = selection.snapshot, selection.order
    copies = [(card.id, printing and printing.id) for card, printing in selection.copies]
    drawing = (snapshot.revision, copies, style_of(selection), order.sheet.backs, order.form)
    asker = (history.owner_id, get_language(), selection.unknown, order.tokens)
    return "preflight:" + hashlib.sha256(repr((drawing, counts, asker)).encode()).hexdigest()
