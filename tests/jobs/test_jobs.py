import os
import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.test import Client
from django_tasks import default_task_backend

from cardbase.accounts.models import User
from cardbase.catalogue.models import Card, Game
from cardbase.core.files import atomic, storage
from cardbase.jobs.running import find_job, unfinished_jobs
from cardbase.jobs.state import EDITORS, begin_job, jobs_folder
from rules import InputError
from tests.jobs import work

API = "/api/v1/games/nameless"
SEARCH = "/games/nameless/print/search/?q=t:legend"


def order(client, address="127.0.0.1", **options):
    return client.post(f"{API}/print/", options, "application/json", REMOTE_ADDR=address)


def run_queue():
    for result in default_task_backend.results:
        result.task.call(*result.args, **result.kwargs)


def files_of(job):
    return [path.name for path in job.folder.rglob("*")]


@pytest.fixture
def limit(settings):
    return lambda **limits: setattr(settings, "LIMITS", replace(settings.LIMITS, **limits))


@pytest.fixture
def card(bundled):
    return bundled("nameless").cards[0]


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("refusal", "There are no cards to print."),
        ("disk", "cannot write to its disk"),
        ("memory", "ran out of memory"),
        ("bug", "Its log says what"),
    ],
)
def test_a_failed_job_keeps_only_its_cause(client, db, visitor, how, cause):
    job = visitor()(work.break_off, how)
    assert cause in client.get(f"/jobs/{job.id}/").text
    assert files_of(job) == ["state.json"]
    assert not job.is_open


def test_a_task_takes_only_json(visitor):
    with pytest.raises(TypeError):
        visitor()(work.write, object())
    assert not list(jobs_folder().glob("*"))


def test_a_running_job_is_lost_once_its_heartbeat_stops(client, db, queued, visitor):
    job = begin_job(visitor()(work.write, 1).id)
    job.progress(1, 2)
    job.save()
    (job.folder / "half.pdf").touch()
    assert 'value="1" max="2"' in client.get(f"/jobs/{job.id}/").text
    os.utime(jobs_folder().with_name("heartbeats") / job.id, (0, 0))
    assert "The server stopped meanwhile" in client.get(f"/jobs/{job.id}/").text
    assert files_of(job) == ["state.json"]


@pytest.mark.parametrize("running", [False, True])
def test_a_print_is_cancelled_through_the_api(client, queued, card, running):
    started = order(client, cards=card.name)
    job = started.json()
    assert (started.status_code, job["state"], job["file"]) == (202, "waiting", None)
    if running:
        begin_job(job["id"])
    assert client.post(f"{job['url']}cancel/").json()["cancelled"] is not running
    run_queue()
    ended = client.get(job["url"]).json()
    assert (ended["state"], ended["cancelled"], ended["file"]) == ("failed", True, None)
    assert files_of(find_job(job["id"])) == ["state.json"]


def test_only_its_account_cancels_a_job_and_a_finished_one_stays(client, queued, card):
    client.force_login(User.objects.create(username="ada"))
    job = order(client, cards=card.name).json()
    assert Client().post(f"/jobs/{job['id']}/cancel/").status_code == 404
    run_queue()
    assert "Download" in client.post(f"/jobs/{job['id']}/cancel/", follow=True).text
    assert client.get(f"/jobs/{job['id']}/file/").getvalue().startswith(b"%PDF")
    Game.objects.filter(slug="nameless").update(private=True)
    assert client.get(f"/jobs/{job['id']}/file/").status_code == 404


def test_twenty_prints_from_one_visitor_leave_room_for_others(client, db, queued):
    answers = [order(client, box=True, form="images") for _ in range(20)]
    assert [each.status_code for each in answers] == [202] * 4 + [429] * 16
    assert "at most 4" in answers[-1].text
    assert order(client, "127.0.0.2", box=True, form="images").status_code == 202
    client.post(f"{answers[0].json()['url']}cancel/")
    assert order(client, box=True, form="images").status_code == 202


def test_dropping_cookies_gives_no_new_share_and_an_address_has_a_limit(db, queued, limit):
    limit(visitor_jobs=1, address_jobs=2)
    first, second = Client(), Client()
    assert order(first, query="t:legend").status_code == 202
    assert "You may have at most 1" in order(second, query="t:legend").text
    for each in (first, second):
        session = each.session
        session["visitor_key"] = session.session_key
        session.save()
    assert first.get(SEARCH).url.startswith("/jobs/")
    assert "Your network may have at most 2" in second.get(SEARCH).text


def test_a_full_lane_of_prints_leaves_editors_theirs(queued, limit, visitor):
    limit(waiting_jobs=1)
    visitor()(work.write, 1)
    with pytest.raises(InputError) as refusal:
        visitor()(work.write, 1)
    assert refusal.value.problems[0].code == "too_many_jobs"
    assert visitor()(work.write, 1, lane=EDITORS).state == "waiting"


def test_the_dialogs_old_checks_give_way_to_its_new_ones(client, queued, card):
    for count in range(1, 7):
        page = client.get("/games/nameless/print/", {"cards": f"{count} {card.name}"})
        assert "Checking each card" in page.text
    assert order(client, cards=card.name).status_code == 202
    assert len(unfinished_jobs()) == 4


def test_a_print_of_a_card_that_was_deleted_meanwhile_says_so(client, queued, card):
    job = order(client, cards=card.name).json()
    Card.objects.filter(pk=card.id).delete()
    run_queue()
    assert "deleted or merged" in client.get(job["url"]).json()["errors"][0]


def test_a_print_has_limits_on_pixels_and_on_disk(client, card, limit):
    limit(print_pixels=10_000_000, print_bytes=1_000)
    refused = order(client, cards=card.name, form="images", dpi=1200)
    assert refused.status_code == 400
    assert "13 million pixels, and one print may have 10 million" in refused.text
    job = order(client, cards=card.name, form="images", dpi=72).json()
    assert "grew past 1000 bytes" in job["errors"][0]
    assert files_of(find_job(job["id"])) == ["state.json"]


def test_whoever_holds_the_most_disk_loses_their_oldest_file(limit, visitor):
    limit(job_cache_bytes=350_000)
    modest, greedy = visitor("127.0.0.2"), visitor()
    jobs = [start(work.write, 100_000) for start in (modest, greedy, greedy, greedy)]
    assert [bool(find_job(job.id)) for job in jobs] == [True, False, True, True]


def test_a_failed_job_removes_the_pictures_that_only_it_stored(db, settings, tmp_path, visitor):
    settings.MEDIA_ROOT = tmp_path / "media"
    storage.store(b"earlier", ".txt")
    visitor()(work.store_and_fail, ["earlier", "own", "own"])
    assert {path.read_bytes() for path in tmp_path.glob("media/*/*")} == {b"earlier", b"shared"}


def test_a_job_goes_on_while_windows_keeps_its_state_open(monkeypatch, queued, visitor):
    job = begin_job(visitor()(work.write, 1).id)
    job.reported_at = 0
    with monkeypatch.context() as held:
        held.setattr(atomic, "_PAUSES", ())
        held.setattr(Path, "replace", Mock(side_effect=PermissionError(13, "Access is denied")))
        job.progress(1, 2)
    run_queue()
    assert find_job(job.id).state == "done"


@pytest.mark.slow
def test_back_from_a_result_passes_over_its_progress(db, site, page, queued, visitor, settings):
    settings.CACHE_DIR = site.folder / "cache"
    job = visitor()(work.lead_to, "/games/nameless/rules/?done=1&of=2")
    page.goto("/games/nameless/")
    page.goto(f"/jobs/{job.id}/")
    page.get_by_role("progressbar").click()  # Browsers keep only pages that someone has touched.
    run_queue()
    page.wait_for_url("**/rules/?done=1&of=2")
    page.go_back()
    assert page.url.endswith("/games/nameless/")


def test_a_job_that_no_worker_takes_says_so(queued, visitor, settings):
    settings.SEPARATE_WORKER = True
    job = visitor()(work.write, 1)
    for silent, state in ((60, "waiting"), (130, "failed")):
        os.utime(jobs_folder().with_name("heartbeats") / job.id, (time.time() - silent,) * 2)
        assert find_job(job.id).state == state
    assert "cardbase worker" in find_job(job.id).errors[0]
