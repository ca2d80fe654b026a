"""A room of players who search, edit decks, open pages of new faces and print."""

import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import requests

from tests.benchmarks.comparison.browsing import QUERIES, faces_on, fetch_faces, search, warm_up
from tests.benchmarks.comparison.versions import SLUG
from tests.benchmarks.timing import Figure, percentile
from tests.visitors import Visitor

PAUSE_SECONDS = 5
SHARES = {"search": 53, "edit": 40, "faces": 5, "print": 2}
_CARDS_A_DECK = 20


class Room:
    def __init__(self, site, decks):
        self.site, self.closing = site, threading.Event()
        self.cards = warm_up(site).card_ids(SLUG)
        self.unseen_pages = count(2)
        self.waits, self.errors = defaultdict(list), []
        self.players = [Player(self, seed, *each) for seed, each in enumerate(decks)]

    @contextmanager
    def playing(self):
        with ThreadPoolExecutor(len(self.players)) as pool:
            games = [pool.submit(player.play) for player in self.players]
            try:
                yield
            finally:
                self.closing.set()
        for game in games:
            game.result()

    def figures(self, what, *, p95_times_lower=None, longest_wait=None):
        for kind in ("edit", "search"):
            p95 = percentile(self.waits[kind] or [float("nan")], 95) * 1000
            yield Figure(f"{what}: p95 to {kind}", p95, "ms", times_lower=p95_times_lower)
        pages = self.waits["edit"] + self.waits["search"]
        yield Figure(f"{what}: longest wait", max(pages, default=0), "s", at_most=longest_wait)
        yield Figure(f"{what}: searches and edits", len(pages), "requests")
        logged = self.site.log.read_text(encoding="utf-8").count(" ERROR ")
        yield Figure(f"{what}: errors", len(self.errors) + logged, "requests", at_most=0)
        wrong = sum(player.wrong_counts() for player in self.players)
        yield Figure(f"{what}: lost or doubled", wrong, "edits", at_most=0)


class Player:
    def __init__(self, room, seed, deck, cookies):
        self.room, self.deck, self.chance = room, deck, random.Random(seed)
        self.visitor = Visitor(room.site.url)
        self.visitor.cookies.update(cookies)
        self.acknowledged = room.cards[:_CARDS_A_DECK]

    def play(self):
        pause = self.chance.uniform(0, PAUSE_SECONDS)
        while not self.room.closing.wait(pause):
            (kind,) = self.chance.choices(list(SHARES), list(SHARES.values()))
            try:
                getattr(self, kind)()
            except (requests.RequestException, PrintError) as error:
                self.room.errors.append(error)
            pause = PAUSE_SECONDS

    @contextmanager
    def timing(self, kind):
        start = time.perf_counter()
        try:
            yield
        finally:
            self.room.waits[kind].append(time.perf_counter() - start)

    def search(self):
        with self.timing("search"):
            search(self.visitor, self.chance.choice(QUERIES))

    def edit(self):
        card = self.chance.choice(self.room.cards)
        with self.timing("edit"):
            self.visitor.add(self.deck, card).raise_for_status()
        self.acknowledged.append(card)

    def faces(self):
        with self.timing("search"):
            page = search(self.visitor, page=next(self.room.unseen_pages))
        fetch_faces(self.visitor.url, faces_on(page), lambda: not self.room.closing.is_set())

    def print(self):
        job = self.visitor.post(f"/api/v1/games/{SLUG}/print/", json={"deck": [self.deck]}).json()
        while job.get("state") in ("waiting", "running"):
            if self.room.closing.wait(0.5):
                return
            job = self.visitor.get(job["url"]).json()
        if job.get("state") != "done" or self.visitor.get(job["file"]).content[:4] != b"%PDF":
            raise PrintError(job)

    def wrong_counts(self):
        stored, sent = Counter(self.visitor.counts(self.deck)), Counter(self.acknowledged)
        return (stored - sent).total() + (sent - stored).total()


class PrintError(Exception):
    pass


@contextmanager
def room_of(version, players):
    """A served site whose players each have a deck. Those are made once for each version."""
    if not version.decks:
        with version.original.serving("--no-browser") as site:
            cards = Visitor(site.url).card_ids(SLUG)[:_CARDS_A_DECK]
            version.decks = [_start_deck(site.url, cards) for _ in range(players)]
    with version.serving() as site:
        yield Room(site, version.decks)


def _start_deck(url, cards):
    with Visitor(url) as visitor:
        deck, steps = visitor.start_deck(SLUG), [{"op": "add", "card": card} for card in cards]
        change = {"key": "0" * 16, "steps": steps}
        visitor.post(f"/decks/{deck}/changes/", json=change).raise_for_status()
        return deck, visitor.cookies
