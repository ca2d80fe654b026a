"""A real server, in which no kind of request holds up the others."""

import http.client
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from cardbase.hosting.lanes import lane_of
from tests.visitors import Visitor


@pytest.mark.parametrize(
    ("method", "path", "lane"),
    [
        ("GET", "/games/nameless/cards/", "pages"),
        ("GET", "/nowhere", "pages"),
        ("POST", "/decks/abc/changes/", "writes"),
        ("DELETE", "/api/v1/decks/abc/", "writes"),
        ("GET", "/decks/abc/repair/", "costly"),
        ("GET", "//decks/abc/repair/", "costly"),
        ("POST", "/api/v1/games/nameless/print/", "costly"),
        ("POST", "/games/nameless/manage/import/", "editors"),
        ("", "", "writes"),
    ],
)
def test_each_kind_of_request_has_its_lane(method, path, lane):
    assert lane_of(method, path) == lane


@pytest.mark.slow
def test_pages_are_answered_while_many_edits_wait_for_the_lock(own_site):
    with own_site.serving() as site, ThreadPoolExecutor(12) as players:
        keeper = Visitor(site.url)
        deck, cards = keeper.start_deck(), keeper.card_ids()[:12]
        with closing(sqlite3.connect(site.folder / "cardbase.sqlite3")) as importer:
            importer.execute("BEGIN IMMEDIATE")
            edits = [players.submit(keeper.add, deck, card) for card in cards]
            time.sleep(1)
            assert Visitor(site.url).get("/games/nameless/cards/").ok
            assert not any(edit.done() for edit in edits)
        assert all(edit.result().ok for edit in edits)
        assert keeper.counts(deck) == dict.fromkeys(cards, 1)


def answer_to_announced_body(site, path, size):
    """Sends the headers alone, and asks whether to go on."""
    with socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2])), 60) as link:
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {size}\r\n"
        link.sendall(f"{head}\r\n".encode())
        link.shutdown(socket.SHUT_WR)
        return link.makefile("rb").read().decode()


@pytest.mark.slow
def test_only_editors_addresses_take_a_large_body(site):
    for path in ("/", "/decks/organise/", "/api/v1/games/nameless/check/", "/games/a/b/manage/"):
        refusal = answer_to_announced_body(site, path, 40_000_000)
        assert " 413 " in refusal
        assert "32000000" in refusal
    for path in ("/new-game/", "/load-game/", "/games/nameless/manage/art/"):
        assert answer_to_announced_body(site, path, 40_000_000) == ""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
@pytest.mark.parametrize("limit", ["-Sn 256", "-n 256"])
def test_a_crowd_is_served_where_few_files_may_be_open(own_site, limit):
    own_site.entry = ["sh", "-c", f'ulimit {limit} && exec "$@"', "sh", *own_site.entry]
    with own_site.serving() as site, ExitStack() as stack:
        address = site.url.removeprefix("http://")
        crowd = [http.client.HTTPConnection(address, timeout=90) for _ in range(260)]
        for each in crowd:
            stack.callback(each.close)
            each.request("GET", "/healthz")
        for each in crowd:
            assert each.getresponse().status == 200
            each.close()
    assert "Too many open files" not in site.log.read_text()
