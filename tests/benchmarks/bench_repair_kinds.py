"""Repairing a nearly legal deck under each kind of rule. Times are the processor's."""

import random
from dataclasses import replace
from time import process_time

import rules
from tests.benchmarks import generated
from tests.benchmarks.bench_decks import decklist
from tests.benchmarks.bench_repair import SIZE, spoiled
from tests.benchmarks.timing import Figure, percentile

DECKS = 5
OPTIONS = "color:Red cost<=7\n-has:color\n5 of color:Blue,Green\n2 of cost>7"
MANY = "\n".join(
    f'r{n} = {{ when = "tribe:Tribe{n % 300}", cards = "cost={n % 10}", max = 9 }}'
    for n in range(444)
)
KINDS = {
    "`default` and `sum`": 'it = { zone = "main", sum = "power", max = 170 }',
    "`optional` and `only`": """colors = false
        pact = { zone = "pact", max = 1 }
        it = { zone = "main", require = "color<=@leader.color or color:@pact.color" }""",
    "`when` and `unless`": """it = { when = { cards = "type:Land", min = 3 }, require = "cost<9" }
        plain = { unless = { cards = "type:Relic", min = 6 }, cards = "type:Spell", max = 12 }""",
    "`allow`": 'colors = false\nit = { zone = "main", allow = ["@leader.options"] }',
    "`share`": 'it = { zone = "main", share = "tribe" }',
    "`span`": 'it = { zone = "main", span = "cost", max = 7 }',
    "`distinct`": 'it = { zone = "main", distinct = "tribe", max = 8 }',
    "`having`": 'it = { zone = "main", distinct = "tribe", having = 3, min = 10 }',
    "`per` with `distinct`": 'it = { per = "tribe", distinct = "name", max = 1 }',
    "`per` with `sum`": 'it = { per = "type", sum = "cost", max = 130 }',
    "`every`": 'it = { cards = "tribe:Tribe9 c<=@leader.c", per = "card", every = true, min = 1 }',
    "`highest` and `value`": """top = { zone = "main", highest = "cost" }
        might = { zone = "main", highest = "power" }
        it = { value = "#top + #might", max = 15 }""",
    "`#rule`": """tribes = { zone = "main", distinct = "tribe" }
        it = { cards = "type:Spell", max = "#tribes" }""",
    "`from`": 'it = { cards = "cost=9", distinct = "card", max = 1, from = 2020-01-01 }',
    "450 rules": MANY,
}


def cards(size):
    for number, row in enumerate(generated.rows(size)):
        terms = {name: getattr(row, name) for name in ("type", "color", "tribe", "keyword")}
        values = {name: tuple(cell.split(", ")) for name, cell in terms.items() if cell}
        values |= {"cost": row.cost} | ({} if row.power is None else {"power": row.power})
        values |= {"options": OPTIONS} if row.type == "Leader" else {}
        printing = rules.Printing(number, {"rarity": (row.rarity,)})
        yield rules.Card(number, row.name, values, printings=(printing,))


def game(more):
    text = generated.GAME.format(slug="kinds").replace(
        'power = "number"', 'power = { type = "number", default = 1 }\noptions = "text"'
    )
    if "@pact" in more:
        pact = 'pact = { takes = "type:Relic", optional = true, only = true }'
        text = text.replace("[setup]", f"{pact}\n[setup]")
    return rules.parse_game(
        f'{text}[formats.kind]\nextends = "standard"\n[formats.kind.rules]\n{more}'
    )


def nearly_legal(pool, chance):
    """A legal deck with one line gone, one too long, and two cards of any kind added."""
    legal = rules.repair_deck(pool, rules.read_decklist(pool, decklist(pool, chance, 3)), "kind")
    deck = spoiled(legal.deck, chance)
    strays = (rules.Entry("main", card, 1) for card in chance.sample(pool.cards, 2))
    return replace(deck, entries=(*deck.entries, *strays))


def repair_times(pool):
    chance = random.Random(DECKS)
    for deck in [nearly_legal(pool, chance) for _ in range(DECKS)]:
        start = process_time()
        repair = rules.repair_deck(pool, deck, "kind")
        yield (process_time() - start) * 1000
        assert repair.changes
        assert repair.optimal


def run():
    everyone = list(cards(SIZE))
    for name, more in KINDS.items():
        median = percentile(list(repair_times(rules.CardPool(game(more), everyone))), 50)
        yield Figure(
            f"Repairing under {name}, {SIZE:,} cards, median",
            median,
            "ms",
            at_most=None if more is MANY else 300,
        )
