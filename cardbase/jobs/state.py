"""What is kept about a job: its state, its heartbeat, and whether someone has cancelled it.

These are records and not rows, because an import holds SQLite's write lock, and because the process
that is asked about a job is not the one that runs it. On one machine, a job's `folder`, `files` and
`records` are all the same folder.
"""

import re
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from django.conf import settings
from django.dispatch import Signal

from cardbase.core.coordination import lock
from cardbase.core.files.storage import Journal
from cardbase.core.stores.base import RECORDS, TEMPORARY
from cardbase.core.stores.folders import StoredFolder

# Each lane is a queue of Django's tasks API, and no job waits for one in another lane.
EDITORS, SHORT_PRINTS, LONG_PRINTS = "editors", "short-prints", "long-prints"

STATE_FILE = "state.json"
SECONDS_BETWEEN_BEATS = 1
_SECONDS_BETWEEN_REPORTS = 0.2
_CANCEL = "cancel"

JOB_FILES, JOB_RECORDS = StoredFolder(TEMPORARY, "jobs"), StoredFolder(RECORDS, "jobs")
_HEARTBEATS = StoredFolder(RECORDS, "heartbeats")

file_fetched = Signal()  # Sent with `job`, each time that its file is handed over.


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
        """Where the work writes, on the machine that runs it."""
        return jobs_folder() / self.id

    @property
    def files(self) -> StoredFolder:
        """What the job was given, and its result."""
        return JOB_FILES / self.id

    @property
    def records(self) -> StoredFolder:
        return JOB_RECORDS / self.id

    @property
    def inputs(self) -> StoredFolder:
        return self.files / "scratch"

    @property
    def scratch(self) -> Path:
        """The folder for files that go when the job ends, however it ends."""
        return self.folder / "scratch"

    @property
    def journal(self) -> Journal:
        return Journal(self.scratch / "stored")

    def input_file(self, number: int) -> Path:
        return self.inputs.local_path(f"input-{number}", self.scratch)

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
            self.records.write_json(STATE_FILE, asdict(self))
        finally:
            self.reported_at = time.time()

    def ask_to_cancel(self) -> None:
        if self.is_open:
            self.records.write(_CANCEL, b"")

    @property
    def cancelling(self) -> bool:
        return self.records.has(_CANCEL)

    def stop_if_cancelled(self) -> None:
        if self.cancelling:
            raise JobCancelled

    def open(self) -> None:
        """Give it the heartbeat that every unfinished job has."""
        _HEARTBEATS.write(self.id, b"")

    def close(self) -> None:
        _HEARTBEATS.remove(self.id)
        self.records.remove(_CANCEL)

    @property
    def is_open(self) -> bool:
        return _HEARTBEATS.has(self.id)

    def beat(self) -> None:
        _HEARTBEATS.touch(self.id)

    @property
    def silent_seconds(self) -> float:
        return time.time() - _HEARTBEATS.changed_at(self.id)


def read_job(job_id: str) -> Job | None:
    """The job as it was last saved. Pages use `find_job`, which notices one that has died."""
    if re.fullmatch("[0-9a-f]{32}", job_id):
        with suppress(OSError, TypeError):
            return Job(**(JOB_RECORDS / job_id).read_json(STATE_FILE))
    return None


def begin_job(job_id: str, *, locked: bool = False) -> Job | None:
    """Mark a job as running and give it, unless it was cancelled or has expired."""
    with nullcontext() if locked else jobs_lock():
        job = read_job(job_id)
        if job is None or job.finished:
            return None
        job.state = "running"
        job.beat()
        job.save()
    return job


def jobs_lock() -> AbstractContextManager[None]:
    """Held to admit, begin or cancel a job, so that no two of those cross."""
    return lock("jobs")


def unfinished_ids() -> Iterator[str]:
    return (each.name for each in _HEARTBEATS.files())


def jobs_folder() -> Path:
    return Path(settings.CACHE_DIR) / "jobs"
