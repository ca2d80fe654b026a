"""Moves at a full table late in a game, and odds of several conditions, as whole requests."""

import random

from django.urls import reverse

import rules
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.store.changes import create_deck
from tests.benchmarks.bench_collections import signed_in
from tests.benchmarks.timing import Figure, milliseconds, percentile

MOVES, TIMED = 500, 100


def move_times(client, slug, decks):
    chance, first = random.Random(0), {"deck": decks[0]}
    url = client.post(reverse("decks:new_table", args=[slug]), first).url + "moves/"

    def send(move):
        body = {"key": str(chance.random()), "move": move}
        return client.post(url, body, content_type="application/json").json()["state"]

    state = [send({"op": "seat", "deck": deck}) for deck in decks[1:]][-1]
    places = [[int(seat), area] for seat, area in (key.split(":") for key in state["places"])]

    def any_move():
        piece, place = chance.randrange(len(state["pieces"])), chance.choice(places)
        moves = [{"op": "move", "piece": piece, "to": place}, {"op": "play", "piece": piece}]
        moves += [{"op": "tap", "piece": piece, "on": True}, {"op": "shuffle", "source": place}]
        return chance.choice([*moves, {"op": "turn"}])

    return [milliseconds(send, any_move()) for _ in range(MOVES + TIMED)][MOVES:]


def run():
    client, user = signed_in("player")
    for slug, decks in (
        ("mythalix", ["ares-on-the-march", None, None, None]),
        ("myl", ["dragons-hoard"] * 2),
    ):
        late = percentile(move_times(client, slug, decks), 95)
        yield Figure(f"A move after {MOVES}, with {len(decks)} seats, p95", late, "ms", 50)
    for game in Game.objects.filter(slug__in=("myl", "race-battle")):
        pool = snapshot_of(game).pool
        lines = "\n".join(f"3 {card.name}" for card in pool.search("has:cost")[:20])
        deck = create_deck(user, game, "Deck", "", rules.read_decklist(pool, lines))
        url = reverse("decks:odds", args=[deck.public_id])
        asked = {"q": "cost<=2", "q2": "cost>=2", "q3": "cost>=4", "turn": 10, "mulligans": 2}
        least = ({"at_least": n % 3 + 1, "at_least2": n % 4 + 1, "at_least3": 2} for n in range(24))
        times = [milliseconds(client.get, url, asked | each) for each in least]
        what = f"Odds of three conditions, 60 cards, {pool.game.setup.mulligan} mulligans, p95"
        yield Figure(what, percentile(times, 95), "ms", 100)
