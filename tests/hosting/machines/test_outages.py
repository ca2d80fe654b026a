"""Processes are killed under load, and the bucket goes away. Nothing acknowledged is lost."""

import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import pytest
import requests

from tests.hosting.machines.cluster import eventually
from tests.hosting.machines.using import (
    COLOUR,
    MANAGE,
    after_job,
    art_address,
    colours_printed,
    ended,
    load_private_game,
    picture,
    start_print,
    upload_art,
)

pytestmark = pytest.mark.slow

MOST_EDITS = 600
LONG_PRINT = {"game": "myl", "query": "", "form": "images", "dpi": 600}


def test_each_process_is_killed_in_turn_under_load(cluster):
    stop, progress = Event(), Counter()

    def build(number):
        player, added = cluster.visitor(), Counter()
        deck, cards = player.start_deck(), player.card_ids()
        for edit in range(MOST_EDITS):
            card, key = cards[edit % len(cards)], secrets.token_hex(8)

            def send(card=card, key=key):
                with suppress(requests.RequestException):  # As the page does, with the same key.
                    return player.add(deck, card, key).ok

            eventually(send)
            added[card] += 1
            progress[number] += 1
            if stop.wait(0.15):
                break
        return player, deck, added

    def await_edits():
        before = progress.copy()
        eventually(lambda: all(progress[number] > before[number] + 2 for number in range(3)))

    load_private_game(owner := cluster.visitor(owner=True))
    with ThreadPoolExecutor(3) as pool:
        builders = [pool.submit(build, number) for number in range(3)]
        try:
            for name in "ab":
                await_edits()
                job = start_print(owner, decklist=["9 Tug"])
                cluster.kill(name)
                assert owner.get(ended(owner, job)["file"]).content.startswith(b"%PDF")
                await_edits()
                cluster.start(name)

            doomed = start_print(owner, **LONG_PRINT)
            eventually(lambda: owner.get(doomed["url"]).json()["done"])
            cluster.kill("worker")
            waiting = start_print(owner, decklist=["1 Tug"])
            assert waiting["state"] == "waiting"
            cluster.start("worker")
            assert ended(owner, waiting)["state"] == "done"
            assert ended(owner, doomed)["errors"] == [
                "The server stopped meanwhile. Start it again."
            ]
        finally:
            stop.set()
    for player, deck, added in (each.result() for each in builders):
        assert player.counts(deck) == added
    assert COLOUR in colours_printed(owner, "1 Tug")


def test_two_workers_run_each_job_once_and_heed_a_cancel(cluster):
    cluster.start("worker-2")
    players = [cluster.visitor() for _player in range(5)]
    for player in players:
        player.start_deck()
    with ThreadPoolExecutor(5) as pool:
        jobs = list(pool.map(lambda p: start_print(p, "nameless", deck=["old-growth"]), players))
    assert [ended(*each)["state"] for each in zip(players, jobs, strict=True)] == ["done"] * 5
    script = "print([len(each.worker_ids) for each in DBTaskResult.objects.all()])"
    assert cluster.machine().succeed("shell", "-c", script).stdout.endswith("[1, 1, 1, 1, 1]\n")
    job = start_print(players[0], **LONG_PRINT)
    eventually(lambda: players[0].get(job["url"]).json()["done"])
    players[0].post(f"{job['url']}cancel/")
    assert ended(players[0], job)["cancelled"]


def test_the_bucket_stops_and_comes_back(cluster, buckets):
    load_private_game(owner := cluster.visitor(owner=True))
    earlier, green = ended(owner, start_print(owner, decklist=["1 Tug"])), picture((10, 250, 20))
    deck, said = owner.start_deck("harbour"), "cannot reach its files"
    buckets.stop()
    try:
        assert owner.add(deck, owner.card_ids("harbour")[0]).ok
        assert owner.get("/games/harbour/cards/").ok
        for answer in (
            upload_art(owner, "Ada", green),
            owner.post(f"{MANAGE}import/", files={"files": ("a.csv", b"name\nFerry\n")}),
            owner.get(earlier["file"]),
            owner.get(f"{MANAGE}export/game.zip"),
        ):
            assert (answer.status_code, said in answer.text) == (503, True), answer.url
        assert said in ended(owner, start_print(owner, decklist=["2 Tug"]))["errors"][0]
        backup = cluster.machine().run("backup", cluster.folder / "backup.zip")
        assert "The bucket cannot be used" in backup.stderr
        assert not (cluster.folder / "backup.zip").exists()
    finally:
        buckets.start()
    assert eventually(lambda: owner.get(earlier["file"])).content.startswith(b"%PDF")
    after_job(owner, upload_art(owner, "Ada", green))
    assert [owner.get(art_address(each)).content for each in (picture(), green)] == [
        picture(),
        green,
    ]
    assert "mend CARDBASE_S3_BUCKET" in cluster.logs()
