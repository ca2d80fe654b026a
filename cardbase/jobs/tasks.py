"""Makes a function into a task of Django's tasks API that reports through a job."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from threading import Event, Thread
from typing import Concatenate, ParamSpec

from django.core.exceptions import ObjectDoesNotExist
from django.db import connections
from django.http import Http404
from django.utils import translation
from django_tasks import task
from django_tasks.base import Task

from cardbase.core.faults import fault_of, outlasting_faults, report_fault
from cardbase.jobs.ending import fail, finish, keep_result
from cardbase.jobs.state import EDITORS, SECONDS_BETWEEN_BEATS, Job, JobCancelled, begin_job
from rules import InputError, Problem

Arguments = ParamSpec("Arguments")

_MOST_ERRORS = 100

_logger = logging.getLogger(__name__)


def job_task(
    work: Callable[Concatenate[Job, Arguments], None],
) -> Task[Concatenate[str, Arguments], None]:
    """Decorates work that takes its job and then JSON values, and that may raise InputError.

    The task has the function's name, and takes the job's id in place of the job.
    """

    @wraps(work)
    def run(job_id: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        if job := begin_job(job_id):
            with translation.override(job.language), _beating(job), _ending(job):
                job.stop_if_cancelled()
                job.scratch.mkdir(parents=True, exist_ok=True)
                with job.journal.recording():
                    work(job, *args, **kwargs)

    return task(queue_name=EDITORS)(run)


@contextmanager
def _ending(job: Job) -> Iterator[None]:
    try:
        yield
        if job.file:
            keep_result(job)
        finish(job)
    except JobCancelled:
        fail(job, Problem("job_cancelled"))
    except Exception as error:
        fail(job, *_causes(error, job))


def _causes(error: Exception, job: Job) -> list[Problem]:
    if isinstance(error, InputError):
        return list(error.problems[:_MOST_ERRORS])
    if isinstance(error, ObjectDoesNotExist | Http404):
        return [Problem("job_subject_gone")]
    # A writer that fails often fails again as it closes, and the later error hides the first.
    earlier: BaseException | None = error
    while earlier:
        if isinstance(earlier, JobCancelled):
            return [Problem("job_cancelled")]
        if isinstance(earlier, MemoryError):
            return [Problem("job_out_of_memory")]
        if fault := fault_of(earlier):
            return [report_fault(fault, repr(job.title))]
        earlier = earlier.__context__
    _logger.error("The job %r failed", job.title, exc_info=error)
    return [Problem("job_failed")]


@contextmanager
def _beating(job: Job) -> Iterator[None]:
    """Beat from a thread, since work may go a long way between two reports of its progress."""
    ended = Event()

    def beat() -> None:
        while not ended.wait(SECONDS_BETWEEN_BEATS):
            with outlasting_faults():
                job.beat()
        connections.close_all()

    Thread(target=beat, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        ended.set()
