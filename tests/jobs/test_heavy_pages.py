"""A real server reads a large sheet in another process, for a preview and for the wizard."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from time import monotonic, sleep

import pytest

from tests.benchmarks.comparison.editor import OWNER, PASSWORD, Editor, Form
from tests.hosting.test_face_workers import has_ended, wait_until, workers_of
from tests.visitors import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]


def sheet_of(rows):
    return "Name,Text\n" + "".join(f"Moss {n},{'It grows. ' * 10}\n" for n in range(rows))


def preview(editor, rows):
    return editor.post(f"{editor.manage}/import/", files={"files": ("cards.csv", sheet_of(rows))})


def wizard(editor, rows):
    return editor.post("/new-game/", files={"file": ("cards.csv", sheet_of(rows))})


@pytest.fixture
def variables():
    return {}


@pytest.fixture
def site(own_site, variables):
    own_site.env |= variables
    own_site.env |= {"DJANGO_SUPERUSER_PASSWORD": PASSWORD, "CARDBASE_MAX_FACES_DRAWN_AHEAD": "0"}
    own_site.succeed("createsuperuser", "--noinput", "--username", OWNER, "--email", "")
    with own_site.serving():
        yield own_site


def test_a_large_preview_is_the_readers_own_page_and_can_be_applied(site):
    editor = Editor(site.url, "nameless")
    assert "Moss 1" in preview(editor, 3).text
    assert workers_of(site) == []
    page = preview(editor, 2_500)
    [worker] = workers_of(site)
    assert "2500" in page.text
    assert "no-store" in page.headers["Cache-Control"]
    assert "Content-Security-Policy" in page.headers
    assert '<html lang="es">' in editor.get(page.url, headers={"Accept-Language": "es"}).text
    assert "/sign-in/" in Visitor(site.url).get(page.url).url

    outdated = {"fingerprint": "old"}
    assert "Your choices changed" in editor.post(f"{page.url}apply/", data=outdated).text
    assert "Your choices changed" not in editor.get(page.url).text
    assert editor.import_sheet(sheet_of(2_500), until=monotonic() + 120)
    assert "2,500 cards" in editor.get("/games/nameless/cards/", params={"q": "text:grows."}).text
    site.process.kill()
    wait_until(lambda: has_ended(worker))


@pytest.mark.parametrize(("start", "shown"), [(preview, "2500"), (wizard, "Moss 1")])
def test_pages_do_not_wait_for_it_and_its_death_is_explained(site, start, shown):
    editor = Editor(site.url, "nameless")
    address = start(editor, 2_500).url
    [worker] = workers_of(site)
    os.kill(worker, signal.SIGSTOP)
    with ThreadPoolExecutor(1) as tab:
        try:
            waiting = tab.submit(editor.get, address)
            sleep(3)
            assert Visitor(site.url).get("/games/nameless/cards/").ok
            assert not waiting.done()
        finally:
            os.kill(worker, signal.SIGKILL)
    assert "was killed" in waiting.result().text
    assert "no longer here" not in waiting.result().text
    assert shown in editor.get(address).text


@pytest.mark.parametrize("variables", [{"CARDBASE_MAX_REQUESTS_PER_MINUTE": "16"}])
def test_a_large_preview_counts_as_one_request(site):
    editor = Editor(site.url, "nameless")
    address = preview(editor, 2_500).url
    assert [editor.get(address).status_code for _ in range(7)] == [200] * 7


def test_the_wizard_takes_a_large_sheet_through_every_step(site):
    editor, spanish = Editor(site.url, "nameless"), {"Accept-Language": "es"}
    tabs = [("file", (f"{name}.csv", sheet_of(1_500).replace("Moss", name))) for name in "AB"]
    page = editor.post("/new-game/", files=tabs)
    assert len(workers_of(site)) == 1
    form = Form(page.text, 'name="slug"').values | {"name": "Años", "slug": "nameless"}
    assert "data:image/webp" in editor.post(f"{page.url}live/", data=form).text
    assert 'value="Años"' in editor.get(page.url).text
    assert editor.post(page.url, data=form).url == f"{page.url}?checked"
    refused = editor.post(page.url, data=form | {"tabs": []}, headers=spanish)
    assert "Marca al menos" in refused.text
    assert "read anew" in editor.post(page.url, data=form | {"tabs": "B.csv"}).text

    form = Form(editor.get(page.url).text, 'name="slug"').values | {"slug": "made"}
    rules = Form(editor.post(page.url, data=form).text, 'name="picked"').values | {"create": ""}
    with ThreadPoolExecutor(2) as clicks:
        list(clicks.map(lambda _: editor.post(page.url, data=rules), range(2)))
    wait_until(lambda: editor.get("/games/made/").ok)
    assert "1,500 cards" in editor.get("/games/made/cards/", params={"q": "text:grows."}).text


def test_the_wizard_says_why_a_large_sheet_cannot_be_read(site):
    broken = {"file": ("cards.json", "[" + '{"a": 1},' * 30_000 + "}")}
    page = Editor(site.url, "nameless").post("/new-game/", files=broken)
    assert (page.url, len(workers_of(site))) == (f"{site.url}/new-game/", 1)
    assert "cards.json, line 1" in page.text
