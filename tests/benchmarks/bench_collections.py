"""A collection of every card of a large game, and an event of 500 entries, as whole requests."""

import random
from statistics import median

from django.test import Client
from django.urls import reverse

import rules
from cardbase.accounts.models import User
from cardbase.catalogue.snapshots import snapshot_of
from decks.events.entries import hand_in_for
from decks.events.making import create_event
from tests.benchmarks import generated
from tests.benchmarks.bench_decks import decklist
from tests.benchmarks.timing import Figure, milliseconds

SIZE, ENTRIES = 20_000, 500


def signed_in(name):
    client = Client(headers={"host": "localhost"})
    client.force_login(user := User.objects.get_or_create(username=name)[0])
    return client, user


def import_time(client, game, text):
    def work():
        preview = client.post(
            reverse("decks:collection_add", args=[game.slug]), {"source": "list", "text": text}
        )
        counts = preview.text.partition('name="counts" value="')[2].partition('"')[0]
        sent = {"counts": counts.replace("&quot;", '"'), "mode": "add", "name": "All"}
        page = client.post(reverse("decks:collection_apply", args=[game.slug]), sent, follow=True)
        assert f"Different cards: {SIZE:,}" in page.text

    return milliseconds(work)


def search_time(client, game, query):
    url = reverse("catalogue:cards", args=[game.slug])
    return median(
        milliseconds(client.get, url, {"q": f"{query} cost<={n % 9} power>={n}"})
        for n in range(-40, 0)
    )


def run():
    game, (client, user) = generated.game(SIZE), signed_in("collector")
    pool, chance = snapshot_of(game).pool, random.Random(1)
    without = min(search_time(client, game, "") for _warm in range(2))
    text = "\n".join(f"{1 + card.id % 4} {pool.names.label(card)}" for card in pool.cards)
    yield Figure(
        f"Previewing and adding {SIZE:,} cards", import_time(client, game, text), "ms", 3000
    )
    yield Figure(
        "What they add to a search, median", search_time(client, game, "") - without, "ms", 10
    )
    added = search_time(client, game, "owned>=2") - without
    yield Figure("And to a search that asks about them", added, "ms", 10)
    event, _ = create_event(user, game, "", name="Cup", format="", time_zone="UTC")
    for number in range(ENTRIES):
        hand_in_for(event, f"Player {number}", rules.read_decklist(pool, decklist(pool, chance, 2)))
    url = reverse("decks:manage_event", args=[event.public_id])
    opening = median(milliseconds(client.get, url) for _ in range(3))
    yield Figure(f"Opening an event of {ENTRIES} entries of 31 lines", opening, "ms", 1000)
