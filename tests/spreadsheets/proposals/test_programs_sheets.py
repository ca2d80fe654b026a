"""Sheets that a program reads, with its explanations, gaps, keys and codes."""

import pytest

from cardbase.spreadsheets.proposals.columns import Shown, propose
from cardbase.spreadsheets.proposals.fields import write_schema
from rules import Kind
from tests.spreadsheets.proposals.test_proposals import column_of, sheet_of

IMPS = "".join(f"{n},Imp {n},{n},2\n" for n in range(1, 5))


@pytest.mark.parametrize(
    ("below", "cards"),
    [
        ("must be unique,what it is called,mana to pay,life at first\n", 4),
        ("唯一标识,名字,消耗,生命\nint,string,int,int\n", 4),
        ("promo,Chaos Imp,varies,none\n", 5),
        ("see text,Chaos Imp,see text,see text\n", 5),
    ],
)
def test_a_row_that_explains_the_columns_is_no_card(below, cards):
    assert sheet_of(f"Id,Name,Expend,Life\n{below}{IMPS}").size == cards


@pytest.mark.parametrize(("amount", "shown"), [("{0}", Shown.FACE), ("some", Shown.OFF)])
def test_the_figures_for_the_gaps_of_a_text_stay_on_the_face(amount, shown):
    rows = "".join(f"Imp {n},Deal {amount} damage.,{n}\n" for n in range(2, 8))
    assert propose(sheet_of(f"Name,Text,Arg0\n{rows}"))[2].shown is shown


@pytest.mark.parametrize(("uses", "shown"), [(3, Shown.FACE), (1, Shown.OFF)])
def test_icons_that_recur_stand_for_things_in_the_game(uses, shown):
    icons = ["leaf", "crown", "castle", "clock", "factory", "bulb"]
    assert column_of("Icon 1", icons * uses).shown is shown


def test_numbered_keys_stay_off_the_face():
    assert column_of("Thing", [f"Card{n:04}_Shade" for n in range(20)]).shown is Shown.OFF


@pytest.mark.parametrize(
    ("cells", "shown"),
    [(["Sparks/SmokeRing", "Sparks/ash_01"], Shown.OFF), (["Beast/Wolf", "Beast/Cat"], Shown.FACE)],
)
def test_an_engines_files_stay_off_the_face(cells, shown):
    assert column_of("Thing", cells).shown is shown


def test_yes_and_no_name_no_cards():
    rows = "".join(f"{n},red,{'yes' if n == 3 else 'no'}\n" for n in (7, 3, 9, 5))
    assert sheet_of(f"Points,Color,Wild\n{rows}").roles["name"] == "Points"


@pytest.mark.parametrize(("header", "named"), [("Card", False), ("Name", True)])
def test_a_few_letters_beside_many_texts_name_no_cards(header, named):
    rows = "".join(f"{'WR'[n % 2]},What did you do on day {n}?\n" for n in range(30))
    assert ("name" in sheet_of(f"{header},Text\n{rows}").roles) is named


def test_ranks_in_a_short_sheet_are_no_copies():
    rows = "".join(f"Imp {n},{'AB'[n // 8]},{n % 8 + 1}\n" for n in range(10))
    assert "copies" not in sheet_of(f"Name,Letter,Number\n{rows}").roles


@pytest.mark.parametrize("first", ["null", "1", "true", "-2.5"])
def test_json_rows_may_begin_with_any_value(first):
    sheet = sheet_of(f'[\n [\n {first}, "Name", "Cost"],\n [2, "Imp", 3],\n [3, "Elf", 4]]')
    assert sheet.cells["Name"] == ["Imp", "Elf"]


def test_a_card_as_a_web_page_stays_off_the_face():
    rows = "".join(f"Imp {n},Deal {n} damage.,<div class='card'>Imp {n}</div>\n" for n in range(9))
    assert propose(sheet_of(f"Name,Text,Output\n{rows}"))[2].shown is Shown.OFF


def test_a_first_row_with_a_code_like_those_below_it_is_a_card():
    assert sheet_of("C1,Knockdown\nC2,Mean\nH1,Patience\nSK,Nim\n").size == 4


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("Pay {} ;", Shown.OFF),
        ("on play draw_n_cards {}", Shown.OFF),
        ("Pay {}; then draw.", Shown.FACE),
        ("Gain {} {{fire_and_ice}}", Shown.FACE),
        ("1.{}.0", Shown.OFF),
        ("1{}.000.000", Shown.FACE),
    ],
)
def test_scripts_and_versions_stay_off_the_face_and_their_lookalikes_on_it(cell, shown):
    rows = "".join(f"Imp {n},It flies over the sea.,{cell.format(n)}\n" for n in range(9))
    assert propose(sheet_of(f"Name,Text,Deed\n{rows}"))[2].shown is shown


def test_a_nested_key_is_labelled_in_words():
    sheet = sheet_of("name,period.label,approx.\nImp,Dawn,1\n")
    fields = write_schema(sheet, propose(sheet)).tables["fields"]
    assert [each["label"] for each in fields.values()] == ["Period label", "approx."]


@pytest.mark.parametrize(
    ("headers", "cells", "shown"),
    [
        (",", "x{}", Shown.FACE),
        (",,", ",x{}", Shown.OFF),
        (",,Might", ",x{}", Shown.FACE),
        ("," * 12 + "Otter", "," * 11 + "x{}", Shown.OFF),
        ("," * 12 + "Cost", "," * 11 + "{}", Shown.FACE),
        (",Output,", '"{{""imp"": {0}}}",x{0}', Shown.OFF),
        (",Unused0", "{}", Shown.OFF),
    ],
)
def test_working_space_beside_the_table_stays_off_the_face(headers, cells, shown):
    rows = "".join(f"Imp {n},It flies over the sea.,{cells.format(n)}\n" for n in range(9))
    assert propose(sheet_of(f"Name,Text{headers}\n{rows}"))[-1].shown is shown


def test_counts_under_number_are_copies_though_their_sum_stands_below():
    rows = "".join(f"Imp {n},{count}\n" for n, count in enumerate((40, 8, 8, 40, 8, 40)))
    assert sheet_of(f"Name,Number\n{rows},144\n").roles["copies"] == "Number"


@pytest.mark.parametrize(("made", "shown"), [(8, Shown.OFF), (2, Shown.FACE)])
def test_keys_that_were_made_from_names_stay_off_the_face(made, shown):
    letters = "abcdefghijklmnop"
    words = [f"moss{x}" if n < made else f"{x}fern" for n, x in enumerate(letters)]
    rows = "".join(f"Moss {x.upper()},{word}\n" for x, word in zip(letters, words, strict=True))
    assert propose(sheet_of(f"Name,Thing\n{rows}"))[1].shown is shown


@pytest.mark.parametrize(("header", "kind"), [("isRanged", Kind.FLAG), ("Range", Kind.NUMBER)])
def test_noughts_under_a_question_are_noes(header, kind):
    assert column_of(header, ["0", "0", "0"]).reading.kind is kind


@pytest.mark.parametrize(("cell", "shown"), [("drawCard", Shown.OFF), ("McCoy", Shown.FACE)])
def test_a_programs_word_for_the_effect_stays_off_the_face(cell, shown):
    rows = "".join(f"Imp {n},Draw a card from your deck.,{cell}\n" for n in range(4))
    assert propose(sheet_of(f"Name,Text,Thing\n{rows}"))[2].shown is shown


@pytest.mark.parametrize(
    ("header", "cells", "shown"),
    [
        ("Model", ["/Game/Meshes/Imp.Imp", "/Game/Meshes/Elf.Elf"], Shown.OFF),
        ("Reach", ["/near/far", "/far"], Shown.FACE),
        ("idleAnimation", ["Bob", "Sway"], Shown.OFF),
        ("Anima", ["Bob", "Sway"], Shown.FACE),
        ("hasPortrait", ["yes", "no"], Shown.OFF),
        ("hasWings", ["yes", "no"], Shown.FACE),
        ("cardCode", ["House", "Farm"], Shown.OFF),
        ("Code", ["Falcon", "Heron"], Shown.FACE),
    ],
)
def test_an_engines_assets_and_keys_stay_off_the_face(header, cells, shown):
    assert column_of(header, cells).shown is shown
