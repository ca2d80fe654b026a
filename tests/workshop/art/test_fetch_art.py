"""Every address here is that of the test's own server, on loopback."""

import threading
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.core.files import storage
from cardbase.workshop.art import downloading, fetching
from tests.workshop.conftest import png


class Pictures(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        status, headers, body = self.server.answers.get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            for part in [body] if isinstance(body, bytes) else body:
                self.wfile.write(part)

    def log_message(self, *_):
        pass


@pytest.fixture
def host(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "media"
    with ThreadingHTTPServer(("127.0.0.1", 0), Pictures) as server:
        server.url, server.asked = f"http://127.0.0.1:{server.server_port}", []
        server.answers = {f"/{color}": (200, {}, png(color)) for color in ("red", "blue", "green")}
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def fetch(command):
    return lambda: command("fetch_art", "harbour", "--pause", "0", "--allow-private-hosts")


def harbour():
    return Game.objects.get(slug="harbour")


def art():
    snapshot = snapshot_of(harbour())
    firsts = ((card.name, card.printings[0]) for card in snapshot.pool.cards)
    return {name: snapshot.read_file(each.art or each.image) for name, each in firsts}


def test_each_address_is_fetched_once_and_stays_in_its_cell(host, sheet, fetch, command, tmp_path):
    host.answers["/a%C3%B1o%201?x=1"] = (302, {"Location": "blue"}, b"")
    rows = f"name,art,image\nA,{host.url}/red,\nB,{host.url}/red,\nC,,{host.url}/año 1?x=1\n"
    sheet(rows)
    assert host.asked == []
    assert "2 fetched, 0 already here, 0 failed" in fetch().out
    wanted, revision = {"A": png("red"), "B": png("red"), "C": png("blue")}, harbour().revision
    sheet(rows)
    assert "0 fetched, 2 already here" in fetch().out
    assert (art(), harbour().revision, len(host.asked)) == (wanted, revision, 3)
    command("export_game", "harbour", tmp_path / "game.zip")
    harbour().delete()
    assert command("load_game", tmp_path / "game.zip").err == ""
    assert art() == wanted
    assert command("export_cards", "harbour").out.count(f"{host.url}/red") == 2


def test_a_changed_address_or_a_lost_file_is_fetched_anew(host, sheet, fetch, admin_client):
    sheet(f"name,art\nA,{host.url}/red\n")
    fetch()
    sheet(f"name,art\nA,{host.url}/blue\n")
    assert "fetch_art harbour" in admin_client.get("/games/harbour/manage/art/").text
    fetch()
    storage.path_of(harbour().files.get().stored_name).unlink()
    fetch()
    assert (art(), host.asked) == ({"A": png("blue")}, ["/red", "/blue", "/blue"])


def test_an_interrupted_run_keeps_what_came(host, sheet, fetch, command, monkeypatch):
    def interrupt(seconds):
        assert seconds == 7
        raise KeyboardInterrupt

    sheet(f"name,art\nA,{host.url}/red\nB,{host.url}/blue\n")
    monkeypatch.setattr(fetching.time, "sleep", interrupt)
    with pytest.raises(KeyboardInterrupt):
        command("fetch_art", "harbour", "--pause", "7", "--allow-private-hosts")
    assert "1 fetched, 1 already here" in fetch().out
    assert host.asked == ["/red", "/blue"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((403, {}, b""), "status 403"),
        ((200, {"Content-Type": "text/html"}, b"<html>"), "a web page"),
        ((200, {}, b"GIF89a"), "is damaged"),
        ((200, {}, bytes(2_001)), "2000 bytes"),
        ((200, {"Content-Length": "9999"}, b""), "2000 bytes"),
        ((200, {"Content-Length": "999"}, png()), "cut short"),
        ((200, {}, png(size=(40, 40))), "million pixels"),
        ((302, {"Location": "/bad"}, b""), "more than 5 times"),
        ((302, {"Location": "data:,x"}, b""), "neither http nor https"),
        ((302, {"Location": "http://["}, b""), "not a valid address"),
    ],
)
def test_a_failure_is_named_and_the_rest_is_fetched(host, sheet, fetch, settings, answer, cause):
    settings.LIMITS = replace(settings.LIMITS, image_bytes=2_000, image_pixels=1_000)
    host.answers["/bad"] = answer
    sheet(f"name,art\nA,{host.url}/bad\nB,{host.url}/red\n")
    result = fetch()
    assert (result.status, art()) == (1, {"A": None, "B": png()})
    assert result.err.startswith(f"A, {host.url}/bad: ")
    assert cause in result.err


def test_a_host_that_asks_for_fewer_requests_gets_no_more(host, sheet, fetch):
    host.answers["/red"] = (429, {}, b"")
    sheet(f"name,art\nA,{host.url}/red\nB,{host.url}/blue\n")
    assert fetch().err.count("longer --pause") == 2
    assert host.asked == ["/red"]


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]"])
def test_this_computer_is_refused_without_the_flag(host, sheet, command, name):
    sheet(f"name,art\nA,http://{name}:{host.server_port}/red\n")
    result = command("fetch_art", "harbour")
    assert (result.status, host.asked) == (1, [])
    assert "--allow-private-hosts" in result.err


def test_the_host_of_a_redirect_is_checked_too(host, sheet, command, monkeypatch):
    monkeypatch.setattr(downloading, "_is_public", lambda address: not host.asked)
    host.answers["/away"] = (302, {"Location": "/red"}, b"")
    sheet(f"name,art\nA,{host.url}/away\n")
    assert "--allow-private-hosts" in command("fetch_art", "harbour").err
    assert host.asked == ["/away"]


@pytest.mark.slow
def test_a_server_that_never_ends_is_cut_off(host, sheet, fetch, settings):
    settings.LIMITS = replace(settings.LIMITS, fetch_seconds=1)
    drops = (b"." for _ in range(100) if not threading.Event().wait(0.1))
    host.answers["/slow"] = (200, {}, drops)
    sheet(f"name,art\nA,{host.url}/slow\n")
    assert "did not arrive within 1 seconds" in fetch().err
