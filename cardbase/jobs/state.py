"""What is kept about a job: its state, its heartbeat, and whether someone has cancelled it.

These are files, because an import holds SQLite's write lock, and because the process that is asked
about a job is not the one that runs it.
"""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock

from cardbase.core.files.atomic import read_atomic, write_atomic
from cardbase.core.files.storage import Journal

# Each lane is a queue of Django's tasks API, and no job waits for one in another lane.
EDITORS, SHORT_PRINTS, LONG_PRINTS = "editors", "short-prints", "long-prints"

STATE_FILE = "state.json"
SECONDS_BETWEEN_BEATS = 1
_SECONDS_BETWEEN_REPORTS = 0.2
_SILENT_SECONDS = 30


class JobCancelled(BaseException):
    """Ends the work of a cancelled job. It is no Exception, so that no library catches it."""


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
    cancelled: bool = False  # Whether that is why it failed.
    # The work sets these: sentences to show, and a file in `folder` or an address to go on to.
    notes: list[str] = field(default_factory=list)
    file: str = ""
    next: str = ""
    reported_at: float = 0
    asked_at: float = field(default_factory=time.time)
    lane: str = EDITORS
    language: str = "en"
    # Digests of who asked, and from where. For an account, both are of the account.
    visitor: str = ""
    address: str = ""
    expendable: bool = False  # A page started it unasked, and would start it again.

    @property
    def folder(self) -> Path:
        return jobs_folder() / self.id

    @property
    def scratch(self) -> Path:
        """The folder for files that go when the job ends, however it ends."""
        return self.folder / "scratch"

    @property
    def journal(self) -> Journal:
        return Journal(self.scratch / "stored")

    def input_file(self, number: int) -> Path:
        return self.scratch / f"input-{number}"

    @property
    def finished(self) -> bool:
        return self.state in ("done", "failed")

    def progress(self, done: int, total: int) -> None:
        """Raises JobCancelled, so call it only while nothing is committed."""
        self.done, self.total = done, total
        if abs(time.time() - self.reported_at) > _SECONDS_BETWEEN_REPORTS:
            self.stop_if_cancelled()
            with suppress(PermissionError):  # On Windows, while some program has the file open.
                self.save()

    def save(self) -> None:
        try:
            write_atomic(self.folder / STATE_FILE, json.dumps(asdict(self)).encode())
        finally:
            self.reported_at = time.time()

    def ask_to_cancel(self) -> None:
        with suppress(FileNotFoundError, FileExistsError):  # It has ended, or was asked before.
            (self.scratch / "cancel").touch(exist_ok=False)

    @property
    def cancelling(self) -> bool:
        return (self.scratch / "cancel").exists()

    def stop_if_cancelled(self) -> None:
        if self.cancelling:
            raise JobCancelled

    @property
    def heartbeat(self) -> Path:
        """The file that an unfinished job has. Its time is that of the last beat."""
        return _heartbeats() / self.id

    def beat(self) -> None:
        with suppress(OSError):
            os.utime(self.heartbeat)

    @property
    def silent(self) -> bool:
        with suppress(FileNotFoundError):
            return time.time() - self.heartbeat.stat().st_mtime > _SILENT_SECONDS
        return True


def read_job(job_id: str) -> Job | None:
    """The job as it was last saved. Pages use `find_job`, which notices one that has died."""
    if re.fullmatch("[0-9a-f]{32}", job_id):
        with suppress(OSError, ValueError, TypeError):
            return Job(**json.loads(read_atomic(jobs_folder() / job_id / STATE_FILE)))
    return None


def begin_job(job_id: str) -> Job | None:
    """Mark a job as running and give it, unless it was cancelled or has expired."""
    with jobs_lock():
        job = read_job(job_id)
        if job is None or job.finished:
            return None
        job.state = "running"
        job.beat()
        job.save()
    return job


def jobs_lock() -> BaseFileLock:
    """Held to admit, begin or cancel a job, so that no two of those cross."""
    return FileLock(jobs_folder().with_suffix(".lock"))


def unfinished_ids() -> Iterator[str]:
    return (path.name for path in _heartbeats().glob("*"))


def jobs_folder() -> Path:
    return Path(settings.CACHE_DIR) / "jobs"


def _heartbeats() -> Path:
    return Path(settings.CACHE_DIR) / "heartbeats"
