"""What a worker process of `backend` runs."""

import json
import os
import tempfile

import django
from django.db import connections
from django.utils.module_loading import import_string

from cardbase.jobs.state import Job


def run_task(call: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardbase.settings")
    django.setup()
    name, args, kwargs = json.loads(call)
    # Temporary files then go with the job, even if this process is killed.
    tempfile.tempdir = str(Job(args[0], "", "").scratch)
    try:
        import_string(name).call(*args, **kwargs)
    finally:
        connections.close_all()
