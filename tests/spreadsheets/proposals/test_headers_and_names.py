"""Headers that are numbered or missing, and columns that must not become titles."""

import pytest

from cardbase.spreadsheets.proposals.columns import Shown, propose
from rules import Kind
from tests.spreadsheets.proposals.test_proposals import column_of, schema_of, sheet_of


@pytest.mark.parametrize(
    "header",
    [
        "0 Name,1 Game Size,2 Rarity",
        "1. Name,2. Game Size,3. Rarity",
        "Name [0],Game Size [1],Rarity [2]",
        "Name (1),Game Size (2),Rarity (4)",
    ],
)
def test_a_headers_place_is_no_part_of_its_label(header):
    schema = schema_of(f"{header}\nImp,2,Common\nElf,3,Rare")
    assert list(schema.fields.values()) == ["name", "game_size", "rarity"]
    assert schema.tables["fields"]["game_size"]["label"] == "Game Size"


def test_such_columns_may_be_moved_and_joined_by_others():
    schema = schema_of("2 Reach,0 Name,1 Cost,Reach\n1,Imp,2,3")
    assert list(schema.fields.values()) == ["reach_2", "name", "cost", "reach"]


def test_headers_that_differ_only_in_their_places_stay_apart():
    schema = schema_of("Name [0],Mana [1],Range [2],Mana [3]\nImp,2,1,3")
    assert list(schema.fields.values()) == ["name", "mana", "range", "mana_2"]


@pytest.mark.parametrize(
    "header",
    [
        "Name,1 star,2 stars",
        "1 gold,2 wood,3 clay",
        "1 player,2 players,3 players",
        "2 Name,5 Gold,7 Wood",
    ],
)
def test_other_figures_stay_in_their_labels(header):
    schema = schema_of(f"{header}\nImp,wood,clay\nElf,ore,hay")
    labels = [table.get("label") for table in schema.tables["fields"].values()]
    assert header.split(",")[-1] in labels


@pytest.mark.parametrize("cell", ["art/{}.png", "{} Queen.JPG", "https://example.org/{}"])
def test_a_row_with_a_picture_is_no_header(cell):
    names = ["Imp", "Elf", "Ogre", "Bat"]
    sheet = sheet_of("".join(f"{name},{cell.format(name)}\n" for name in names))
    assert sheet.cells[sheet.roles["name"]] == names


def test_names_may_be_in_small_letters():
    sheet = sheet_of("1,imp,2,A Small Pest\n2,moss troll,5,A Big Lump\n3,elf,1,A Born Archer")
    assert sheet.roles["name"] == "Column 2"


def test_lists_and_kinds_of_reward_name_no_cards():
    needs = ["[]", "\"['wood', 'clay']\"", "\"['wood']\""]
    rows = "".join(f"{n},{needs[n % 3]},{['flat', 'each'][n % 2]}\n" for n in range(1, 25))
    assert sheet_of(f"hour,needs,reward_type\n{rows}").roles["name"] == "hour"


def test_figures_of_many_shapes_are_no_terms_and_tell_no_cards_apart():
    cells = [*["+1", "2", "+2", "3"] * 30, *(f"{n}/{n + 1}" for n in range(22))]
    rows = "".join(f"Imp {n},{cell}\n" for n, cell in enumerate(cells))
    attack = propose(sheet_of(f"Name,Attack\nImp 0,3\n{rows}"))[1]
    assert (attack.reading.kind, attack.identifies) == (Kind.TEXT, False)


@pytest.mark.parametrize(
    ("header", "cells", "shown"),
    [
        ("Designer", ["Studio", "Guest"], Shown.OFF),
        ("tts_sheet_position", ["1", "2"], Shown.OFF),
        ("Contact", ["one@example.org", "two.b@mail.example.com"], Shown.PRIVATE),
        ("Small", ["imp@2x.png", "imp@2x.png"], Shown.OFF),
        ("Password", ["Swordfish", "Sesame"], Shown.FACE),
    ],
)
def test_what_is_said_of_people_and_programs_stays_off_the_face(header, cells, shown):
    assert column_of(header, cells * 4).shown is shown


def test_logins_are_private():
    columns = propose(sheet_of("Name,Username,Password\nImp,admin,sesame"))
    assert [column.shown for column in columns[1:]] == [Shown.PRIVATE, Shown.PRIVATE]


def test_stacked_tables_that_begin_alike_all_hold_cards():
    guns = "".join(f"{n},gun{n}.png,1,{n},2\n" for n in range(1, 5))
    traps = "".join(f"{n},trap{n}.png,{n},1,0\n" for n in range(1, 4))
    sheet = sheet_of(f"id,src,shots,reach,reload\n{guns}id,src,harm,wait,bait\n{traps}")
    assert sheet.cells["harm"] == ["", "", "", "", "1", "2", "3"]


def test_one_of_two_lettered_columns_does_not_name_the_cards():
    rows = "".join(f"C{n},{'Eyes' if n % 2 else 'Ears'},Hands,{n % 3}\n" for n in range(10, 20))
    assert sheet_of(f"Id,Player A,Player B,Gems\n{rows}").roles["name"] == "Id"


@pytest.mark.parametrize(
    ("cell", "name"), [("Jab {a}, Kick {b}", "Hero"), ("Imp {n}, of Hill {n}", "Next")]
)
def test_lists_of_terms_do_not_name_the_cards(cell, name):
    rows = "".join(f'{"ABC"[n % 3]}yla,"{cell.format(a=n % 3, b=n // 3, n=n)}"\n' for n in range(9))
    assert sheet_of(f"Hero,Next,Type\n{rows}").roles["name"] == name
