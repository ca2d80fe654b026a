"""Jobs in real worker processes: taking turns, cancelled, killed and left behind."""

import os
import signal
import sys

import pytest
import requests

from cardbase.jobs.backend import WorkerBackend, job_queue
from cardbase.jobs.running import cancel_job, find_job, wait_for
from cardbase.jobs.state import EDITORS, LONG_PRINTS, jobs_folder
from tests.hosting.test_face_workers import has_ended, wait_until, workers_of
from tests.jobs import work

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]


@pytest.fixture
def workers(backend, monkeypatch, tmp_path):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "cardbase.settings")
    monkeypatch.setenv("CARDBASE_DATA_DIR", str(tmp_path / "data"))
    backend(WorkerBackend)
    with job_queue.stopping_afterwards():
        yield


def process_of(job):
    wait_until(lambda: find_job(job.id).done)
    return int((job.folder / "cards.txt").read_text())


def cause_of(job):
    [cause] = wait_for(job, 60).errors
    assert [path.name for path in job.folder.iterdir()] == ["state.json"]
    return cause


def test_visitors_take_turns_and_editors_do_not_wait(workers, visitor, tmp_path):
    greedy, go = visitor(), str(tmp_path / "go")
    first, second = (greedy(work.until, go, lane=LONG_PRINTS) for _ in range(2))
    other = visitor()(work.until, go, lane=LONG_PRINTS)
    assert wait_for(greedy(work.write, 1, lane=EDITORS), 60).state == "done"
    process = process_of(first)
    assert os.getpriority(os.PRIO_PROCESS, process) == min(os.nice(0) + 15, 19)
    os.utime(jobs_folder().with_name("heartbeats") / second.id, (0, 0))
    wait_until(lambda: second.silent_seconds < 10)
    cancel_job(first)
    assert "cancelled" in cause_of(first)
    assert process_of(other) == process
    assert find_job(second.id).state == "waiting"
    (tmp_path / "go").touch()
    assert wait_for(second, 60).state == "done"


def test_a_killed_a_deaf_and_an_interrupted_job_each_say_why(workers, visitor, tmp_path):
    start, never = visitor(), str(tmp_path / "never")
    killed, deaf, stopped, waiting = (start(work.until, never, False) for _ in range(4))
    os.kill(process_of(killed), signal.SIGKILL)
    assert "was killed" in cause_of(killed)
    process_of(deaf)
    cancel_job(deaf)
    assert "cancelled" in cause_of(deaf)
    with job_queue.stopping_afterwards():
        process = process_of(stopped)
    assert has_ended(process)
    assert cause_of(stopped) == cause_of(waiting) == "The server stopped meanwhile. Start it again."


def test_a_file_is_downloaded_once_its_page_sees_the_job_finish(own_site, open_page):
    order = {"query": "t:legend", "form": "images", "dpi": 72}
    with own_site.serving() as site:
        page, address = open_page(site), f"{site.url}/api/v1/games/nameless/print/"
        requests.post(address, json=order, timeout=60)
        [worker] = workers_of(site)
        os.kill(worker, signal.SIGSTOP)
        try:
            job = requests.post(address, json=order, timeout=60).json()
            page.goto(f"{site.url}/jobs/{job['id']}/")
        finally:
            os.kill(worker, signal.SIGCONT)
        download = page.wait_for_event("download", timeout=120_000)
        assert download.path().read_bytes().startswith(b"PK")
        assert page.get_by_role("link", name="Download").is_visible()
        assert not page.get_by_role("button", name="Cancel").count()


def test_a_print_is_cancelled_on_its_page_and_no_worker_outlives_the_site(own_site, open_page):
    order = {"box": True, "form": "images", "dpi": 1200}
    with own_site.serving() as site:
        address = f"{site.url}/api/v1/games/nameless/print/"
        first, second = (requests.post(address, json=order, timeout=60).json() for _ in range(2))
        page = open_page(site)
        page.goto(f"{site.url}/jobs/{first['id']}/")
        page.get_by_role("button", name="Cancel").click()
        page.get_by_text("This was cancelled").wait_for()
        assert not page.get_by_role("button", name="Cancel").count()
        wait_until(lambda: requests.get(second["url"], timeout=60).json()["done"])
        [worker] = workers_of(site)
        site.process.kill()
        wait_until(lambda: has_ended(worker))
