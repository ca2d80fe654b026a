import pytest

import rules
from tests.rules.tidefall import GAME, game


def mistakes(text):
    with pytest.raises(rules.InputError) as error:
        rules.parse_game(text)
    return [(problem.key, problem.code, problem.suggestion) for problem in error.value.problems]


def test_all_mistakes_are_reported_at_once_with_key_and_suggestion():
    text = """
        format_version = 1
        slug = "My Game"
        name = "My game"
        tpyes = ["Unit"]
        colors = [{ name = "Red", hex = "red", beats = ["Bleu"] }, "Blue", { nmae = "Green" }]
        [fields]
        cost = "numbr"
        [zones]
        main = { lable = "Deck" }
        [formats.standard.rules]
        size = { zone = "mian", exactly = 40 }
        copies = { per = "name", maxx = 3, cards = "cots>2" }
        [formats.budget]
        extends = "standrad"
    """
    assert sorted(mistakes(text)) == [
        ("colors[1].beats", "not_a_choice", "Blue"),
        ("colors[1].hex", "bad_hex", None),
        ("colors[3].nmae", "unknown_key", "name"),
        ("fields.cost.type", "not_a_choice", "number"),
        ("formats.budget.extends", "unknown_format", "standard"),
        ("formats.standard.rules.copies.cards", "unknown_field", "cost"),
        ("formats.standard.rules.copies.maxx", "unknown_key", "max"),
        ("formats.standard.rules.size.zone", "unknown_zone", "main"),
        ("slug", "bad_slug", "my-game"),
        ("tpyes", "unknown_key", "types"),
        ("zones.main.lable", "unknown_key", "label"),
    ]


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("{}", "missing_demand"),
        ("true", "expected_table"),
        ("false", "nothing_to_remove"),
        ("{ max = 1.5 }", "expected_integer"),
        ('{ per = "name" }', "missing_bound"),
        ("{ min = 3, max = 2 }", "min_above_max"),
        ("{ min = 3, exactly = 2 }", "several_demands"),
        ('{ require = "c:Red", max = 2 }', "several_demands"),
        ('{ sum = "name", max = 2 }', "needs_number_field"),
        ('{ require = "legal:standard" }', "only_in_search"),
        ('{ require = "order:cost" }', "only_in_search"),
        ('{ require = "cost<=@captain.color" }', "wrong_kind"),
        ('{ max = "cost" }', "field_needs_per"),
        ('{ max = "#r" }', "cycle"),
        ('{ max = "#size-1" }', "unknown_rule"),
        ('{ max = "#size * #size" }', "bad_product"),
        ('{ max = "#size // 0" }', "bad_divisor"),
        ('{ max = "4 // #size" }', "bad_divisor"),
        ('{ max = "#size / 2" }', "unexpected_in_bound"),
        ('{ max = "(1 +" }', "missing_value"),
        ('{ max = "__import__(1)" }', "unexpected_in_bound"),
        ('{ max = "#guild" }', "rule_has_no_total"),
    ],
)
def test_a_faulty_rule(rule, code):
    text = f'{GAME}size = {{ min = 1 }}\nguild = {{ share = "tribe" }}\nr = {rule}'
    ((key, found, _),) = mistakes(text)
    assert key.startswith("formats.standard.rules.r")
    assert found == code


def test_formats_may_not_extend_each_other_in_a_circle():
    text = GAME + '[formats.a]\nextends = "b"\n[formats.b]\nextends = "a"'
    assert [code for _, code, _ in mistakes(text)] == ["cycle"]


def test_a_newer_version_is_refused_before_anything_else():
    assert mistakes("format_version = 2\nnovel = 1") == [("format_version", "newer_version", None)]


def test_an_empty_file_names_each_required_key():
    assert [key for key, _, _ in mistakes("")] == ["format_version", "slug", "name"]


def test_bad_toml_names_its_line():
    with pytest.raises(rules.InputError) as error:
        rules.parse_game('format_version = 1\nname = "open')
    assert error.value.problems[0].code == "bad_toml"


def test_the_least_game_has_a_zone_and_a_format():
    least = rules.parse_game('format_version = 1\nslug = "a"\nname = "A"')
    assert (list(least.zones), least.default_format.id) == (["main"], "open")


def test_a_games_own_names_beat_the_short_ones():
    assert game().find_field("r").name == "rarity"
    assert game(fields={"r": "number"}).find_field("R").name == "r"
