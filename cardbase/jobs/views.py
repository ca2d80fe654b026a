"""The progress and the result of long work."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from cardbase.catalogue.access import Reader, visible_games
from cardbase.catalogue.models import Game
from cardbase.jobs.running import cancel_job, find_job, wait_for
from cardbase.jobs.state import Job, file_fetched

_SECONDS_TO_STOP = 0.5


def get_job(user: Reader, job_id: str) -> tuple[Job, Game | None]:
    job = find_job(job_id)
    if job is None or job.user_id not in (None, user.pk):
        raise Http404
    return job, get_object_or_404(visible_games(user), pk=job.game_id) if job.game_id else None


@require_safe
@never_cache
def job_page(request: HttpRequest, job_id: str) -> HttpResponse:
    job, game = get_job(request.user, job_id)
    polling = "HX-Request" in request.headers
    if job.state == "done" and job.next and not polling:
        return redirect(job.next)
    template = "jobs/page.html#state" if polling else "jobs/page.html"
    return render(request, template, {"job": job, "game": game})


@require_safe
@never_cache
def job_file(request: HttpRequest, job_id: str) -> FileResponse:
    job, _ = get_job(request.user, job_id)
    if job.state != "done" or not job.file:
        raise Http404
    return send_file(request, job)


@require_POST
def cancel(request: HttpRequest, job_id: str) -> HttpResponse:
    job, _ = get_job(request.user, job_id)
    return redirect("jobs:page", cancel_and_wait(job).id)


def cancel_and_wait(job: Job) -> Job:
    return wait_for(cancel_job(job), _SECONDS_TO_STOP)


def file_or_progress(request: HttpRequest, job: Job) -> HttpResponseBase:
    """Send the job's file, or go to its page, which also explains why a job failed."""
    is_ready = job.state == "done" and job.file
    return send_file(request, job) if is_ready else redirect("jobs:page", job.id)


def send_file(request: HttpRequest, job: Job) -> FileResponse:
    response = FileResponse(job.files.open(job.file), as_attachment=True, filename=job.file)
    if request.method != "HEAD":
        file_fetched.send(Job, job=job)
    return response
