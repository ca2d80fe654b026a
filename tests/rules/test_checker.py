from datetime import date

import pytest

import rules
from tests.rules.tidefall import card, pool


def cards():
    return [
        card("Ada", type="Captain", color="Red", crew_limit=3),
        card("Bo", type="Captain"),
        card("Imp", color="Red", tribe="Fiend", cost=1, power=2, editions=["Core Set", "B"]),
        card("Ogre", color="Red Blue", tribe="Fiend Giant", cost=3),
        card("Titan", color="Blue", tribe="Giant", cost=4),
        card("Wyrm", cost=5),
        card("Mote", cost=0.1),
        card("Surge", cost="X"),
        card("Ghost", retired=True),
    ]


def check(rule_text, decklist, banlists=(), format=None, on=None):
    made = pool(cards(), rule_text, banlists)
    return rules.check_deck(
        made, rules.read_decklist(made, decklist.replace(";", "\n")), format, on
    )


@pytest.mark.parametrize(
    ("rule", "under", "at", "over"),
    [
        ('zone = "main"', "2 Imp; SB: 9 Imp", "2 Imp; 1 Ogre", "4 Imp"),
        ('zone = ["main", "side"]', "Ada; 2 Imp", "2 Imp; SB: 1 Imp", "2 Imp; SB: 2 Imp"),
        ('cards = "c:Red"', "2 Imp; 5 Titan", "2 Imp; 1 Ogre", "3 Imp; 1 Ada"),
        ('sum = "cost"', "2 Imp; 4 Surge; 1 Ada", "30 Mote", "1 Imp; 1 Ogre"),
        ('distinct = "name"', "5 Imp; 1 Ogre", "Imp; Ogre; Wyrm", "Imp; Ogre; Wyrm; Mote"),
        ('distinct = "cost"', "Imp; Ogre; Ada", "Imp; Ogre; Surge", "Imp; Ogre; Surge; Wyrm"),
        ('span = "cost"', "Imp; Ogre; Surge", "Imp; Ogre; Titan", "Imp; Wyrm"),
        ('per = "name"', "2 Imp", "2 Imp; 1 Imp; 3 Ogre", "2 Imp [CORE]; 2 Imp [B]"),
        ('per = "card"', "2 Imp", "3 Imp; 3 Ogre", "3 Imp; SB: 1 Imp"),
        ('per = "tribe"', "2 Ogre; 9 Wyrm", "1 Imp; 2 Ogre; 1 Titan", "1 Imp; 3 Ogre"),
    ],
)
@pytest.mark.parametrize(
    ("bound", "legal"),
    [("min", [False, True, True]), ("max", [True, True, False]), ("exactly", [False, True, False])],
)
def test_a_rule_one_under_at_and_one_over_its_bound(rule, under, at, over, bound, legal):
    verdicts = [check(f"r = {{ {rule}, {bound} = 3 }}", deck) for deck in (under, at, over)]
    assert [verdict.legal for verdict in verdicts] == legal
    assert {each.actual for verdict in verdicts for each in verdict.violations} <= {2, 4}


@pytest.mark.parametrize(
    ("bound", "deck", "limit"),
    [
        ("@captain.crew_limit", "1 Ada", 3),
        ("2 * (@captain.crew_limit + 1) - 1", "1 Ada", 7),
        ("#side-size // 2", "SB: 5 Ogre", 2),
        ("#side-cost - #side-size", "SB: 2 Ogre", 4),
        ("@side.cost", "SB: 1 Wyrm; SB: 1 Ogre; SB: 1 Surge", 3),
    ],
)
def test_a_computed_bound(bound, deck, limit):
    text = f"""r = {{ zone = "main", exactly = "{bound}" }}
        side-size = {{ zone = "side", max = 15 }}
        side-cost = {{ zone = "side", sum = "cost", max = 99 }}"""
    legal = [check(text, f"{deck}; {limit + step} Imp").legal for step in (-1, 0, 1)]
    assert legal == [False, True, False]


def test_under_per_a_bound_reads_the_group_and_a_blank_lifts_it():
    rule = 'r = { per = "name", max = "power" }'
    assert check(rule, "2 Imp; 9 Ogre").legal
    assert [(v.actual, v.max) for v in check(rule, "3 Imp").violations] == [(3, 2)]


def test_a_rule_waits_while_its_zone_is_empty_and_the_others_apply():
    text = 'colors = { require = "color<=@captain.color" }\nsize = { min = 2 }'
    verdict = check(text, "1 Titan")
    assert [state.status for state in verdict.states] == ["waiting", "broken"]
    assert [each.rule for each in verdict.violations] == ["size"]


def test_require_names_the_cards_that_fail():
    rule = 'r = { require = "color<=@captain.color" }'
    assert check(rule, "1 Ada; 1 Imp; 1 Wyrm").legal
    (violation,) = check(rule, "1 Ada; 1 Imp; 2 Ogre; 1 Titan").violations
    assert ([each.name for each in violation.cards], violation.actual) == (["Ogre", "Titan"], 3)
    assert not check(rule, "1 Bo; 1 Imp").legal


def test_share_needs_one_value_common_to_all_that_have_any():
    rule = 'r = { share = "tribe" }'
    assert check(rule, "Imp; Ogre; Wyrm").legal
    assert check(rule, "Wyrm").legal
    (violation,) = check(rule, "3 Imp; 1 Ogre; 1 Titan").violations
    assert ([each.name for each in violation.cards], violation.values) == (["Titan"], ("Fiend",))


def test_a_span_without_numbers_holds():
    assert check('r = { span = "cost", min = 1 }', "Surge; Ada").legal


def test_when_applies_a_rule_only_while_some_zone_holds_a_match():
    rule = 'r = { zone = "main", max = 1, when = "!Wyrm" }'
    assert check(rule, "2 Imp").legal
    assert not check(rule, "2 Imp; SB: 1 Wyrm").legal


def test_a_warning_is_reported_and_leaves_the_deck_legal():
    verdict = check('r = { min = 2, severity = "warning" }', "1 Imp")
    assert verdict.legal
    assert [each.severity for each in verdict.violations] == ["warning"]


def test_an_unknown_line_counts_toward_nothing_and_makes_the_deck_illegal():
    verdict = check("r = { max = 1 }", "1 Imp; 5 Nonesuch")
    assert (verdict.legal, verdict.violations) == (False, ())


def test_extends_replaces_and_removes_rules_but_takes_no_ban_list():
    text = """a = { min = 5 }
        b = { min = 6 }
        c = { min = 7 }
        [formats.child]
        extends = "standard"
        rules = { a = { min = 1 }, b = false, d = { min = 8 } }"""
    bans = [rules.BanList("standard", date(2020, 1, 1), {"Imp": 0})]
    assert [each.rule for each in check(text, "1 Imp", bans, "child").violations] == ["c", "d"]


BANS = [
    rules.BanList("standard", date(2026, 1, 1), {"Imp": 3, "Ada": 0}),
    rules.BanList("standard", date(2026, 6, 1), {"Imp": 2, "imp": 1}),
    rules.BanList("standard", date(2027, 1, 1), {}),
]


@pytest.mark.parametrize(
    ("on", "deck", "legal"),
    [
        ("2025-12-31", "1 Ada; 9 Imp", True),
        ("2026-05-31", "3 Imp", True),
        ("2026-05-31", "3 Imp; SB: 1 Imp", False),
        ("2026-05-31", "1 Ada", False),
        ("2026-06-01", "1 Ada; 1 Imp", True),
        ("2026-06-01", "2 Imp", False),
        ("2027-01-01", "9 Imp", True),
    ],
)
def test_each_ban_list_replaces_the_one_before(on, deck, legal):
    assert check("", deck, BANS, on=date.fromisoformat(on)).legal is legal


def test_an_unmatched_ban_is_a_warning():
    verdict = check("", "1 Imp", [rules.BanList("standard", date(2020, 1, 1), {"Ipm": 0})])
    assert verdict.legal
    assert [(v.rule, v.values) for v in verdict.violations] == [("banlist", ("Ipm",))]


def test_a_limited_card_outside_the_pool_is_illegal():
    bans = [rules.BanList("standard", date(2020, 1, 1), {"Ogre": 1})]
    verdict = check('pool = { require = "edition:B" }', "1 Ogre", bans)
    assert [each.rule for each in verdict.errors] == ["pool"]


def test_every_fault_is_reported_with_its_cards_and_numbers():
    text = 'size = { zone = "main", exactly = 40 }\ncolors = { require = "c<=@captain.color" }'
    bans = [rules.BanList("standard", date(2020, 1, 1), {"Wyrm": 0})]
    verdict = check(text, "1 Ada; 39 Imp; 1 Wyrm; 1 Titan", bans)
    assert [(v.rule, [c.name for c in v.cards], v.actual, v.max) for v in verdict.violations] == [
        ("size", ["Imp", "Titan", "Wyrm"], 41, 40),
        ("colors", ["Titan"], 1, 0),
        ("banlist", ["Wyrm"], 1, 0),
    ]


def test_a_removed_zone_and_a_retired_card_are_reported():
    made = pool(cards())
    deck = rules.Deck((rules.Entry("hold", made.names.find("Ghost")[0], 1),))
    assert [(v.code, v.severity) for v in rules.check_deck(made, deck).violations] == [
        ("stale_zone", "error"),
        ("retired", "warning"),
    ]
