import signal
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from cardbase.hosting.clearing import clearing_hourly
from cardbase.hosting.startup import check_bucket, prepare_site
from cardbase.jobs.backend import job_queue
from cardbase.management.base import SiteCommand
from rules import InputError, Problem


class Command(SiteCommand):
    help = "Run the imports and prints of a site that is on several machines."

    def prepare(self) -> None:
        if not settings.SEPARATE_WORKER:
            raise InputError(Problem("no_worker_needed"))
        check_bucket()
        prepare_site()

    def run(self, **options: Any) -> None:
        from cardbase.jobs.database_queue import take_jobs_for_ever

        self.stdout.write(_("The worker is waiting for jobs. Press Ctrl+C to stop it."))
        self.stdout.flush()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), job_queue.stopping_afterwards(), clearing_hourly():
            take_jobs_for_ever()
