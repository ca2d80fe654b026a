"""Clients that search, edit and print as fast as two processes on loopback will answer."""

import copy
import os
import random
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import requests

from tests.benchmarks.timing import Figure, percentile
from tests.databases import postgres_databases
from tests.sites import Site
from tests.visitors import Visitor

CLIENTS, SECONDS = 32, 30
SHARES = {"search": 55, "edit": 43, "print": 2}
QUERIES = ["", "a", "cost<=3", "t:Creature order:-cost", "text:draw", "is:multicolor"]


class Client:
    """Each request goes to either process. Two clients share each deck, as two tabs would."""

    def __init__(self, urls, seed, partner=None):
        self.urls, self.visitor, self.chance = urls, Visitor(urls[0]), random.Random(seed)
        if partner:
            self.visitor.cookies.update(partner.visitor.cookies)
        self.deck = partner.deck if partner else self.visitor.start_deck()
        self.acknowledged = partner.acknowledged if partner else []
        self.cards = self.visitor.card_ids()[:25]
        self.times, self.errors = defaultdict(list), 0

    def work(self, until):
        while time.monotonic() < until:
            (kind,) = self.chance.choices(list(SHARES), list(SHARES.values()))
            self.visitor.url, start = self.chance.choice(self.urls), time.perf_counter()
            try:
                self.errors += not getattr(self, kind)()
            except requests.RequestException:
                self.errors += 1
            self.times[kind].append((time.perf_counter() - start) * 1000)

    def search(self):
        query = {"q": self.chance.choice(QUERIES)}
        return self.visitor.get("/games/nameless/cards/", params=query).status_code == 200

    def edit(self):
        card = self.chance.choice(self.cards)
        if saved := self.visitor.add(self.deck, card).status_code == 200:
            self.acknowledged.append(card)
        return saved

    def print(self):
        order = {"deck": [self.deck]} if self.acknowledged else {"query": "cost=1"}
        job = self.visitor.post("/api/v1/games/nameless/print/", json=order).json()
        for _ in range(600):
            if job.get("state") not in ("waiting", "running"):
                break
            time.sleep(0.2)
            job = self.visitor.get(job["url"]).json()
        return job.get("state") == "done" and self.visitor.get(job["file"]).content[:4] == b"%PDF"

    def wrong_counts(self):
        stored, sent = Counter(self.visitor.counts(self.deck)), Counter(self.acknowledged)
        return (stored - sent).total() + (sent - stored).total()


def load(name, **variables):
    with TemporaryDirectory() as folder:
        one = Site(Path(folder) / "data", **variables)
        two = copy.copy(one)
        two.log = Path(folder) / "two.log"
        with one.serving(), two.serving():
            firsts = [Client([one.url, two.url], n) for n in range(CLIENTS // 2)]
            clients = [
                *firsts,
                *(Client(each.urls, CLIENTS + n, each) for n, each in enumerate(firsts)),
            ]
            until = time.monotonic() + SECONDS
            with ThreadPoolExecutor(CLIENTS) as pool:
                list(pool.map(lambda client: client.work(until), clients))
            wrong = sum(first.wrong_counts() for first in firsts)
        logged = sum(site.log.read_text().count(" ERROR ") for site in (one, two))
    what = f"{CLIENTS} clients for {SECONDS} s on {name}"
    for kind in SHARES:
        times = [each for client in clients for each in client.times[kind]]
        yield Figure(f"{what}: p95 of {len(times):,} to {kind}", percentile(times, 95), "ms")
    errors = logged + sum(client.errors for client in clients)
    yield Figure(f"{what}: failed", errors, "requests", at_most=0)
    yield Figure(f"{what}: lost or doubled", wrong, "edits", at_most=0)


def run():
    yield from load("SQLite")
    if server := os.environ.get("CARDBASE_BENCHMARK_POSTGRES"):
        with postgres_databases(server) as create:
            yield from load("PostgreSQL", DATABASE_URL=create())
