from datetime import date

import pytest

import rules
from rules.fitting import fit_condition
from tests.rules.drawn_games import DAY, KINDS, DrawnGame
from tests.rules.tidefall import card, pool


def offered(made, deck, zone="main"):
    condition = fit_condition(made, deck, made.game.default_format, DAY, zone)
    return set(made.search(rules.Query(condition), on=DAY, deck=deck, among=made.cards))


@pytest.mark.parametrize("seeds", [range(30), pytest.param(range(30, 300), marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", KINDS)
def test_no_card_that_could_be_added_is_hidden(kind, seeds):
    for game in (DrawnGame(kind, seed) for seed in seeds):
        deck = game.deck(game.counts)
        fits = {zone: offered(game.pool, deck, zone) for zone in ("main", "side")}
        for place, (zone, hidden) in enumerate(game.slots):
            for copies in () if hidden in fits[zone] else (1, 2, 3):
                counts = [n + copies * (at == place) for at, n in enumerate(game.counts)]
                assert not game.is_legal(counts), (game, zone, hidden.name)


@pytest.mark.parametrize(
    ("rule", "decklist", "hidden"),
    [
        ('share = "color"', "", ""),
        ('share = "color"', "1 Imp", "Eel Fern"),
        ('share = "color"', "1 Mix", "Fern"),
        ('share = "color"', "3 Eel; 1 Imp", "Imp Fern"),
        ('share = "color", cards = "cost<3"', "1 Imp", "Eel"),
        ('share = "color", severity = "warning"', "1 Imp", ""),
        ('allow = ["c:Red", "1 of cost=2"]', "1 Eel", "Fern Rock"),
        ('zone = "main", allow = ["@captain.text"]', "Captain: 1 Mix", "Imp Rock"),
        ('zone = "main", require = "c:Red or c:@side.color"', "", "Eel Fern Rock"),
        ('zone = "main", require = "c:Red or c:@side.color"', "SB: 1 Eel", "Fern Rock"),
        ('when = { zone = "side", min = 2 }, require = "cost<2"', "SB: 1 Imp", ""),
        ('when = { zone = "side", min = 2 }, require = "cost<3"', "SB: 2 Imp", "Fern Mix Rock"),
        ('unless = "!Fern", require = "c:Red"', "", "Eel Rock"),
        ('unless = "!Fern", require = "c:Red"', "1 Fern", ""),
        ('from = 2026-06-01, cards = "c:Red", max = 0', "", "Imp Mix"),
        ('until = 2026-05-31, cards = "c:Red", max = 0', "", ""),
        ('cards = "c:Red", max = 1', "1 Imp", ""),
        ('cards = "!Imp or !Eel", distinct = "card", max = 1', "1 Imp", "Eel"),
        ('distinct = "color", max = 2', "1 Imp", ""),
        ('distinct = "color", max = 2', "1 Imp; 1 Fern", "Eel Mix"),
        ('distinct = "color", having = 2, max = 1', "2 Imp", ""),
        ('per = "color", distinct = "name", max = 1', "1 Imp", "Mix"),
        ('per = "color", sum = "cost", max = 2', "", "Fern Mix"),
        ('per = "card", every = true, exactly = "power"', "", "Imp Fern Mix Rock"),
        ('sum = "cost", max = 3', "1 Eel", "Mix"),
        ('span = "cost", max = 1', "1 Imp", "Fern Mix"),
        ('highest = "cost", max = 2', "", "Fern Mix"),
        ('highest = "cost", max = "4 - #might"', "1 Eel", "Fern Mix"),
        ('value = "#top + #might", max = 4', "1 Eel", "Fern Mix"),
        ('value = "#top + #might", max = 4', "1 Fern", "Eel"),
        ('value = "#top", max = "4 - #might"', "1 Eel", "Fern Mix"),
    ],
)
def test_each_kind_of_rule_narrows_the_offer(rule, decklist, hidden):
    everyone = [
        card("Imp", color="Red", cost=1, power=0),
        card("Eel", color="Blue", cost=2, power=2),
        card("Fern", color="Green", cost=3),
        card("Mix", color="Red Blue", cost=4, text="c:Blue\n2 of c:Green"),
        card("Rock"),
    ]
    made = pool(
        everyone,
        f'rule = {{ {rule} }}\ntop = {{ highest = "cost" }}\nmight = {{ highest = "power" }}',
        fields={"cost": "number", "power": {"type": "number", "default": 0}},
        zones={"captain": {}, "main": {}, "side": {"optional": True, "aliases": ["SB"]}},
    )
    fits = offered(made, rules.read_decklist(made, decklist.replace(";", "\n")))
    assert {each.name for each in everyone if each not in fits} == set(hidden.split())


def test_a_banned_card_is_hidden():
    made = pool([card("Imp"), card("Eel")], "", [rules.BanList("standard", date.min, {"Imp": 0})])
    assert [each.name for each in offered(made, rules.Deck())] == ["Eel"]
