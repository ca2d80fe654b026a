"""An edit with its verdict, as a whole request, and reading and checking a list."""

import random

from django.test import Client
from django.urls import reverse

import rules
from cardbase.accounts.models import User
from cardbase.catalogue.snapshots import snapshot_of
from decks.store.changes import create_deck
from tests.benchmarks import generated
from tests.benchmarks.timing import Figure, cpu_milliseconds, milliseconds, percentile

SIZE, EDITS, LISTS = 20_000, 200, 300


def decklist(pool, chance, copies):
    """A leader and 60 cards."""
    leader = chance.choice(pool.search("type:Leader color=Red")[:100])
    cards = chance.sample(pool.search("-type:Leader -rarity:Mythic color=Red")[:1000], 60 // copies)
    return "\n".join([f"1 {leader.name}", *(f"{copies} {card.name}" for card in cards)])


def with_printings(pool, text):
    """The list as Arena writes it: `1 Name (Edition) 14`."""
    lines = ((line, pool.names.find(line[2:])[0].printings[0]) for line in text.splitlines())
    return "\n".join(f"{line} ({each.edition}) {each.number}" for line, each in lines)


def read_and_check(pool, text):
    assert rules.check_deck(pool, rules.read_decklist(pool, text)).legal


def with_allowances(pool):
    """The same cards, under limited allowances that overlap, so that copies have to be moved."""
    allow = [f"6 of color<=@leader.color cost>={cost - 2} cost<={cost + 2}" for cost in range(10)]
    allow += ["10 of type:Creature", "10 of -type:Creature"]
    rule = f"access = {{ zone = 'main', allow = {allow} }}"
    return rules.CardPool(rules.parse_game(generated.GAME.format(slug="allow") + rule), pool.cards)


def edit_times(game, contents):
    owner = User.objects.get_or_create(username="builder")[0]
    url = reverse("decks:changes", args=[create_deck(owner, game, "Deck", "", contents).public_id])
    client = Client(headers={"host": "localhost"})
    client.force_login(owner)

    def edit(number):
        card = contents.entries[1 + number // 2 % (len(contents.entries) - 1)].card
        step = {"op": "add", "card": card.id, "count": -1 if number % 2 else 1}
        answer = client.post(url, {"key": str(number), "steps": [step]}, "application/json")
        assert answer.status_code == 200

    client.get(url)
    return [milliseconds(edit, number) for number in range(EDITS)]


def prepare(scale):
    generated.game(SIZE * scale)


def run(scale):
    game, chance = generated.game(SIZE * scale), random.Random(SIZE)
    pool = snapshot_of(game).pool
    for copies, most in ((3, 1), (1, 2)):
        shape = f"60 cards on {60 // copies} lines"
        lists = [decklist(pool, chance, copies) for _ in range(LISTS)]
        reads = [cpu_milliseconds(read_and_check, pool, text) for text in lists]
        yield Figure(
            f"Reading and checking {shape}, median", percentile(reads, 50), "ms", at_most=most
        )
        edits = edit_times(game, rules.read_decklist(pool, lists[0]))
        what = f"An edit with its verdict, {shape}, game of {SIZE:,}, p95"
        yield Figure(what, percentile(edits, 95), "ms", at_most=30)
    reads = [cpu_milliseconds(read_and_check, pool, with_printings(pool, text)) for text in lists]
    what = "Reading and checking 60 lines that each name a printing, median"
    yield Figure(what, percentile(reads, 50), "ms")
    allowing = with_allowances(pool)
    reads = [cpu_milliseconds(read_and_check, allowing, text) for text in lists]
    what = "Reading and checking 60 lines under twelve allowances, median"
    yield Figure(what, percentile(reads, 50), "ms", at_most=5)
