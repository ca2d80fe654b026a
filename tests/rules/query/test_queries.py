from datetime import date

import pytest

import rules
from tests.rules.tidefall import card, pool

POOL = pool(
    [
        card("Imp", type="Crew", color="Red", cost=1, power=2, text="Draw a card.", foil=True),
        card("Ogre", type="Crew", color="Red Blue", cost=4, power=4, editions=["Core Set#10"]),
        card("Şahin", type="Captain", color="Blue", tribe="Falconer", editions=["Rex#2", "B"]),
        card("Surge", type="Tactic", cost="X", text="Deal X.", rarity="Rare"),
        card("불꽃 기사", type="Ally", cost=2.5),
        card("얼음 기사", type="Ally", cost=3, rarity="Common"),
        card("ゲ", type="Ally"),
        card("Ghost", retired=True),
    ],
    'crew = { zone = "main", require = "-type:Captain" }\n'
    'soft = { require = "cost<3", severity = "warning" }\n'
    'colors = { require = "color<=@captain.color" }',
    [rules.BanList("standard", date(2020, 6, 1), {"imp": 0, "Ogre": 1})],
)


def found(query, **options):
    return [each.name for each in POOL.search(query, **options)]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("sahin", ["Şahin"]),
        ("불꽃", ["불꽃 기사"]),
        ("ケ", []),
        ('!"imp"', ["Imp"]),
        ("!im", []),
        ("o:“draw a”", ["Imp"]),
        ("edition:B t:captain", ["Şahin"]),
        ("set:CORE", ["Ogre"]),
        ('block:"core set"', ["Ogre", "Şahin"]),
        ("c:R,Blue", ["Imp", "Ogre", "Şahin"]),
        ("c>=R,Blue", ["Ogre"]),
        ("c=Red", ["Imp"]),
        ("c<=Red -t:Ally", ["Imp", "Surge"]),
        ("COINS>2 AND cost<4", ["불꽃 기사", "얼음 기사"]),
        ("cost:x", ["Surge"]),
        ("cost!=1 -t:Ally", ["Ogre", "Şahin", "Surge"]),
        ("power>cost", ["Imp"]),
        ("is:foil OR is:multicolor", ["Imp", "Ogre"]),
        ("has:guild", ["Şahin"]),
        ("t:táctica or t:crew cost>1", ["Ogre", "Surge"]),
        ("(t:tactica or t:crew) cost>1", ["Ogre"]),
        ("banned:standard", ["Imp"]),
        ("legal:standard -t:Ally", ["Ogre", "Surge"]),
        ("ghost", []),
        ("is:retired", ["Ghost"]),
        ("-t:Ally order:-cost", ["Ogre", "Imp", "Surge", "Şahin"]),
        ("has:number order:number", ["Şahin", "Ogre"]),
        ("has:rarity order:-rarity", ["Surge", "얼음 기사"]),
    ],
)
def test_query_finds(query, names):
    assert found(query) == names


def test_legality_follows_the_date():
    assert found("banned:standard", on=date(2020, 5, 31)) == []
    assert found("banned:standard", on=date(2020, 6, 1)) == ["Imp"]


def test_a_search_beside_a_deck_reads_its_zones():
    deck = rules.read_decklist(POOL, "Şahin")
    assert found("has:color color<=@captain.color", deck=deck) == ["Şahin"]


@pytest.mark.parametrize(
    ("query", "code", "position", "suggestion"),
    [
        ("cots>=3", "unknown_field", 0, "cost"),
        ('text:"draw a', "unclosed_quote", 5, None),
        ("(type:Ally", "unclosed_bracket", 0, None),
        ("imp)", "unopened_bracket", 3, None),
        ("imp c:Gren", "unknown_value", 6, "Green"),
        ("imp or", "missing_condition", 6, None),
        ("cost:", "missing_value", 5, None),
        ("cost >= 3", "missing_field", 5, None),
        ("cost>powr", "not_a_number", 5, "power"),
        ("cost>X", "symbol_has_no_order", 5, "cost:X"),
        ("text>a", "bad_operator", 4, ":"),
        ("legal:standrd", "unknown_format", 6, "standard"),
        ("is:foyl", "unknown_flag", 3, "foil"),
        ("-order:cost", "misplaced_order", 0, None),
        ("c<=@captain.color", "needs_deck", 3, None),
        ("(" * 30 + "a" + ")" * 30, "nested_too_deep", 20, None),
        ("a" * 2001, "query_too_long", 2000, None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_has_its_position_and_a_suggestion(query, code, position, suggestion):
    with pytest.raises(rules.InputError) as error:
        POOL.search(query)
    (problem,) = error.value.problems
    assert (problem.code, problem.position, problem.suggestion) == (code, position, suggestion)


def test_an_unknown_value_of_an_open_list_matches_nothing_and_says_so():
    results = POOL.search("guild:Falconr")
    assert list(results) == []
    assert [(n.code, n.suggestion) for n in results.notices] == [("no_such_term", "Falconer")]


def test_results_page_and_count():
    results = POOL.search("order:cost")
    assert [each.name for each in results[1:3]] == ["불꽃 기사", "얼음 기사"]
    assert results[-1].name == "ゲ"
    assert results.counts("type", 2) == {"Ally": 3, "Crew": 2}
