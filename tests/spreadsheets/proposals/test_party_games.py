"""Word lists, quizzes and playing cards, which have few of a duelling game's columns."""

import json

import pytest

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.proposals.columns import Shown, propose
from cardbase.spreadsheets.proposals.sheets import MOST_COLUMNS, Sheet
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Source
from rules import Kind
from tests.spreadsheets.proposals.test_proposals import column_of, schema_of, sheet_of, workbook


@pytest.mark.parametrize("header", ["Phrase", "Name"])
@pytest.mark.parametrize("place", [0, 9, 40])
def test_a_comma_in_a_list_of_words_neither_splits_nor_heads_it(header, place):
    words = [f"thing {chr(97 + n % 26) * (n + 1)}" for n in range(45)]
    words.insert(place, "cache in, trash out")
    assert sheet_of("\n".join([header, *words])).cells == {header: words}


@pytest.mark.parametrize("others", ["Answer", "A,B,C"])
def test_an_answer_is_not_the_title_of_its_question(others):
    cells = ["Otter", "Heron", "Newt"][: others.count(",") + 1]
    rows = "".join(f"Who lives in pond {n}?,{f' {n},'.join(cells)} {n}\n" for n in range(12))
    assert "name" not in sheet_of(f"Question,{others}\n{rows}").roles


def test_the_back_of_a_riddle_is_not_its_title():
    rows = "".join(f"Who lives in the pond at house {n}?,Otter {n}\n" for n in range(12))
    assert sheet_of(f"front,back\n{rows}").roles == {"text": "front"}


@pytest.mark.parametrize(
    ("header", "shown"),
    [("OK?", Shown.OFF), ("Text OK", Shown.OFF), ("art_ok", Shown.OFF), ("enter_ok", Shown.FACE)],
)
def test_a_tick_plays_unless_it_approves_the_card_or_a_part_of_it(header, shown):
    assert column_of(header, ["x", "", "x"]).shown is shown


def test_a_position_on_a_pitch_is_no_collectors_number():
    places = [f"{side}{line}" for side in "LCRDA" for line in "BMWFT"]
    column = column_of("Position", places * 3)
    assert (column.use, column.shown) == ("own", Shown.FACE)


def test_the_ranks_of_a_suit_are_printed():
    assert column_of("Number", [*"A23456789JQK", "10"] * 4).shown is Shown.FACE


@pytest.mark.parametrize(
    ("cells", "shown"), [(["0.2", "0.4"], Shown.OFF), (["The Bold", "The Grey"], Shown.FACE)]
)
def test_a_version_plays_only_if_it_is_in_words(cells, shown):
    assert column_of("Version", cells).shown is shown


@pytest.mark.parametrize("cells", [["Ja", "Nein"], ["はい", "いいえ"], ["예", "아니오"]])
def test_yes_and_no_are_known_in_each_language(cells):
    assert column_of("Wild", cells).reading.kind is Kind.FLAG


def test_figures_that_share_a_cell_take_their_labels_from_its_brackets():
    schema = schema_of("Name,Bonus (Fame/Luck)\nImp,1/2\nElf,0/3\n")
    assert [each["label"] for each in schema.tables["fields"].values()] == ["Fame", "Luck"]


def test_a_tab_that_is_too_wide_does_not_have_the_cards_refused():
    wide = [",".join(f"{word} {n}" for n in range(MOST_COLUMNS + 1)) for word in ("Deal", "Car")]
    book = workbook(Words="Guess,Taboo\nCar,Ride\nBee,Hum", Deals="\n".join(wide))
    assert Sheet(book, SiteLimits()).skipped == ["Deals"]


@pytest.mark.parametrize(("count", "noted"), [(2, []), (5, [[1, 2, 3, 4, 5]])])
def test_many_lines_above_the_header_are_not_skipped_in_silence(count, noted):
    sheet = sheet_of("Some words\n" * count + "Name,Cost\nImp,1\nElf,2\n")
    assert [each.values["rows"] for each in sheet.tables[0].notices] == noted


LINES = [f"Sing verse {n} backwards." for n in range(25)]
IMPS = [{"name": f"Imp {n}", "cost": n, "text": "Draw a card."} for n in range(10)]


@pytest.mark.parametrize(
    ("document", "count"),
    [
        (LINES[:3], 3),
        (["Ash", "Birch"], 2),
        ({"truth": LINES[:2], "dare": LINES[2:5]}, 5),
        ({"name": "Base", "cards": ["Ash", "Birch"]}, 2),
        ({"name": "Trees", "words": [f"Ash{n}" for n in range(60)]}, 60),
        ({"black": [{"text": "Why ____ at all?", "pick": 1}] * 4, "white": LINES}, 29),
        ({"packName": "Base", "black": LINES[:4], "white": LINES}, 29),
        ({"name": "Imp", "text": "Flies.", "rulings": LINES[:15]}, 1),
        ({"imps": IMPS, "keywords": [f"Word{n}" for n in range(60)]}, 10),
        ({"imps": IMPS, "decks": [{"name": "All", "main": [imp["name"] for imp in IMPS]}]}, 10),
    ],
)
def test_each_text_of_a_list_may_be_a_card(document, count):
    assert sheet_of(json.dumps(document)).size == count


def test_a_list_of_words_beside_a_file_of_cards_is_left_out():
    files = {"imps.json": IMPS, "colours.json": ["Red", "Blue"]}
    sources = [Source(name, json.dumps(each).encode()) for name, each in files.items()]
    assert Sheet(Bundle(sources), SiteLimits()).skipped == ["colours.json"]


@pytest.mark.parametrize(("first", "count"), [("'Humming.'", 4), ("Desc.", 3), ("Answers", 3)])
def test_a_first_line_that_ends_as_the_others_do_is_a_card(first, count):
    assert sheet_of(f"{first}\nWet socks.\nA late train.\nBees?\n").size == count


@pytest.mark.parametrize(
    ("header", "cell", "shown"),
    [
        ("Prompt", "The elections in town {} are near.", Shown.FACE),
        ("Prompt", "A painting of imp {}, soft lighting", Shown.PRIVATE),
        ("Image prompt", "An imp on hill {}.", Shown.PRIVATE),
    ],
)
def test_a_prompt_plays_unless_it_is_for_an_illustrator(header, cell, shown):
    rows = (
        f'Imp {n},Draw {n} cards from the top of your deck.,"{cell.format(n)}"' for n in range(5)
    )
    _, text, prompt = propose(sheet_of("\n".join([f"Name,Text,{header}", *rows])))
    assert (text.use, prompt.shown) == ("text", shown)


def test_ranks_are_no_copies_when_the_suits_are_shuffled():
    ranks = [3, 7, 1, 8, 2, 5, 4, 6, 2, 6, 8, 3, 5, 1, 7, 4]
    assert column_of("Number", list(map(str, ranks))).use != "copies"


def test_an_effect_that_is_only_ever_true_is_a_flag():
    sheet = sheet_of("Name,Effect damage,Effect shield\nImp,2,true\nElf,3,")
    assert [each.reading.kind for each in propose(sheet)][1:] == [Kind.NUMBER, Kind.FLAG]


def test_one_side_of_a_tile_is_not_its_title():
    rows = "".join(f"{n},Road {n % 3},Moor {n % 4},Lake {n % 5}\n" for n in range(1, 13))
    assert sheet_of(f"id,left,up,right\n{rows}").roles["name"] == "id"


def test_a_second_deck_whose_header_says_cards_is_read():
    prompts = "".join(f"Why is pond {n} so very cold?,PICK 2,Base\n" for n in range(9))
    answers = "".join(f"Otter {n},Base\n" for n in range(12))
    book = workbook(
        Black=f"Prompt Cards,Special,Set\n{prompts}", White=f"Response Cards,Set\n{answers}"
    )
    assert Sheet(book, SiteLimits()).size == 21


def test_a_tab_of_scribbles_under_a_few_labels_holds_no_cards():
    cards = "Name,Type,Text\nImp,Beast,Bites the hand twice.\nElf,Kin,Runs into the wood."
    steps = "".join(f"{n},Step {n},,Draw {n} cards and then rest.,{n}0\n" for n in range(1, 5))
    book = workbook(Cards=cards, Ladders=f",Point ladder,Wood ladder,,\n{steps}")
    assert Sheet(book, SiteLimits()).skipped == ["Ladders"]
    events = "".join(f"Flood {n},Wet,Lose {n} of your cards.,{n}\n" for n in range(1, 5))
    assert Sheet(workbook(Cards=cards, Events=f"Event,Season,,\n{events}"), SiteLimits()).size == 6
