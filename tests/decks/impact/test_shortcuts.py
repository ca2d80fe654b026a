"""Whatever `turns` skips, it finds the same as checking every deck twice."""

import random
from datetime import date
from itertools import permutations

import rules
from rules.analysis.impact import Listed, first_day_of_change, turns

DAY = date(2030, 1, 1)
RULES = [
    {"size": {"min": 3}, "cheap": {"cards": "cost<2", "max": 3}},
    {"size": {"min": 5}, "cheap": {"cards": "cost<2", "max": 3}},
    {"size": {"min": 3}, "copies": {"per": "name", "max": 2}},
    {"size": {"min": 3}, "cheap": {"cards": "cost<2", "max": "#size - 2"}},
    {"size": {"cards": "cost>0", "min": 3}, "cheap": {"cards": "cost<2", "max": "#size - 2"}},
    {"kit": {"cards": "cost=0", "per": "card", "every": True, "min": 1}},
    {"top": {"highest": "cost"}, "sum": {"value": "#top + 1", "max": 4}},
    {"top": {"distinct": "cost", "having": 2}, "sum": {"value": "#top + 3", "max": 4}},
    {"access": {"allow": ["cost<2", "3 of cost<5"], "unless": {"min": 6}, "until": DAY}},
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
    pools.append(make_pool(RULES[5], 0))
    checked = {pool: [errors(pool, deck) for deck in decks] for pool in pools}
    for before, after in permutations(pools, 2):
        both = zip(range(len(decks)), checked[before], checked[after], strict=True)
        expected = [(key, not new, old + new) for key, old, new in both if bool(old) != bool(new)]
        found = turns(before, after, decks)
        assert [(t.key, t.legal, [e.rule for e in t.verdict.errors]) for t in found] == expected


def test_a_change_to_later_days_is_previewed_on_the_first_of_them():
    def day(old, new):
        return first_day_of_change(make_pool(old).game, make_pool(new).game, DAY)

    size, later = {"min": 3}, date(2031, 5, 1)
    assert day({}, {"size": size | {"from": later}}) == later
    assert day({"size": size}, {"size": size | {"until": later}}) == date(2031, 5, 2)
    assert day({}, {"size": size | {"from": later}, "other": size}) == DAY
    assert day({"size": size}, {"size": size | {"until": date.max}}) == DAY
