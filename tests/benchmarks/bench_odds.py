"""The page of odds, as a whole request."""

import random
from itertools import cycle, islice

from django.test import Client
from django.urls import reverse

import rules
from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.store.changes import create_deck
from tests.benchmarks.timing import Figure, milliseconds, percentile

LINES, PAGES = 20, 100


def run(scale):
    owner, chance = User.objects.get_or_create(username="builder")[0], random.Random(0)
    client = Client(headers={"host": "localhost"})
    client.force_login(owner)

    def ask(url):
        numbers = {name: chance.randint(1, 4) for name in ("at_least", "mulligans")}
        question = {"q": f"cost<={chance.randint(1, 5)}", "turn": 20, **numbers}
        assert "odds-answer" in client.get(url, question).text

    for game in Game.objects.filter(slug__in=("myl", "race-battle")):
        pool = snapshot_of(game).pool
        cards = islice(cycle(pool.search("has:cost")), LINES * scale)
        lines = "\n".join(f"3 {card.name}" for card in cards)
        deck = create_deck(owner, game, "Deck", "", rules.read_decklist(pool, lines))
        url = reverse("decks:odds", args=[deck.public_id])
        times = [milliseconds(ask, url) for _ in range(PAGES)]
        what = f"The page of odds, 60 cards, turn 20, {pool.game.setup.mulligan} mulligans, p95"
        yield Figure(what, percentile(times, 95), "ms", at_most=50)
