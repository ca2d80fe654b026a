from dataclasses import replace
from threading import Event

import pytest

from cardbase.catalogue.models import Game
from cardbase.jobs.running import Job, start_job, wait_for
from rules import InputError, Problem


def test_a_job_shows_progress_and_then_its_file(client, db, settings):
    halfway, go_on = Event(), Event()

    def work(job):
        job.reported_at = 0
        job.progress(1, 2)
        halfway.set()
        go_on.wait(10)
        job.file = "cards.txt"
        (job.folder / job.file).write_bytes(b"done")

    job = start_job(work, "Cards", "/", game_id=Game.objects.get(slug="myl").pk)
    halfway.wait(10)
    assert 'value="1" max="2"' in client.get(f"/jobs/{job.id}/").text
    settings.LIMITS = replace(settings.LIMITS, waiting_jobs=1)
    with pytest.raises(InputError):
        start_job(work, "One too many", "/")
    go_on.set()
    wait_for(job, 10)
    assert client.get(f"/jobs/{job.id}/file/").getvalue() == b"done"
    Game.objects.filter(slug="myl").update(private=True)
    assert client.get(f"/jobs/{job.id}/file/").status_code == 404


def test_a_refusal_is_shown(client, db):
    def work(job):
        raise InputError(Problem("nothing_to_print"))

    job = wait_for(start_job(work, "Cards", "/"), 10)
    assert "There are no cards to print." in client.get(f"/jobs/{job.id}/").text


def test_a_job_whose_process_died_says_so(client, db):
    job = Job("0" * 32, "Cards", "/", state="running")
    job.save()
    assert "The server stopped meanwhile" in client.get(f"/jobs/{job.id}/").text
