"""What a ban and a rule change would do to 10,000 stored decks, as whole requests."""

import random
from statistics import median

from django.test import Client
from django.urls import reverse

from cardbase.accounts.models import User
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.workshop import bulk
from cardbase.workshop.definition.text import game_toml
from decks.models import Deck, Entry
from tests.benchmarks import generated
from tests.benchmarks.timing import Figure, milliseconds

SIZE, DECKS, ROUNDS = 5_000, 10_000, 3


def store_decks(game, owner, leaders, cards, count):
    """Legal decks, each of a leader and 60 cards on 20 lines."""
    chance, rows = random.Random(DECKS), []
    made = (Deck(game=game, owner=owner, name="Deck", format="standard") for _ in range(count))
    with generated.storing():
        for deck in Deck.objects.bulk_create(made):
            rows.append((deck.pk, "leader", chance.choice(leaders).id, 1))
            rows += [(deck.pk, "main", card.id, 3) for card in chance.sample(cards, 20)]
        bulk.insert(Entry, ("deck_id", "zone", "card_id", "count"), rows)


def played_cards(game):
    return snapshot_of(game).pool.search("-type:Leader -rarity:Mythic color=Red")[:300]


def prepare(scale):
    game, editor = generated.game(SIZE), User.objects.create(username="impact")
    game.editors.add(editor)
    leaders = snapshot_of(game).pool.search("type:Leader color=Red")[:20]
    store_decks(game, editor, leaders, played_cards(game), DECKS * scale)


def run(scale):
    game, editor = generated.game(SIZE), User.objects.get(username="impact")
    cards = played_cards(game)
    client = Client(headers={"host": "localhost"})
    client.force_login(editor)
    url = reverse("decks_api:impact", args=[game.slug])

    def preview(draft):
        answer = client.post(url, draft, "application/json").json()
        assert answer["checked"] == DECKS * scale
        assert answer["turn_illegal"]["count"]

    drafts = {
        "banning 5 cards": {"banlist": {"entries": {card.name: 0 for card in cards[:5]}}},
        "a rule that all break": {
            "definition": game_toml(game).replace("exactly = 60", "exactly = 61")
        },
    }
    for what, draft in drafts.items():
        seconds = median(milliseconds(preview, draft) for _ in range(ROUNDS)) / 1000
        yield Figure(f"Impact on {DECKS:,} decks of {what}", seconds, "s", at_most=3)
