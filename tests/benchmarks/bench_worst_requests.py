"""The heaviest requests that the limits let a visitor without an account make, in processor time.

Repair has a time limit of its own, and prints are jobs, so they have benchmarks of their own.
"""

import json
import os
from io import BytesIO
from itertools import count, cycle, islice, product
from pathlib import Path
from string import ascii_lowercase
from time import thread_time

from django.conf import settings
from django.test import Client

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.workshop.folders.loading import load_game
from tests.benchmarks import generated
from tests.benchmarks.timing import Figure

LIMITS = settings.LIMITS
LINES, TEXTS, PUBLIC_DECKS = LIMITS.decklist_lines, LIMITS.query_texts, 24


def words(size=3):
    return map("".join, product(ascii_lowercase, repeat=size))


def filled(parts, between=" ", start=""):
    """A query with as many of these parts as it may hold."""
    text = start + between.join(islice(parts, LIMITS.query_length))
    return text[: LIMITS.query_length + 1].rpartition(between)[0]


class Visitor:
    """Each kind of request is a method that yields what it does, and a function that does it."""

    def __init__(self, game):
        self.client, self.keys = Client(headers={"host": "localhost"}), count()
        self.slug, self.pool = game.slug, snapshot_of(game).pool
        self.api = f"/api/v1/games/{game.slug}"
        self.cards = self.pool.cards[:LINES]
        self.lists = {
            "different cards": "\n".join(f"2 {card.name}" for card in self.cards),
            "unknown lines": "\n".join(f"2 {card.name[::-1]} q" for card in self.cards),
            "long unknown lines": "\n".join(f"2 {f'{w} ' * 48}" for w in islice(words(), LINES)),
        }

    def get(self, url, **query):
        return lambda: self.client.get(url, query or None)

    def post(self, url, **form):
        return lambda: self.client.post(url, form)

    def change(self, deck, steps):
        body = json.dumps({"key": f"k{next(self.keys)}", "steps": steps}, separators=(",", ":"))
        return lambda: self.client.post(f"/decks/{deck}/changes/", body, "application/json")

    def deck(self, *steps):
        deck = self.client.post(f"/decks/new/{self.slug}/").url.split("/")[2]
        shared = [*steps, {"op": "share", "visibility": "public"}]
        assert self.change(deck, shared)().status_code == 200
        return deck

    def searches(self):
        fields = list(self.pool.game.fields)
        queries = {
            "unknown values": filled(words(), ",", "tribe:"),
            "unknown values, each ruled out": filled(f"-tribe:{each}" for each in words()),
            "words ruled out": " ".join(f"-q{each}" for each in islice(words(2), TEXTS)),
            "texts": "text:" + ",".join(islice(words(), TEXTS)),
            "texts among fewer": "cost<3 text:" + ",".join(islice(words(4), TEXTS)),
            "whole texts": "text=" + ",".join(islice(cycle("etaoin"), TEXTS)),
            "whole names": " or ".join(f"!{each}" for each in islice(cycle("etaoin"), TEXTS)),
            "too many texts": filled(words(), ",", "text:"),
            "orders": filled(cycle(["name", "-name", *fields]), ",", "order:"),
            "chosen numbers": filled(map(str, count()), ",", "cost:"),
            "bounds": filled(f"cost<{number}" for number in count(20)),
            "fields compared": filled(cycle(["cost>=power"])),
        }
        deck = self.deck()
        for kind, q in queries.items():
            yield f"Search for {kind}", self.get(f"/games/{self.slug}/cards/", q=q)
            yield f"Builder's search for {kind}", self.get(f"/decks/{deck}/search/", q=q)

    def odds(self):
        first, second = self.pool.search("has:cost")[:2]
        for copies in (5_000, LIMITS.decklist_cards):
            decklist = f"{copies // 10} {first.name}\n{copies - copies // 10} {second.name}"
            for mulligans in (0, 100):
                asked = {"at_least": 100, "turn": 1_000, "mulligans": mulligans}
                yield (
                    f"Odds in {copies:,} cards by turn 1,000, with {mulligans} mulligans",
                    self.post(f"{self.api}/odds/", decklist=decklist, q=first.name, **asked),
                )

    def decklists(self):
        for kind, text in self.lists.items():
            for route in ("check", "odds", "hand"):
                url = f"{self.api}/{route}/"
                yield f"API {route} of {LINES:,} {kind}", self.post(url, decklist=text)
            url = f"/decks/import/{self.slug}/"
            yield f"Preview an import of {LINES:,} {kind}", self.post(url, text=text)
            yield f"Import {LINES:,} {kind}", self.post(url, text=text, save="1")
            files = [BytesIO(text.encode()) for _ in range(20)]
            url = f"/games/{self.slug}/print/files/"
            yield f"Add 20 files of {LINES:,} {kind} to a print", self.post(url, files=files)

    def organising(self):
        url = f"/decks/organise/?game={self.slug}"
        junk = "\n".join(f"1 q{each}" for each in islice(words(), LINES))
        yield (
            f"Check 100 lists of {LINES:,} unknown lines",
            self.post(url, files=[BytesIO(junk.encode()) for _ in range(100)]),
        )
        most, lists = LIMITS.organiser_lines, LIMITS.organiser_lists
        few = LIMITS.organiser_unknown_lines
        for kind, text in self.lists.items():
            for number, size in ((lists, most // lists), (lists, few // lists), (3, LINES)):
                lines = cycle(text.splitlines())
                files = [BytesIO("\n".join(islice(lines, size)).encode()) for _ in range(number)]
                yield f"Check {number} lists of {size:,} {kind}", self.post(url, files=files)
            said = enumerate(text.splitlines()[: LIMITS.organiser_messages])
            chat = "\n".join(f"[1/2/26, 10:00:00] P{n % 400}: {line}" for n, line in said)
            yield f"Check a chat whose messages are {kind}", self.post(url, text=chat)
        wide = "\n".join(f"1 {f'{each} ' * 480}" for each in islice(words(), 500)).encode()
        yield "Check 8 MB of long lines", self.post(url, files=[BytesIO(wide) for _ in range(8)])

    def changes(self):
        deck, line = self.deck(), {"op": "keep_line", "line": 1, "text": ""}
        yield "A change of 60,000 kept lines", self.change(deck, [line] * 60_000)
        yield "A kept line of 999,000 letters", self.change(deck, [line | {"text": "x" * 999_000}])
        yield "A million suggestions", self.change(deck, [line | {"suggestions": [""] * 10**6}])

    def long_decks(self):
        near = [card.name for card in self.cards[:3]]
        kinds = {
            "different cards": [{"op": "add", "card": card.id, "count": 2} for card in self.cards],
            "unknown lines": [
                {"op": "keep_line", "line": n + 1, "text": f"Line {n}", "suggestions": near}
                for n in range(LINES)
            ],
        }
        for kind, steps in kinds.items():
            deck, what = self.deck(), f"a deck of {LINES:,} {kind}"
            yield f"Fill {what}", self.change(deck, steps)
            yield f"Undo filling {what}", self.change(deck, [{"op": "undo"}])
            yield f"Redo filling {what}", self.change(deck, [{"op": "redo"}])
            yield f"Copy {what}", self.post(f"/decks/public/{deck}/copy/")
            for name, url in self.deck_pages(deck, self.deck()).items():
                yield f"{name} of {what}", self.get(url)
            for _ in range(PUBLIC_DECKS):
                self.deck(*steps)
            sized = (f"/api/v1/decks/public/?page_size={size}" for size in (3, 12, 100))
            for url in ("/decks/", "/decks/public/", *sized):
                yield f"{url} with {PUBLIC_DECKS} decks of {LINES:,} {kind}", self.get(url)

    def deck_pages(self, deck, other):
        own = f"/decks/{deck}"
        return {
            "The builder": f"{own}/",
            "The public page": f"/decks/public/{deck}/",
            "The history": f"{own}/history/",
            "A version": f"{own}/history/3/",
            "A comparison": f"/decks/compare/?a={deck}&b={other}",
            "A hand at turn 1,000": f"{own}/hand/?seed=a&turn=1000&mulligans=100",
            "The picture": f"{own}/image/",
            "The registration sheet": f"{own}/registration/",
            "The CSV": f"{own}/export/csv/",
            "The JSON": f"/api/v1{own}/",
            "The print dialog": f"/games/{self.slug}/print/?deck={deck}",
        }

    def downloads(self):
        print_page = f"/games/{self.slug}/print/page/"
        yield "A page of a print's preview", self.get(print_page, query="name:ab cost=1")
        yield "Download the whole game", self.get(f"{self.api}/bulk/")
        yield "The API's schema", self.get("/api/v1/schema/")

    def requests(self):
        for kind in KINDS:
            yield from getattr(self, kind)()


KINDS = ("searches", "odds", "decklists", "organising", "changes", "downloads", "long_decks")


def large_game():
    """Magic's cards where they are at hand, since real names and texts are the harder ones."""
    if corpora := os.environ.get("CARDBASE_CORPORA"):
        stored = Game.objects.filter(slug="magic").first()
        return stored or load_game(Path(corpora) / "magic").game
    return generated.game(20_000)


def warmed(visitor):
    """What a process does once for a game is no request's own cost."""
    visitor.get(f"/games/{visitor.slug}/cards/", q="text:a b", view="text")()
    visitor.post(f"{visitor.api}/check/", decklist="1 Qq (Qq)\nQq")()
    return visitor


def run():
    for what, request in warmed(Visitor(large_game())).requests():
        start = thread_time()
        response = request()
        response.getvalue()
        taken = (thread_time() - start) * 1000
        assert response.status_code < 500, what
        refused = " (refused)" if response.status_code >= 400 else ""
        yield Figure(what + refused, taken, "ms", at_most=1000)
