"""Whatever `turns` skips, it finds the same as checking every deck twice."""

import random
from datetime import date
from itertools import permutations

import rules
from rules.analysis.impact import Listed, turns

DAY = date(2030, 1, 1)
RULES = [
    {"size": {"min": 3}, "cheap": {"cards": "cost<2", "max": 3}},
    {"size": {"min": 5}, "cheap": {"cards": "cost<2", "max": 3}},
    {"size": {"min": 3}, "copies": {"per": "name", "max": 2}},
    {"size": {"min": 3}, "cheap": {"cards": "cost<2", "max": "#size - 2"}},
    {"size": {"cards": "cost>0", "min": 3}, "cheap": {"cards": "cost<2", "max": "#size - 2"}},
]


def make_pool(format_rules, last_cost=5, limits=None):
    tables = {"format_version": 1, "slug": "g", "name": "G", "fields": {"cost": "number"}}
    game = rules.parse_game(tables | {"formats": {"standard": {"rules": format_rules}}})
    costs = enumerate([0, 1, 2, 3, 4, last_cost])
    cards = [rules.Card(pk, f"Card {pk}", {"cost": cost}) for pk, cost in costs]
    return rules.CardPool(game, cards, [rules.BanList("standard", DAY, limits or {})])


def errors(pool, deck):
    entries = tuple(rules.Entry(zone, pool.by_id[pk], n) for zone, pk, n in deck.holdings)
    return [each.rule for each in rules.check_deck(pool, rules.Deck(entries), on=DAY).errors]


def test_turns_equal_two_full_checks():
    chance = random.Random(1)
    lists = (
        [("main", pk, chance.randint(1, 3)) for pk in chance.sample(range(6), 2)] for _ in range(60)
    )
    decks = [Listed(key, "standard", DAY, holdings) for key, holdings in enumerate(lists)]
    pools = [*map(make_pool, RULES), make_pool(RULES[0], 0), make_pool(RULES[1], 5, {"Card 2": 1})]
    for before, after in permutations(pools, 2):
        both = ((deck.key, errors(before, deck), errors(after, deck)) for deck in decks)
        expected = [(key, not new, old + new) for key, old, new in both if bool(old) != bool(new)]
        found = turns(before, after, decks)
        assert [(t.key, t.legal, [e.rule for e in t.verdict.errors]) for t in found] == expected
