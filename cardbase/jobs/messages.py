"""Sentences for why a job was refused, or did not finish."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "too_many_jobs": _("The site is busy with other imports and prints. Try again in a minute."),
    "too_many_own_jobs": _(
        "You may have at most %(limit)s such prints or imports under way. Wait for one to finish, "
        "or cancel one."
    ),
    "too_many_jobs_from_address": _(
        "Your network may have at most %(limit)s such prints under way. Try again in a minute, "
        "or sign in."
    ),
    "job_cancelled": _("This was cancelled, and nothing was kept."),
    "job_interrupted": _("The server stopped meanwhile. Start it again."),
    "job_not_taken": _(
        "No worker took this up. Try again, and if it lasts, tell the site’s owner to start "
        "“cardbase worker”."
    ),
    "no_worker_needed": _(
        "This site runs its own jobs, and needs no worker. To use one, set DATABASE_URL to "
        "PostgreSQL and CARDBASE_WORKER to 1, here and wherever the site is served."
    ),
    "job_killed": _(
        "The process that was doing this was killed, perhaps for lack of memory. Try again, or "
        "try a smaller part."
    ),
    "job_out_of_memory": _("The server ran out of memory. Try a smaller part."),
    "job_subject_gone": _("The game or the account was deleted meanwhile."),
    "job_failed": _("Something went wrong on the server. Its log says what."),
}
