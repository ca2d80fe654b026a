"""Conditions, allowances, measures and dates: each kind's verdict, and the cards that it names."""

import random
import tomllib
from datetime import date
from itertools import product

import pytest

import rules
from rules.analysis.doubts import doubtful_rules
from tests.rules.pacts import GAME, check, pool


def errors(*args, **more):
    return [(v.rule, [card.name for card in v.cards]) for v in check(*args, **more).errors]


@pytest.mark.parametrize(
    ("rule", "legal", "illegal", "cards"),
    [
        ('when = { zone = "pact" }, max = 2', "3 Imp", "2 Imp; Oath", ["Imp", "Oath"]),
        (
            'when = { zone = "main", cards = "c:Red", min = 3 }, require = "-!Titan"',
            "2 Imp; Titan; Keep",
            "2 Imp; Ogre; Titan",
            ["Titan"],
        ),
        ('unless = "t:Pact", cards = "c:Red", max = 1', "2 Imp; Oath", "2 Imp", ["Imp"]),
        (
            'unless = { cards = "t:Pact", min = 2 }, cards = "c:Red", max = 1',
            "2 Imp; 2 Oath",
            "2 Imp; Oath",
            ["Imp"],
        ),
        ('distinct = "color", having = 2, min = 2', "Imp; Ogre; Titan", "2 Imp; Titan", ["Imp"]),
        ('distinct = "name", having = 2, max = 0', "Imp; Ogre", "2 Imp; Ogre", ["Imp"]),
        ('per = "color", distinct = "name", max = 1', "9 Imp; Titan", "Imp; Ogre", ["Imp", "Ogre"]),
        ('per = "color", sum = "cost", max = 4', "4 Imp; Titan", "Ogre; Titan", ["Ogre", "Titan"]),
        ('per = "color", distinct = "name", having = 2, min = 1', "2 Imp", "Imp", ["Imp"]),
        ('highest = "cost", max = 2', "Imp; Surge", "Imp; Ogre; Titan", ["Ogre", "Titan"]),
        ('highest = "cost", min = 1', "Imp", "Surge", []),
        ('sum = "shift", max = 3', "3 Imp; 9 Surge", "4 Imp", ["Imp"]),
        ('per = "card", max = "shift"', "Imp; 9 Surge; 2 Keep", "2 Imp", ["Imp"]),
        ('zone = "main", max = "@house.shift"', "Tower; Imp", "Tower; 2 Imp", ["Imp"]),
        ('zone = "main", max = "1 + @pact.cost"', "Oath; 3 Imp", "2 Imp", ["Imp"]),
        ('zone = "main", require = "cost>@pact.cost"', "Imp", "Imp; Oath", ["Imp"]),
        (
            'zone = "main", require = "color:@house.color or color:@pact.opens"',
            "Keep; Oath; Titan",
            "Keep; Titan",
            ["Titan"],
        ),
        (
            'cards = "kit:@house.kit has:qty", per = "card", every = true, exactly = "qty"',
            "Keep; 2 Key; Map",
            "Keep; 2 Key",
            ["Map"],
        ),
        ('zone = "main", allow = "c:Red"', "9 Imp; Ogre", "Imp; Titan", ["Titan"]),
        (
            'zone = "main", allow = ["1 of c:Red", "1 of c:Blue"]',
            "Ogre; Imp",
            "2 Imp; Titan",
            ["Imp"],
        ),
        ('zone = "main", allow = ["0 of c:Red"]', "Keep", "Imp", ["Imp"]),
        ('zone = "main", allow = ["@pact.options"]', "Oath; Titan", "Titan", ["Titan"]),
        (
            'zone = "main", allow = ["@house.options", "@pact.options"]',
            "Keep; Oath; 9 Imp; 3 Titan",
            "Keep; 2 Oath; 9 Imp; 4 Titan",
            ["Titan"],
        ),
    ],
)
def test_each_kind(rule, legal, illegal, cards):
    assert errors(f"r = {{ {rule} }}", legal) == []
    assert errors(f"r = {{ {rule} }}", illegal) == [("r", cards)]


RUNES = """
top = { highest = "cost" }
reds = { cards = "c:Red" }
hues = { distinct = "color" }
r = { value = "#top + #hues - #reds", max = 4 }
"""


def test_a_value_reads_rules_that_only_measure():
    verdict = check(RUNES, "Imp; Titan")
    assert [(state.status, state.actual) for state in verdict.states] == [
        ("met", 4),
        ("met", 1),
        ("met", 2),
        ("broken", 5),
    ]
    assert errors(RUNES, "Imp; Titan") == [("r", ["Titan"])]
    assert errors(RUNES, "2 Imp; Titan") == []


@pytest.mark.parametrize(("day", "applies"), [(1, False), (2, True), (3, True), (4, False)])
def test_a_rule_applies_from_its_first_day_to_its_last(day, applies):
    rule, on = (
        'r = { require = "-!Imp", from = 2027-03-02, until = "2027-03-03" }',
        date(2027, 3, day),
    )
    assert check(rule, "Imp", on=on).states[0].status == ("broken" if applies else "idle")
    assert bool(pool(rule).search("-legal:standard", on=on)) == applies


def test_the_card_pool_follows_fixed_allowances_and_no_rule_that_a_deck_can_lift():
    lifted = 'a = { require = "c:@pact.opens" }\nb = { require = "c:Red", unless = "t:Pact" }'
    assert not pool(lifted).search("-legal:standard")
    found = pool('r = { allow = ["!Imp", "1 of !Ogre", "0 of !Titan"] }').search("legal:standard")
    assert [card.name for card in found] == ["Imp", "Ogre"]


def test_a_zone_with_only_refuses_what_it_does_not_take():
    assert errors("", "Imp; Pact:; Ogre; Oath") == [("wrong-zone", ["Ogre"])]
    assert errors("", "Imp; House:; Ogre") == []


def test_a_game_without_such_a_zone_may_keep_a_rule_of_that_id():
    text = GAME + "wrong-zone = { max = 1 }"
    assert "wrong-zone" in rules.parse_game(text.replace(", only = true", "")).default_format.rules
    with pytest.raises(rules.InputError):
        rules.parse_game(text)


def test_an_unreadable_line_allows_nothing_and_is_a_warning():
    verdict = check('r = { zone = "main", allow = "@house.options" }', "Tower; Titan")
    assert verdict.legal
    assert [(v.code, v.values) for v in verdict.warnings] == [("bad_allowance", ("2 of colr:Red",))]


def test_allowances_hold_just_when_trying_every_assignment_finds_one():
    chance, names, verdicts = random.Random(14), ["Imp", "Ogre", "Titan", "Surge"], []
    for _ in range(100):
        places = [
            (chance.choice([None, 0, *[1, 2, 3] * 3]), chance.sample(names, chance.randint(1, 3)))
            for _ in range(chance.randint(1, 4))
        ]
        copies = chance.choices(names, k=chance.randint(1, 6))
        fits = [[n for n, (_, takes) in enumerate(places) if name in takes] for name in copies]
        possible = any(
            all(limit is None or choice.count(n) <= limit for n, (limit, _) in enumerate(places))
            for choice in product(*fits)
        )
        written = [
            ("" if limit is None else f"{limit} of ") + "name=" + ",".join(takes)
            for limit, takes in places
        ]
        found = errors(f"r = {{ allow = {written} }}", ";".join(copies))
        assert (not found) == possible
        assert found == errors(f"r = {{ allow = {written[::-1]} }}", ";".join(copies[::-1]))
        verdicts.append(possible)
    assert 20 < sum(verdicts) < 80


@pytest.mark.parametrize(
    ("rule", "key", "code", "suggestion"),
    [
        ("max = 1, form = 2027-01-01", ".form", "unknown_key", "from"),
        ('max = 1, from = "soon"', ".from", "expected_date", None),
        ("max = 1, until = 2027-01-01T10:00:00", ".until", "expected_date", None),
        ("max = 1, from = 2027-01-02, until = 2027-01-01", "", "from_after_until", None),
        ('max = 1, when = { zone = "pcat" }', ".when.zone", "unknown_zone", "pact"),
        ('max = 1, unless = { card = "c:Red" }', ".unless.card", "unknown_key", "cards"),
        ('max = 1, unless = "colr:Red"', ".unless", "unknown_field", "color"),
        ("max = 1, when = { min = 0 }", ".when.min", "bad_value", None),
        ('allow = ["c:Red", "2 of c:Rde"]', ".allow[2]", "unknown_value", "Red"),
        ('allow = ["2 c:Red"]', ".allow[1]", "bad_allowance_limit", "2 of c:Red"),
        ('allow = ["-1 of c:Red"]', ".allow[1]", "bad_allowance_limit", None),
        ('allow = ["2 of"]', ".allow[1]", "missing_condition", None),
        ('allow = ["@house.color"]', ".allow[1]", "needs_text_field", "color:@house.color"),
        ('allow = ["@house.optons"]', ".allow[1]", "unknown_field", "options"),
        ('allow = ["2 of @house.options"]', ".allow[1]", "misplaced_reference", None),
        ("allow = []", ".allow", "empty_list", None),
        ('allow = ["c:Red"], max = 2', "", "several_demands", None),
        ("having = 2, max = 1", ".having", "needs_key", None),
        ('per = "name", every = true, max = 1', ".every", "needs_key", None),
        ('per = "color", highest = "cost", max = 1', "", "several_demands", None),
        ('per = "color", sum = "csot", max = 1', ".sum", "unknown_field", "cost"),
        ('highest = "color"', ".highest", "needs_number_field", None),
        ('value = "#rr", max = 1', "", "unknown_rule", "r"),
        ('value = "1"', "", "missing_bound", None),
        ('value = "1", cards = "c:Red", max = 1', ".cards", "value_selects_nothing", None),
    ],
)
def test_a_mistake_has_its_key_and_a_suggestion(rule, key, code, suggestion):
    with pytest.raises(rules.InputError) as error:
        pool(f"r = {{ {rule} }}")
    found = [(each.key, each.code, each.suggestion) for each in error.value.problems]
    assert found == [(f"formats.standard.rules.r{key}", code, suggestion)]


def test_an_option_of_a_field_or_a_zone_needs_what_it_applies_to():
    tables = tomllib.loads(GAME)
    tables["fields"]["kit"] = {"type": "terms", "default": 0}
    tables["zones"]["main"] = {"only": True}
    with pytest.raises(rules.InputError) as error:
        rules.parse_game(tables)
    assert [each.key for each in error.value.problems] == ["fields.kit.default", "zones.main.only"]


WAITS = 'r = { zone = "main", require = "color:@house.color or color:@pact.opens" }\n'
HOUSE = 'h = { zone = "house", exactly = 1 }\n'


@pytest.mark.parametrize(
    ("text", "doubts"),
    [
        (WAITS, ["standard.rules.r"]),
        (WAITS + HOUSE, []),
        (WAITS + 'h = { zone = "house", max = 1 }', ["standard.rules.r"]),
        (WAITS + 'h = { zone = "house", min = 1, severity = "warning" }', ["standard.rules.r"]),
        (WAITS + '[formats.b]\nextends = "standard"', ["standard.rules.r"]),
        (WAITS + HOUSE + '[formats.b]\nextends = "standard"\nrules.h = false', ["b.rules.r"]),
        ('r = { when = { zone = "house" }, max = "@house.shift" }', []),
        ('r = { zone = "house", share = "color", cards = "c:@house.color" }', []),
        ('r = { zone = "house", min = "@house.shift" }', ["standard.rules.r"]),
        ('r = { zone = "main" }', ["standard.rules.r"]),
        (RUNES, []),
    ],
)
def test_rules_that_can_wait_for_ever_and_unread_measures_are_doubted(text, doubts):
    assert [each.key for each in doubtful_rules(pool(text).game)] == [
        f"formats.{d}" for d in doubts
    ]
