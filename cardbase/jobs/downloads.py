"""Handing over what a print job makes."""

from django.http import FileResponse, HttpResponseBase
from django.shortcuts import redirect

from cardbase.jobs.running import Job


def file_or_progress(job: Job) -> HttpResponseBase:
    """The job's page also explains why one that failed has no file."""
    if job.state == "done" and job.file:
        return FileResponse((job.folder / job.file).open("rb"), as_attachment=True)
    return redirect("catalogue:job", job.id)
