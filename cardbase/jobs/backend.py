"""The backend of Django's tasks API that needs no setting up: the site runs its jobs itself.

It queues them in memory, and gives each to a worker process of its lane.
"""

import json
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Lock, Thread
from typing import Any, ClassVar

from django.db import connections
from django.utils import timezone
from django_tasks import TaskResult, TaskResultStatus
from django_tasks.backends.base import BaseTaskBackend
from django_tasks.base import Task

from cardbase.core.faults import fault_of, outlasting_faults, report_fault
from cardbase.core.processes import Worker, WorkerDiedError
from cardbase.jobs.ending import fail
from cardbase.jobs.state import (
    EDITORS,
    LONG_PRINTS,
    SECONDS_BETWEEN_BEATS,
    SHORT_PRINTS,
    Job,
    begin_job,
    read_job,
)
from rules import Problem

_SECONDS_TO_HEED_CANCEL = 3

_logger = logging.getLogger(__name__)


class WorkerBackend(BaseTaskBackend):
    """Takes the tasks of `job_task`, whose first argument is a job's id."""

    def enqueue(self, task: Task[Any, Any], args: Any, kwargs: Any) -> TaskResult[Any]:
        self.validate_task(task)
        result = _ready(task, args, kwargs, self.alias)
        if job := read_job(result.id):
            call = call_of(task.module_path, result.args, result.kwargs)
            job_queue.add(task.queue_name, QueuedJob(job, call))
        return result


def call_of(task_path: str, args: object, kwargs: object) -> str:
    return json.dumps([task_path, args, kwargs])


def _ready(task: Task[Any, Any], args: Any, kwargs: Any, backend: str) -> TaskResult[Any]:
    return TaskResult(
        task=task,
        id=args[0],
        status=TaskResultStatus.READY,
        enqueued_at=timezone.now(),
        started_at=None,
        last_attempted_at=None,
        finished_at=None,
        args=args,
        kwargs=kwargs,
        backend=backend,
        errors=[],
        worker_ids=[],
    )


@dataclass(eq=False)
class QueuedJob:
    job: Job
    call: str  # The task's name and its arguments, as JSON.
    cancelled_for: float = field(default=0, init=False)  # Seconds.
    waits_elsewhere: ClassVar[bool] = False  # Whether it can still run after this process ends.

    def begin(self) -> bool:
        return begin_job(self.job.id) is not None

    def end(self) -> None:
        """Called once a job that began has ended, however it did."""


@dataclass
class _Lane:
    size: int
    niceness: int
    idle_seconds: float  # A worker then ends, and its memory is free again.
    # An edit is never killed, since nobody could then tell whether it had been committed.
    may_kill: bool
    waiting: list[QueuedJob] = field(default_factory=list)
    running: dict[QueuedJob, Worker] = field(default_factory=dict)
    idle: list[tuple[Worker, float]] = field(default_factory=list)  # Each since when.
    last_turns: dict[str, float] = field(default_factory=dict)  # By visitor, and by address.

    def take_next(self) -> QueuedJob | None:
        """Visitors take turns, each with one job at a time besides one that a page started."""
        busy = {(entry.job.visitor, entry.job.expendable) for entry in self.running}
        ready = [e for e in self.waiting if (e.job.visitor, e.job.expendable) not in busy]
        if not ready or len(self.running) >= self.size:
            return None
        entry = min(ready, key=self._place)
        self.waiting.remove(entry)
        self.last_turns |= dict.fromkeys((entry.job.address, entry.job.visitor), time.monotonic())
        self.running[entry] = self.idle.pop()[0] if self.idle else self._new_worker()
        return entry

    def tick(self) -> None:
        for entry in (*self.waiting, *self.running):
            entry.job.beat()
        self.waiting = [entry for entry in self.waiting if entry.job.is_open]
        for entry, worker in self.running.items():
            if self.may_kill and entry.job.cancelling:
                entry.cancelled_for += SECONDS_BETWEEN_BEATS
                if entry.cancelled_for >= _SECONDS_TO_HEED_CANCEL:
                    worker.stop()
        while self.idle and time.monotonic() - self.idle[0][1] > self.idle_seconds:
            self.idle.pop(0)[0].stop()
        if not self.waiting and not self.running:
            self.last_turns.clear()

    def _place(self, entry: QueuedJob) -> tuple[float, float, bool]:
        job, turns = entry.job, self.last_turns
        return turns.get(job.address, 0), turns.get(job.visitor, 0), job.expendable

    def _new_worker(self) -> Worker:
        return Worker("cardbase.jobs.worker:run_task", self.niceness)


class JobQueue:
    """Starts its threads and processes only once there is a job."""

    def __init__(self) -> None:
        self._lanes = {
            # No lower than pages, since players' edits wait while one of these has the write lock.
            EDITORS: _Lane(size=2, niceness=0, idle_seconds=300, may_kill=False),
            SHORT_PRINTS: _Lane(size=2, niceness=5, idle_seconds=900, may_kill=True),
            LONG_PRINTS: _Lane(size=1, niceness=15, idle_seconds=60, may_kill=True),
        }
        self._lock = Lock()
        self._clock = Thread(target=self._tick, name="job-clock", daemon=True)
        self._threads: list[Thread] = []
        self._stopping = False

    def add(self, lane: str, entry: QueuedJob) -> None:
        with self._lock:
            if not self._clock.is_alive():
                self._clock.start()
            self._lanes[lane].waiting.append(entry)
            self._dispatch(self._lanes[lane])

    def holds(self, job_id: str) -> bool:
        with self._lock:
            lanes = self._lanes.values()
            return any(e.job.id == job_id for each in lanes for e in (*each.waiting, *each.running))

    @contextmanager
    def stopping_afterwards(self) -> Iterator[None]:
        """On leaving, end every worker, and fail the unfinished jobs with that cause."""
        try:
            yield
        finally:
            with self._lock:
                self._stopping = True
                for lane in self._lanes.values():
                    for worker in (*lane.running.values(), *(each for each, _ in lane.idle)):
                        worker.stop()
                    while lane.waiting:
                        if not (entry := lane.waiting.pop()).waits_elsewhere:
                            _fail_if_unfinished(entry.job, Problem("job_interrupted"))
            for thread in self._threads:
                thread.join(_SECONDS_TO_HEED_CANCEL)
            self._stopping = False

    def _dispatch(self, lane: _Lane) -> None:
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        while not self._stopping and (entry := lane.take_next()):
            thread = Thread(target=self._attend, args=(lane, entry), name="job", daemon=True)
            self._threads.append(thread)
            thread.start()

    def _attend(self, lane: _Lane, entry: QueuedJob) -> None:
        try:
            with outlasting_faults():  # A job whose end cannot be stored falls silent.
                self._run(entry, lane.running[entry])
        finally:
            connections.close_all()
            with self._lock:
                lane.idle.append((lane.running.pop(entry), time.monotonic()))
                self._dispatch(lane)

    def _run(self, entry: QueuedJob, worker: Worker) -> None:
        try:
            # Already now, so that a request waits for a worker that has yet to start.
            if not entry.begin():
                return
            worker.call(entry.call)
        except Exception as error:
            _fail_if_unfinished(entry.job, self._cause(error, entry.job))
        entry.end()

    def _cause(self, error: Exception, job: Job) -> Problem:
        if self._stopping:
            return Problem("job_interrupted")
        if isinstance(error, WorkerDiedError):
            if job.cancelling:
                return Problem("job_cancelled")
            _logger.error("The process of the job %r ended with status %s", job.title, error)
            return Problem("job_killed")
        if fault := fault_of(error):
            return report_fault(fault, repr(job.title))
        _logger.error("The job %r could not be run", job.title, exc_info=error)
        return Problem("job_failed")

    def _tick(self) -> None:
        while True:
            time.sleep(SECONDS_BETWEEN_BEATS)
            with self._lock, outlasting_faults():
                for lane in self._lanes.values():
                    lane.tick()


job_queue = JobQueue()


def _fail_if_unfinished(job: Job, cause: Problem) -> None:
    if (saved := read_job(job.id)) and not saved.finished:
        fail(saved, cause)
