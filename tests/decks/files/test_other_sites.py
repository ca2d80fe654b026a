"""Files as deck sites and other programs write them: ids, zones as keys and columns, and more."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from cardbase.core.problems import describe_problem
from decks.files.reading import read_deck_file
from decks.files.writing import FORMS, write_deck_file
from tests.rules.tidefall import card, pool


def with_id(name, key, **values):
    made = card(name, **values)
    made.printings = (rules.Printing(int(key[-1]), {}, key=key),)
    return made


CARDS = [
    with_id("Ada", "01001", type="Captain"),
    with_id("Imp", "01002"),
    with_id("Hit // Run", "AB01-003"),
    with_id("Dart", "4", color="Red"),
    with_id("Dart", "5", color="Blue"),
    with_id("4", "6"),
]
POOL = pool(CARDS, "[formats.duel.rules]", identity=["name", "color"])
DECK = [("captain", 1, "Ada"), ("main", 3, "Imp"), ("side", 2, "Hit // Run")]
ONLINE = """<?xml version="1.0" encoding="utf-8"?>
<Deck xmlns:xsd="http://www.w3.org/2001/XMLSchema">
  <NetDeckID>0</NetDeckID>
  <Cards CatID="4" Quantity="3" Sideboard="false" Name="Imp" Annotation="0" />
  <Cards CatID="70" Quantity="1" Sideboard="false" Name="Ada" />
  <Cards CatID="71" Quantity="2" Sideboard="true" Name="Hit/Run" />
</Deck>"""


def read(source):
    text = source if isinstance(source, str) else json.dumps(source)
    return read_deck_file(POOL, text.encode())[0]


def summary(entries):
    return sorted((each.zone, each.count, POOL.names.label(each.card)) for each in entries)


def notices(deck):
    return " ".join(map(describe_problem, deck.notices))


@pytest.mark.parametrize(
    "source",
    [
        {"captain": "01001", "main": {"01002": 3}, "side_deck": ["AB01-003", "ab01-003"]},
        {"Captain": 1001, "deck": [1002, 1002, 1002], "SB": {"id": "AB01-003", "count": 2}},
        {
            "captain": {"id": "01001", "count": 1},
            "deck": [{"id": 1002, "count": 3}],
            "sideboard": [{"code": "AB01-003", "qty": 2}],
            "maybeboard": None,
        },
        {"captain": {"name": "Ada"}, "main": "2 Imp\nImp", "side": {"Hit // Run": {"qty": 2}}},
        {"data": [{"id": 7, "cards": {"01001": 1, "01002": 3}, "side": {"AB01-003": 2}}]},
        {"deck": {"captain": ["Ada"], "main": {"Imp": 3}, "side": ["2 Hit // Run"]}},
        {
            "boards": {
                "mainboard": {
                    "count": 4,
                    "cards": {
                        "x1": {"quantity": 3, "card": {"id": "q", "name": "Imp", "quantity": 9}},
                    },
                },
                "captain": {"x2": {"id": 5, "card": {"name": "Ada", "set": {"code": "Z"}}}},
                "sideboard": {"cards": {"x3": {"quantity": 2, "card": {"name": "Hit // Run"}}}},
            }
        },
        ONLINE,
        "#created by ...\n#main\n1002\n1002\n1002\n#captain\n1001\n!side\nAB01-003\nAB01-003\n",
        "Card Name,Quantity,ID #,Set,Collector #,Premium,Sideboarded,\n"
        '"Imp",3,4,ZZ,1/9,No,No\n"Ada",1,8,ZZ,2/9,Yes,No\n"Hit/Run",2,9,ZZ,,No,Yes',
        "amount;card_name;is_sideboard\n3;Imp;0\n1;Ada;0\n2;Hit // Run;1",
        "Name,Main,Sideboard\nImp,3,\nAda,,\nHit // Run,0,2",
        "id,qty,zone\n1002,3,\n1001,1,\nAB01-003,2,side",
        "Card number,Count,Side deck?\n01002,3,\n01001,1,\nAB01-003,2,x",
    ],
)
def test_each_shape_gives_the_same_deck(source):
    deck = read(source)
    assert (summary(deck.entries), deck.unknown) == (DECK, ())


def test_a_name_wins_over_an_id_and_an_id_chooses_among_namesakes():
    deck = read({"main": ["4", {"id": 4, "count": 2}, {"name": "Dart", "id": 5, "count": 3}]})
    assert summary(deck.entries) == [
        ("main", 1, "4"),
        ("main", 2, "Dart (Red)"),
        ("main", 3, "Dart (Blue)"),
    ]


def test_an_id_beside_an_unknown_name_is_only_a_suggestion():
    deck = read({"main": [{"name": "Diablillo", "id": 1002, "count": 3}, {"id": 99, "qty": 2}]})
    assert deck.entries == ()
    assert [(each.text, each.count) for each in deck.unknown] == [("3 Diablillo", 3), ("2 99", 2)]
    assert deck.unknown[0].suggestions[0] == "Imp"


def test_other_keys_are_passed_over_with_a_notice():
    about = {"metadata": {"name": "Mine", "author": "Me"}, "description_md": "Go!", "xp": None}
    deck = read({**about, "format": "Duel", "id": 5, "tokens": ["Imp"], "main": ["Imp"]})
    assert (deck.title, deck.format, deck.notes, deck.size()) == ("Mine", "duel", "Go!", 1)
    assert "“tokens” is no zone" in notices(deck)
    assert "passed over: metadata.author, id." in notices(deck)
    assert "“Nope” is not a format" in notices(read({"format": "Nope", "main": []}))


@pytest.mark.parametrize(
    "source",
    [
        {"main": {"Imp": 3}, "maybeboard": {"Imp": 2}},
        "Count,Name,Board\n3,Imp,main\n2,Imp,Maybeboard",
        "Count,Name,Maybeboard\n3,Imp,false\n2,Imp,true",
    ],
)
def test_a_maybeboard_stays_out_of_the_deck(source):
    deck = read(source)
    assert (deck.size(), summary(deck.considering)) == (3, [("considering", 2, "Imp")])


def test_a_doubtful_column_is_noticed_or_refused():
    deck = read("Count,Name,Sideboard\n3,Imp,2")
    assert summary(deck.entries) == [("main", 3, "Imp"), ("side", 2, "Imp")]
    assert "on top of the count" in notices(deck)
    assert "read as yes" in notices(read("Count,Name,Sideboard\n3,Imp,1"))
    assert summary(read("Count,Name,Deck,Captain\n3,Imp,2,Ada").entries) == [("main", 3, "Imp")]
    with pytest.raises(rules.InputError) as error:
        read("Count,Name,Sideboarded\n3,Imp,No\n1,Imp,half")
    assert "line 3: “half” under “Sideboarded”" in describe_problem(error.value.problems[0])


def test_overlong_notes_are_cut_with_a_notice():
    deck = read({"notes": "\0\ud800" + "a" * 30_000, "main": ["Imp"]})
    assert (len(deck.notes), deck.notes[:3]) == (20_000, "\ufffd\ufffda")
    assert "first 20000 characters" in notices(deck)


lines = ["3 Imp", "", "```", "# Plan", "  - a, b; c\td", '"=1"', "<b>&amp;", "Format: duel", "리"]


@given(st.lists(st.sampled_from(lines), max_size=6).map("\n".join).map(str.strip))
def test_format_notes_and_considering_come_back_from_every_form(notes):
    deck = read({"captain": "Ada", "main": {"Imp": 3}, "maybe": {"Ada": 1, "Imp": 2, "Ipm": 2}})
    deck = replace(deck, format="duel", notes=notes)
    for form in FORMS:
        again = read(write_deck_file(POOL, deck, form).decode())
        assert (form, again.format, again.notes, again.notices) == (form, "duel", notes, ())
        assert (set(again.entries), set(again.considering)) == (
            set(deck.entries),
            set(deck.considering),
        )
        assert [(each.zone, each.count) for each in again.unknown] == [("considering", 2)]


def test_a_row_that_adds_up_the_counts_is_passed_over():
    deck = read("Name,Count\nImp,3\nAda,1\nTotal,4")
    assert (deck.size(), deck.unknown) == (4, ())
    assert "“4 Total” was passed over" in notices(deck)
    assert [line.text for line in read("Name,Count\nImp,3\nTotal,2").unknown] == ["2 Total"]


@pytest.mark.parametrize("source", ["３ Ｉｍｐ", "Name,Count\nＩｍｐ,3"])
def test_full_width_letters_name_their_card(source):
    assert summary(read(source).entries) == [("main", 3, "Imp")]
