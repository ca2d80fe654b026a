"""Work that takes too long for a request: it runs on a few threads of its own, and shows progress.

A job's state is a file, because an import holds SQLite's write lock, and because the request that
asks about a job may reach another process than the one that runs it.
"""

import json
import logging
import re
import secrets
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from threading import Lock

from django.conf import settings
from django.db import connections
from django.utils import translation
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock, Timeout

from cardbase.core.faults import fault_of, report_fault
from cardbase.core.files.atomic import write_atomic
from cardbase.core.problems import describe_problem
from rules import InputError, Problem

_THREADS = 2
_KEPT_SECONDS = 6 * 60 * 60
_SECONDS_BETWEEN_REPORTS = 0.2
_MOST_ERRORS = 100

_logger = logging.getLogger(__name__)
_workers = ThreadPoolExecutor(_THREADS, "job")
_unfinished: set[str] = set()
_counting = Lock()


@dataclass
class Job:
    id: str
    title: str
    back: str  # The address to return to.
    game_id: int | None = None  # Whoever cannot see this game cannot see the job.
    user_id: int | None = None  # If set, nobody else can see the job.
    state: str = "waiting"  # Then "running", and at last "done" or "failed".
    done: int = 0
    total: int = 0
    errors: list[str] = field(default_factory=list)
    # The work sets these: sentences to show, and a file in `folder` or an address to go on to.
    notes: list[str] = field(default_factory=list)
    file: str = ""
    next: str = ""
    reported_at: float = 0

    @property
    def folder(self) -> Path:
        return _jobs_folder() / self.id

    @property
    def finished(self) -> bool:
        return self.state in ("done", "failed")

    def progress(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        if time.time() - self.reported_at > _SECONDS_BETWEEN_REPORTS:
            self.save()

    def save(self) -> None:
        self.reported_at = time.time()
        write_atomic(self.folder / "state.json", json.dumps(asdict(self)).encode())


def start_job(
    work: Callable[[Job], None],
    title: str,
    back: str,
    *,
    game_id: int | None = None,
    user_id: int | None = None,
) -> Job:
    """Queue the work, which reports through its job and may raise InputError."""
    job = Job(secrets.token_hex(16), title, back, game_id, user_id)
    with _counting:
        if len(_unfinished) >= settings.LIMITS.waiting_jobs:
            raise InputError(Problem("too_many_jobs"))
        _remove_old_jobs()
        job.folder.mkdir(parents=True)
        alive = _lock_of(job)
        alive.acquire()
        job.save()
        _unfinished.add(job.id)
    _workers.submit(_run, work, job, alive, translation.get_language())
    return job


def start_once(record: Path, start: Callable[[], Job]) -> Job:
    """Start a job, or join the one that `record` names unless it failed, as on a double click."""
    with FileLock(record.with_suffix(".lock")):
        job = find_job(record.read_text(encoding="ascii")) if record.exists() else None
        if job is None or job.state == "failed":
            job = start()
            write_atomic(record, job.id.encode())
    return job


def find_job(job_id: str) -> Job | None:
    job = _read(job_id)
    if job is None or job.finished:
        return job
    # Only the death of its process frees the lock of a job that has not finished.
    with suppress(Timeout), _lock_of(job).acquire(blocking=False):
        job = _read(job_id)
        if job and not job.finished:
            job.state, job.errors = "failed", [_("The server stopped meanwhile. Start it again.")]
    return job


def wait_for(job: Job, seconds: float) -> Job:
    """Give a job a moment, so that a small one needs no progress page."""
    deadline = time.monotonic() + seconds
    while job.id in _unfinished and time.monotonic() < deadline:
        time.sleep(0.02)
    return job


def _run(work: Callable[[Job], None], job: Job, alive: BaseFileLock, language: str) -> None:
    with translation.override(language):
        try:
            job.state = "running"
            job.save()
            work(job)
        except InputError as error:
            job.errors = [describe_problem(problem) for problem in error.problems[:_MOST_ERRORS]]
        except Exception as error:
            if fault := fault_of(error):
                job.errors = [describe_problem(report_fault(fault, repr(job.title)))]
            else:
                _logger.exception("The job %r failed", job.title)
                job.errors = [_("Something went wrong on the server. Its log says what.")]
    job.state = "failed" if job.errors else "done"
    try:
        connections.close_all()
        job.save()
    finally:
        alive.release()
        _unfinished.discard(job.id)


def _read(job_id: str) -> Job | None:
    if re.fullmatch("[0-9a-f]{32}", job_id):
        with suppress(OSError, ValueError, TypeError):
            return Job(**json.loads((_jobs_folder() / job_id / "state.json").read_bytes()))
    return None


def _lock_of(job: Job) -> BaseFileLock:
    return FileLock(job.folder / "alive.lock", thread_local=False)


def _jobs_folder() -> Path:
    return Path(settings.CACHE_DIR) / "jobs"


def _remove_old_jobs() -> None:
    for folder in _jobs_folder().glob("*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(folder)
