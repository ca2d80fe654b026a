"""Decks and changes as long as the limits allow, in processor time."""

import json
from time import process_time

from django.test import Client
from django.urls import reverse

import rules
from cardbase.accounts.models import User
from cardbase.catalogue.snapshots import snapshot_of
from decks.models import Deck
from decks.store.changes import create_deck
from decks.store.steps import Share
from tests.benchmarks import generated
from tests.benchmarks.timing import Figure

SIZE, LINES, DECKS = 20_000, 5_000, 24


def processor_time(status, request, *args):
    start = process_time()
    assert request(*args).status_code == status
    return (process_time() - start) * 1000


def prepare(scale):
    generated.game(SIZE * scale)


def run(scale):
    game = generated.game(SIZE * scale)
    owner = User.objects.get_or_create(username="long")[0]
    client = Client(headers={"host": "localhost"})
    client.force_login(owner)
    cards = snapshot_of(game).pool.cards[:LINES]
    strays = (rules.UnknownLine(n, f"Line {n}", suggestions=("A", "B", "C")) for n in range(LINES))
    kinds = {
        "different cards": rules.Deck(tuple(rules.Entry("main", card, 2) for card in cards)),
        "unknown lines": rules.Deck(unknown=tuple(strays)),
    }
    for kind, contents in kinds.items():
        for _ in range(DECKS):
            deck = create_deck(owner, game, "Long", "", contents, more=[Share(visibility="public")])
        pages = {
            "The page of a deck": (reverse("decks:public", args=[deck.public_id]), 1000),
            f"The list of {DECKS} public decks": (f"{reverse('decks:browse')}?legal=no", 1000),
            f"The API's list of {DECKS} public decks": ("/api/v1/decks/public/", None),
        }
        for page, (url, target) in pages.items():
            client.get(url)
            what = f"{page} of {LINES:,} {kind}, processor time"
            yield Figure(what, processor_time(200, client.get, url), "ms", at_most=target)
        Deck.objects.filter(owner=owner).delete()
    url = reverse("decks:changes", args=[create_deck(owner, game, "Deck").public_id])
    for count, status, verb in ((60_000, 422, "Refusing"), (LINES, 200, "Saving")):
        change = {"key": "key", "steps": [{"op": "keep_line", "line": 1, "text": ""}] * count}
        taken = processor_time(
            status, client.post, url, json.dumps(change, separators=(",", ":")), "application/json"
        )
        yield Figure(f"{verb} a change of {count:,} kept lines, processor time", taken, "ms")
