"""Clears what nobody will use again, while `serve` or `worker` runs."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connections
from django.utils import timezone
from django.utils.module_loading import import_string

from cardbase.catalogue.models import GameFile
from cardbase.core.faults import fault_of, report_fault
from cardbase.core.files import storage
from cardbase.core.files.atomic import remove_abandoned_drafts
from cardbase.core.rates import remove_ended_counts
from cardbase.core.stores.base import RECORDS
from cardbase.core.stores.folders import StoredFolder
from cardbase.jobs.ending import remove_old_jobs
from cardbase.jobs.running import unfinished_jobs
from cardbase.workshop.uploads.keeping import remove_expired_uploads

# The first round waits until the jobs of a server that crashed have fallen silent.
_SECONDS_BEFORE_FIRST, _SECONDS_BETWEEN = 40, 60 * 60
# Time for an owner to notice that the site was started with the wrong database.
_UNUSED_SECONDS = 7 * 24 * 60 * 60
_UNUSED = "unused-files.json"
_BATCH = 500  # Rows that are deleted under one write lock.

_logger = logging.getLogger(__name__)


@contextmanager
def clearing_hourly() -> Iterator[None]:
    stopped = Event()

    def watch() -> None:
        pause = _SECONDS_BEFORE_FIRST
        while not stopped.wait(pause):
            clear_leftovers()
            connections.close_all()
            pause = _SECONDS_BETWEEN

    Thread(target=watch, name="clearing", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def clear_leftovers() -> None:
    """Files go first, and one step's fault stops no other, as a full disk needs this most."""
    for step in (
        unfinished_jobs,  # Looking for them ends those that have died.
        remove_old_jobs,
        remove_expired_uploads,
        _remove_partial_files,
        _remove_unused_files,
        _remove_expired_sessions,
        remove_ended_counts,
        *map(import_string, settings.APP_CLEARERS),
    ):
        try:
            step()
        except Exception as error:
            if fault := fault_of(error):
                report_fault(fault, "Clearing leftovers")
            else:
                _logger.exception("Clearing leftovers failed")


def _remove_partial_files() -> None:
    for folder in (Path(settings.DATA_DIR) / "backups", *Path(settings.MEDIA_ROOT).glob("??")):
        remove_abandoned_drafts(folder)


def _remove_unused_files() -> None:
    """Remove the pictures and fonts that every round has found unused, for a week."""
    records, now = StoredFolder(RECORDS), time.time()
    earlier = records.read_json(_UNUSED) or {}
    used = set(GameFile.objects.values_list("stored_name", flat=True))
    unused_since = {}
    for name in storage.stored_before(now - _SECONDS_BETWEEN):
        if name in used:
            continue
        if now - earlier.get(name, now) > _UNUSED_SECONDS:
            storage.remove(name)
        else:
            unused_since[name] = earlier.get(name, now)
    records.write_json(_UNUSED, unused_since)


def _remove_expired_sessions() -> None:
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while keys := list(expired.values_list("pk", flat=True)[:_BATCH]):
        expired.filter(pk__in=keys).delete()
