"""Starting, finding and cancelling jobs: work that takes too long for a request."""

import secrets
import time
from collections.abc import Callable, Iterable
from typing import Concatenate

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django_tasks.base import Task

from cardbase.accounts.visitors import visitor_key
from cardbase.core.coordination import lock
from cardbase.core.rates import client_of
from cardbase.core.stores.folders import StoredFolder
from cardbase.jobs.backend import job_queue
from cardbase.jobs.ending import fail, remove_job
from cardbase.jobs.state import Job, jobs_lock, read_job, unfinished_ids
from cardbase.jobs.tasks import Arguments
from rules import InputError, Problem

BUSY = ("too_many_jobs", "too_many_own_jobs", "too_many_jobs_from_address")
_ROOM_FOR_THE_CAUSE = bytes(16_384)
_SILENT_SECONDS = 30
_SECONDS_WITHOUT_WORKER = 120  # Time enough to restart one.


def new_job(request: HttpRequest, title: str, back: str, game_id: int | None = None) -> Job:
    """Describe a job for whoever sent the request. Nothing is stored yet."""
    if user_id := request.user.pk:
        visitor = address = f"account {user_id}"
    else:
        address = client_of(request.META.get("REMOTE_ADDR", ""))
        # A client that keeps no cookies would be a new visitor each time.
        key = visitor_key(request)
        visitor = key if key and request.session.session_key else f"stranger at {address}"
    job = Job(secrets.token_hex(16), title, back, game_id, user_id, language=get_language())
    job.visitor, job.address = (salted_hmac(__name__, x).hexdigest() for x in (visitor, address))
    return job


def keep_files(job: Job, files: Iterable[UploadedFile]) -> None:
    """Copy a request's files, which vanish with it, to the `input_file`s of a new job."""
    try:
        for number, file in enumerate(files):
            job.inputs.write(f"input-{number}", file)
    except BaseException:
        remove_job(job)
        raise


def start_job(
    job: Job,
    task: Task[Concatenate[str, Arguments], None],
    /,
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> Job:
    """Queue a `job_task`. Raises InputError, with a code in BUSY, if there is no room for it."""
    try:
        _admit(job)
        task.using(queue_name=job.lane).enqueue(job.id, *args, **kwargs)
    except BaseException:
        remove_job(job)
        raise
    return job


def start_once(folder: StoredFolder, record: str, start: Callable[[], Job]) -> Job:
    """Start a job, or join the one that a record names unless it failed, as on a double click."""
    with lock("once", folder.path):
        if not (job := recorded_job(folder, record)):
            folder.write(record, b"")  # If this cannot be stored, nothing is started.
            job = start()
            folder.write(record, job.id.encode())
    return job


def recorded_job(folder: StoredFolder, record: str) -> Job | None:
    """The job that `start_once` started, unless it failed."""
    job = find_job((folder.read(record) or b"").decode())
    return job if job and job.state != "failed" else None


def find_job(job_id: str) -> Job | None:
    job = read_job(job_id)
    # Read again, as it may have finished since.
    if job and _is_lost(job) and (job := read_job(job_id)) and not job.finished:
        fail(job, Problem("job_not_taken") if _awaits_worker(job) else Problem("job_interrupted"))
    return job


def unfinished_jobs() -> list[Job]:
    return [job for job in map(find_job, unfinished_ids()) if job and not job.finished]


def wait_for(job: Job, seconds: float) -> Job:
    """Give a job a moment, so that a small one needs no progress page. Gives it as it then is."""
    deadline = time.monotonic() + seconds
    while not (job := find_job(job.id) or job).finished and time.monotonic() < deadline:
        time.sleep(0.03)
    return job


def cancel_job(job: Job) -> Job:
    """A waiting job ends now, and a running one soon. An edit that is being saved goes through."""
    with jobs_lock():
        return _cancel(read_job(job.id) or job)


def _cancel(job: Job) -> Job:
    if job.state == "waiting":
        fail(job, Problem("job_cancelled"))
    else:
        job.ask_to_cancel()
    return job


def _is_lost(job: Job) -> bool:
    patience = _SECONDS_WITHOUT_WORKER if _awaits_worker(job) else _SILENT_SECONDS
    # After a laptop has slept, our own jobs look silent too.
    return not job.finished and job.silent_seconds > patience and not job_queue.holds(job.id)


def _awaits_worker(job: Job) -> bool:
    return job.state == "waiting" and settings.SEPARATE_WORKER


def _admit(job: Job) -> None:
    with jobs_lock():
        _check_room(job, [each for each in unfinished_jobs() if not each.cancelling])
        if not settings.SEVERAL_MACHINES:
            # Removing this makes room to say so, should something else fill the disk.
            job.records.write("scratch/reserve", _ROOM_FOR_THE_CAUSE)
        job.open()
        job.save()


def _check_room(job: Job, others: list[Job]) -> None:
    limits = settings.LIMITS
    others = [each for each in others if each.lane == job.lane]
    own = [each for each in others if each.visitor == job.visitor]
    if len(own) >= limits.visitor_jobs:
        if not (spare := [each for each in own if each.expendable]):
            raise InputError(Problem("too_many_own_jobs", {"limit": limits.visitor_jobs}))
        others.remove(oldest := min(spare, key=lambda each: each.asked_at))
        _cancel(oldest)
    if sum(each.address == job.address for each in others) >= limits.address_jobs:
        raise InputError(Problem("too_many_jobs_from_address", {"limit": limits.address_jobs}))
    if len(others) >= limits.waiting_jobs:
        raise InputError(Problem("too_many_jobs"))
