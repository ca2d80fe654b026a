"""Runs prints and preflights as jobs, so that drawing never holds up the site's own threads."""

import hashlib
import json
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cardbase.core.files.atomic import write_atomic
from cardbase.jobs.running import Job, find_job, start_job, wait_for
from decks.printing.choosing import Selection
from decks.printing.copies import download_stem
from decks.printing.history import PrintHistory
from decks.printing.outputs import ENDINGS, remember, write_print
from decks.printing.preflight import Counts, Finding, count, face_problems, findings_of, style_of

_REPORT = "report.json"


def start_print(selection: Selection, history: PrintHistory, back: str) -> Job:
    selection.require_cards()
    counts = count(selection)
    written: Future[None] = Future()

    def work(job: Job) -> None:
        name = download_stem(selection.name) + ENDINGS[selection.order.form]
        with (job.folder / name).open("wb") as out:
            findings = write_print(selection, out, job.progress)
        _report(job, counts, findings)
        if findings and selection.order.strict:
            (job.folder / name).unlink()
            job.errors = [_("Nothing was printed, because the preflight found problems.")]
        else:
            job.file = name
            written.set_result(None)

    title = _("Printing %(name)s") % {"name": selection.name}
    job = start_job(work, title, back, game_id=selection.game.pk, user_id=history.owner_id)
    _wait_briefly(job)
    # This runs here if the file is ready, and otherwise in the job's thread once it is.
    written.add_done_callback(lambda _written: remember(selection, history))
    return job


def start_preflight(selection: Selection, history: PrintHistory, back: str) -> Job:
    """Start a preflight, or find the job that already answers the same question."""
    counts = count(selection)
    key = _preflight_key(selection, counts, history)
    if (known := find_job(cache.get(key, ""))) and known.state != "failed":
        return known

    def work(job: Job) -> None:
        _report(job, counts, findings_of(selection, face_problems(selection, job.progress)))

    title = _("Checking %(name)s") % {"name": selection.name}
    job = start_job(work, title, back, game_id=selection.game.pk, user_id=history.owner_id)
    cache.set(key, job.id, timeout=3600)
    return _wait_briefly(job)


def report_of(job: Job) -> dict[str, Any] | None:
    with suppress(OSError):
        return dict(json.loads((job.folder / _REPORT).read_bytes()))
    return None


def _wait_briefly(job: Job) -> Job:
    """Wait for a job unless it is behind others, so that few of the site's threads wait."""
    seconds = settings.PRINT_WAIT_SECONDS
    return job if wait_for(job, seconds / 10).state == "waiting" else wait_for(job, seconds)


def _report(job: Job, counts: Counts, findings: list[Finding]) -> None:
    report = asdict(counts) | {"problems": list(map(asdict, findings))}
    write_atomic(job.folder / _REPORT, json.dumps(report).encode())
    job.notes = [finding.message for finding in findings]


def _preflight_key(selection: Selection, counts: Counts, history: PrintHistory) -> str:
    snapshot, order = selection.snapshot, selection.order
    copies = [(card.id, printing and printing.id) for card, printing in selection.copies]
    drawing = (snapshot.revision, copies, style_of(selection), order.sheet.backs, order.form)
    asker = (history.owner_id, get_language(), selection.unknown)
    return "preflight:" + hashlib.sha256(repr((drawing, counts, asker)).encode()).hexdigest()
