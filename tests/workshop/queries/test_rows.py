import json

import pytest

from rules import parse_query

URL = "/games/nameless/manage/queries/"


@pytest.fixture
def ask(admin_client):
    return lambda **values: admin_client.post(URL, values).json()


@pytest.mark.parametrize(
    "text",
    [
        "type:Creature,Spell -rarity:Mythic cost<=3",
        "has:tribe (color:Red or -is:multicolor)",
        '-(text:"draw a" or power>cost)',
        "cost>=-1",
    ],
)
def test_rows_give_back_the_query_that_they_show(ask, bundled, text):
    pool, read = bundled("nameless"), ask(text=text)
    written = ask(rows=json.dumps(read["rows"]))["text"]
    assert parse_query(written, pool.game) == parse_query(text, pool.game)
    assert str(len(pool.search(text))) in read["matches"]


def test_a_reference_is_said_in_words_only_where_there_is_a_deck(ask):
    read = ask(text="color<=@legend.color", references="on")
    assert read["words"] == "Colour stays within the Legend’s Colour."
    assert ask(rows=json.dumps(read["rows"]), references="on")["text"] == "color<=@legend.color"
    assert "mistake" in ask(text="color<=@legend.color")


@pytest.mark.parametrize("text", ["-(cost:1 power:2)", "legal:standard", "cost:1 order:name"])
def test_an_intricate_query_has_words_but_no_rows(ask, text):
    read = ask(text=text)
    assert (read["text"], read["rows"]) == (text, None)
    assert read["words"]


def test_a_typed_value_stays_one_value_and_an_unfinished_row_is_left_out(ask):
    rows = [
        {"field": "name", "test": ":", "values": ['a" or @b']},
        {"field": "type", "test": ":", "values": []},
    ]
    written = ask(rows=json.dumps({"join": "all", "parts": rows}))
    assert written["rows"]["parts"] == [{**rows[0], "reference": ""}]


def test_unreadable_rows_are_refused(admin_client):
    assert admin_client.post(URL, {"rows": "[1"}).status_code == 400


def test_menus_hold_the_games_own_values(admin_client):
    menus = {each["id"]: each for each in admin_client.post(f"{URL}menus/").json()["fields"]}
    assert ["Mythic", "Mythic"] in menus["rarity"]["terms"]
    assert menus["color"]["inZones"][0] == ["@legend.color", "the Legend’s Colour"]
