"""Tasks for the tests. A worker process imports them by name."""

import errno
import os
import tempfile
import time
import zipfile
from pathlib import Path

from cardbase.core.files import storage
from cardbase.jobs.tasks import job_task
from rules import InputError, Problem


@job_task
def until(job, signal, heeds_cancel=True):
    """Works until a file exists. Its result is the id of its process."""
    job.file = "cards.txt"
    (job.folder / job.file).write_text(str(os.getpid()))
    os.close(tempfile.mkstemp()[0])
    job.progress(1, 2)
    job.save()
    deadline = time.monotonic() + 90
    while not Path(signal).exists() and time.monotonic() < deadline:
        time.sleep(0.02)
        if heeds_cancel:
            job.progress(1, 2)


@job_task
def write(job, size):
    job.file = "cards.txt"
    (job.folder / job.file).write_bytes(bytes(size))


@job_task
def break_off(job, how):
    (job.folder / "half.zip").write_bytes(b"PK")
    try:
        raise {
            "refusal": InputError(Problem("nothing_to_print")),
            "disk": OSError(errno.ENOSPC, "No space left on device"),
            "memory": MemoryError(),
            "bug": KeyError(),
        }[how]
    except OSError:
        raise zipfile.BadZipFile("Cannot close") from None


@job_task
def store_and_fail(job, texts):
    for text in texts:
        storage.store(text.encode(), ".txt")
    shared = storage.path_of(storage.store(b"shared", ".txt"))
    os.utime(shared, (0, 0))  # As when somebody else stores the same bytes meanwhile.
    raise KeyError


@job_task
def lead_to(job, address):
    job.next = address
