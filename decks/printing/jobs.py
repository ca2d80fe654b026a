"""Prints and preflights as jobs, so that drawing never holds up the site's own threads."""

import hashlib
import json
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.core.cache import cache
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cardbase.core.files.atomic import write_atomic
from cardbase.jobs.running import Job, find_job, start_job
from decks.printing.choosing import Selection
from decks.printing.copies import file_stem, wait_briefly
from decks.printing.history import PrintHistory
from decks.printing.outputs import ENDINGS, remember, write_print
from decks.printing.preflight import Counts, Finding, count, face_problems, findings_of, style_of

_REPORT = "report.json"


def start_print(selection: Selection, memory: PrintHistory, back: str) -> Job:
    selection.require_cards()
    counts = count(selection)
    written: Future[None] = Future()

    def work(job: Job) -> None:
        name = file_stem(selection.name) + ENDINGS[selection.order.form]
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
    job = start_job(work, title, back, game_id=selection.game.pk, user_id=memory.owner_id)
    wait_briefly(job)
    # This runs here if the file is ready, and otherwise in the job's thread once it is.
    written.add_done_callback(lambda _written: remember(selection, memory))
    return job


def start_preflight(selection: Selection, memory: PrintHistory, back: str) -> Job:
    """The same question gets the same job, however often it is asked."""
    counts = count(selection)
    key = _preflight_key(selection, counts, memory)
    if (known := find_job(cache.get(key, ""))) and known.state != "failed":
        return known

    def work(job: Job) -> None:
        _report(job, counts, findings_of(selection, face_problems(selection, job.progress)))

    title = _("Checking %(name)s") % {"name": selection.name}
    job = start_job(work, title, back, game_id=selection.game.pk, user_id=memory.owner_id)
    cache.set(key, job.id, timeout=3600)
    return wait_briefly(job)


def report_of(job: Job) -> dict[str, Any] | None:
    with suppress(OSError):
        return dict(json.loads((job.folder / _REPORT).read_bytes()))
    return None


def _report(job: Job, counts: Counts, findings: list[Finding]) -> None:
    report = asdict(counts) | {"problems": list(map(asdict, findings))}
    write_atomic(job.folder / _REPORT, json.dumps(report).encode())
    job.notes = [finding.message for finding in findings]


def _preflight_key(selection: Selection, counts: Counts, memory: PrintHistory) -> str:
    snapshot, order = selection.snapshot, selection.order
    faces = [(card.id, printing and printing.id) for card, printing in selection.faces]
    question = (
        snapshot.revision,
        faces,
        style_of(selection),
        order.sheet.backs,
        order.form,
        counts,
    )
    asker = (memory.owner_id, get_language(), selection.unknown)
    return "preflight:" + hashlib.sha256(repr((question, asker)).encode()).hexdigest()
