"""How a job ends: a failed one keeps only its cause, and the files of the others expire."""

import logging
import shutil
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError
from django.utils import translation

from cardbase.catalogue.models import GameFile
from cardbase.core.files import storage
from cardbase.core.problems import describe_problem
from cardbase.core.stores.base import BucketError
from cardbase.jobs.state import JOB_FILES, JOB_RECORDS, STATE_FILE, Job, jobs_folder, read_job
from rules import Problem

KEPT_SECONDS = 6 * 60 * 60

_logger = logging.getLogger(__name__)


def finish(job: Job) -> None:
    """End a job whose work has returned."""
    job.state = "failed" if job.errors else "done"
    _remove(job.folder if settings.SEVERAL_MACHINES and settings.BUCKET else job.scratch)
    with suppress(BucketError):  # They expire in any case.
        job.inputs.clear()
    job.save()
    job.close()


def keep_result(job: Job) -> None:
    """Store the job's file where every machine finds it."""
    job.files.take_file(job.folder / job.file)
    _make_room(job)


def fail(job: Job, *problems: Problem) -> None:
    """End a job whose work was cut short, and remove all that it wrote."""
    with translation.override(job.language):
        job.errors = list(map(describe_problem, problems))
    job.cancelled = problems[0].code == "job_cancelled"
    job.state, job.file, job.next, job.notes = "failed", "", "", []
    # Files go first, since a full disk has no room for the cause until they do.
    _remove_uploads(job)
    for path in job.folder.glob("*"):
        if path.name != STATE_FILE:
            _remove(path)
    try:
        for each in job.records.files():
            if each.name != STATE_FILE:
                job.records.remove(each.name)
        finish(job)
    except (OSError, DatabaseError) as error:
        _logger.error("The end of the job %r could not be stored: %s", job.title, error)


def remove_job(job: Job) -> None:
    _remove(job.folder)
    job.close()
    job.records.clear()
    with suppress(BucketError):
        job.files.clear()


def remove_old_jobs() -> None:
    for folder in jobs_folder().glob("*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > KEPT_SECONDS:
                remove_job(Job(folder.name, "", ""))
    # What other machines have left.
    for folder_of_all in (JOB_RECORDS, JOB_FILES) if settings.SEVERAL_MACHINES else ():
        for job_id, changed_at in folder_of_all.last_changes().items():
            if time.time() - changed_at > KEPT_SECONDS:
                remove_job(Job(job_id, "", ""))


def _make_room(newest: Job) -> None:
    """Keep finished files within their limit. Whoever holds the most loses their oldest."""
    remove_old_jobs()
    sizes = Counter[str]()
    for each in JOB_FILES.files():
        job_id, _slash, name = each.name.partition("/")
        sizes[job_id] += 0 if "/" in name else each.size
    excess = sizes.total() - settings.LIMITS.job_cache_bytes
    if excess <= 0:
        return
    jobs = [job for job in map(read_job, sizes) if job]
    held = Counter[str]()
    for job in jobs:
        held[job.address] += sizes[job.id]
    spare = [job for job in jobs if job.finished and job.file and job.id != newest.id]
    while spare and excess > 0:
        job = min(spare, key=lambda each: (-held[each.address], each.reported_at))
        spare.remove(job)
        remove_job(job)
        held[job.address] -= sizes[job.id]
        excess -= sizes[job.id]


def _remove_uploads(job: Job) -> None:
    """Remove the pictures that the job stored and that no game has."""
    with suppress(OSError, DatabaseError):  # The hourly clearing finds what is left.
        if job.journal.path.exists():
            used = set(GameFile.objects.values_list("stored_name", flat=True))
            for stored_name in job.journal.own_names():
                if stored_name not in used:
                    storage.remove(stored_name)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with suppress(OSError):
            path.unlink()
