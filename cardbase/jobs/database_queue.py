"""What `cardbase worker` does: it feeds the lanes of `backend` from django-tasks-db's queue.

The library's own worker runs one task at a time in its own process. These lanes also let visitors
take turns, and end a print that is cancelled or runs out of memory without ending the worker.
"""

import os
import socket
import time
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import Error as DatabaseFault
from django.db import connections
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from cardbase.core.faults import fault_of, report_fault
from cardbase.jobs.backend import QueuedJob, call_of, job_queue
from cardbase.jobs.ending import KEPT_SECONDS
from cardbase.jobs.state import begin_job, jobs_lock, read_job

_SECONDS_BETWEEN_LOOKS, _SECONDS_AFTER_A_FAULT = 0.1, 3
_NAME = f"{socket.gethostname()[:50]} {os.getpid()}"


@dataclass(eq=False)
class _SharedJob(QueuedJob):
    """Every worker queues it, and the first that has room claims it."""

    row: "DBTaskResult[Any, Any]"
    waits_elsewhere = True

    def begin(self) -> bool:
        with jobs_lock():
            if not DBTaskResult.objects.ready().filter(pk=self.row.pk).exists():
                return False
            # In this order, a worker that dies between the two leaves a job that falls silent.
            job = begin_job(self.job.id, locked=True)
            self.row.claim(_NAME)
        if not job:
            self.end()
        return job is not None

    def end(self) -> None:
        self.row.set_successful(None)  # How the job itself went is in its own state.


def take_jobs_for_ever() -> None:
    while True:
        try:
            _queue_new_tasks()
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        except DatabaseFault as error:
            if not (fault := fault_of(error)):
                raise
            report_fault(fault, "Looking for jobs")
            connections.close_all()
            time.sleep(_SECONDS_AFTER_A_FAULT)


def remove_old_tasks() -> None:
    """Also those that a killed worker left as running."""
    long_ago = timezone.now() - timedelta(seconds=KEPT_SECONDS)
    DBTaskResult.objects.filter(enqueued_at__lt=long_ago).delete()


def _queue_new_tasks() -> None:
    ready = DBTaskResult.objects.ready()
    for pk, job_id in ready.values_list("pk", "args_kwargs__args__0"):
        if job_queue.holds(job_id) or not (row := ready.filter(pk=pk).first()):
            continue
        if (job := read_job(job_id)) and not job.finished:
            call = call_of(row.task_path, **row.args_kwargs)
            job_queue.add(row.queue_name, _SharedJob(job, call, row))
        else:
            ready.filter(pk=pk).delete()
