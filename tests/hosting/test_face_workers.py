"""A real server's drawing processes: stopped, killed and left idle."""

import os
import re
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]


def workers_of(site):
    threads = Path(f"/proc/{site.process.pid}/task").glob("*/children")
    return [int(pid) for children in threads for pid in children.read_text().split()]


def has_ended(pid):
    try:
        return ") Z " in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return True


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def faces_of(site):
    page = requests.get(f"{site.url}/games/nameless/cards/", timeout=60).text
    return [site.url + path for path in re.findall(r' src="([^"]+\.webp)"', page)]


def arrives(url):
    return requests.get(url, timeout=120).content[8:12] == b"WEBP"


def test_pages_and_drawn_faces_do_not_wait_for_faces_that_are_being_drawn(own_site):
    own_site.env["CARDBASE_MAX_FACE_WORKERS"] = "1"
    with own_site.serving() as site, ThreadPoolExecutor(20) as players:
        drawn, *others = faces_of(site)[:21]
        assert workers_of(site) == []
        assert arrives(drawn)
        [worker] = workers_of(site)
        os.kill(worker, signal.SIGSTOP)
        try:
            waiting = [players.submit(arrives, url) for url in others]
            time.sleep(1)
            assert faces_of(site)
            assert arrives(drawn)
            assert not any(each.done() for each in waiting)
        finally:
            os.kill(worker, signal.SIGKILL)
        assert all(each.result() for each in waiting)
    assert site.log.read_text() == ""


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_no_worker_outlives_the_server(own_site, ending):
    with own_site.serving() as site, ThreadPoolExecutor(4) as players:
        assert all(players.map(arrives, faces_of(site)[:4]))
        workers = workers_of(site)
        assert len(workers) >= min(2, len(os.sched_getaffinity(0)))
        getattr(site.process, ending)()
        site.process.wait(60)
        wait_until(lambda: all(map(has_ended, workers)))
    assert site.log.read_text() == ""


def test_an_idle_site_draws_the_cards_that_a_command_imports(own_site, tmp_path):
    own_site.env["CARDBASE_MAX_FACES_DRAWN_AHEAD"] = "1"
    (sheet := tmp_path / "cards.csv").write_text("name,type\nAaa First,Creature\n")
    cache = own_site.folder / "cache" / "faces"
    with own_site.serving() as site:
        wait_until(lambda: len(list(cache.rglob("*.webp"))) == 4)
        site.succeed("import_cards", "nameless", sheet)
        wait_until(lambda: len(list(cache.rglob("*.webp"))) == 5)
        assert list(cache.rglob(f"{faces_of(site)[0].split('/')[-2]}-360.webp"))
