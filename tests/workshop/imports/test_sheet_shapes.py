"""Sheets that are laid out for the eye: merged headers, headings, sums, a column for each card."""

import io

import openpyxl
import pytest

from rules import Kind
from tests.workshop.imports.test_changed_workbooks import ROWS, book, box, text

UPPER = ["Name", "Cost", "", "Effect", "Qty"]
LOWER = ["", "Gold", "Wood", "", ""]
BIRDS = [[name, n % 3, n % 2, effect, n % 4 + 1] for name, _, n, effect in ROWS]
BOX = {row[0]: row[4] for row in BIRDS}
PLAIN = ["Name", "Gold", "Wood", "Effect", "Qty"]


def merged(rows, *ranges):
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append([None if cell == "" else cell for cell in row])
    for each in ranges:
        workbook.active.merge_cells(each)
    workbook.save(saved)
    return saved.getvalue()


def sideways(rows):
    return [list(column) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize(
    "sheet",
    [
        text([UPPER, LOWER, *BIRDS]),
        text([["Birds of the coast"], [], UPPER, LOWER, *BIRDS[:5], UPPER, LOWER, *BIRDS[5:]]),
        merged([UPPER, LOWER, *BIRDS], "A1:A2", "B1:C1", "D1:D2", "E1:E2"),
    ],
    ids=["csv", "repeated", "merged"],
)
def test_a_header_of_two_rows_is_one_header(game, sheet):
    tide = game(sheet)
    assert box(tide) == BOX
    assert tide.shown("cost_wood") == {row[0]: str(row[2]) for row in BIRDS}
    assert "read together as the header" in tide.run(sheet).err
    assert tide.report(text([UPPER, LOWER, ["Gull", 7, *BIRDS[0][2:]]]))["changed"]
    assert tide.shown("cost_gold")["Gull"] == "7"


@pytest.mark.parametrize(
    ("upper", "lower", "fields"),
    [
        ("Name,Damage,,", ",1,2,3", ["damage_1", "damage_2", "damage_3"]),
        ("Name,Attack,,", ",Name,Cost,Text", ["attack_name", "attack_cost", "attack_text"]),
        ("Name,Cost,,Weight", ",Gold,Wood,kg", ["cost_gold", "cost_wood", "weight_kg"]),
        ("Name,Price,,", ",Type,Amount,Level", ["price_type", "price_amount", "price_level"]),
    ],
)
def test_the_lower_row_says_what_is_meant_by_the_upper(game, upper, lower, fields):
    tide = game(f"{upper}\n{lower}\nGull,4,5,6\nTern,5,6,7\n")
    assert [tide.shown(name)["Gull"] for name in fields] == ["4", "5", "6"]
    assert box(tide) == {"Gull": 1, "Tern": 1}


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Cost,Text,\nGull,,Flies,shy\nTern,2,Dives,\n",
        "Name,Cost,Text,\n,,Draw a card.,shy\nTern,2,Dives,\n",
        "Note,Sea birds,,\n,Name,Cost,Text\nold,Gull,1,Flies\nnew,Tern,2,Dives\n",
    ],
)
def test_a_first_card_or_a_title_is_no_part_of_the_header(game, sheet):
    tide = game(sheet)
    assert (len(tide.cards), tide.shown("cost")["Tern"]) == (2, "2")


@pytest.mark.parametrize(
    "headings",
    [("DIVERS", "WADERS"), ("Divers:", "Waders (5)"), ("Diving cards", "Cartas de playa")],
)
def test_headings_need_no_empty_row_above_them(game, headings):
    sheet = text([PLAIN, headings[:1], *BIRDS[:5], headings[1:], *BIRDS[5:]])
    tide = game(sheet)
    assert box(tide) == BOX
    assert f"“{headings[1]}” was taken as a heading" in tide.run(sheet).err


@pytest.mark.parametrize(
    ("bare", "case"),
    [(("TNT", "Crane"), str), (("Egret", "Crane"), str), (("IBIS", "EMU"), str.upper)],
)
def test_cards_that_have_only_a_name_so_far_stay(game, bare, case):
    birds = [[case(name), *rest] for name, *rest in BIRDS]
    assert len(game(text([PLAIN, bare[:1], *birds[:5], bare[1:], *birds[5:]])).cards) == 12


def test_counts_past_an_empty_column_stay_with_their_cards_despite_subtotals(game):
    rows = [[*PLAIN[:4], "", "Qty", "Eggs"]]
    for at, bird in enumerate(BIRDS):
        rows += [[*bird[:4], "", bird[4], 2], *[["", "", "", "", "", 9, 4]] * (at % 2)]
    assert box(game(book({"Birds": rows}))) == BOX


@pytest.mark.parametrize("save", [text, lambda rows: book({"Birds": rows})])
def test_a_column_for_each_card_is_read_as_a_row(game, command, save):
    tide = game(save([["Birds of the coast"], [], *sideways([PLAIN, *BIRDS])]))
    assert box(tide) == BOX
    later = [PLAIN, ["Gull", "X", *BIRDS[0][2:]], *BIRDS[1:], ["Emu", 1, 1, "Run away.", 2]]
    assert "each other column is a card" in tide.run(save(sideways(later))).err
    assert (box(tide), tide.shown("gold")["Gull"]) == (BOX | {"Emu": 2}, "X")
    assert tide.report(command("export_cards", "tide").out)["unchanged"] == 11


def test_one_card_on_its_side_is_a_correction(game):
    tide = game(text(sideways([PLAIN, *BIRDS])))
    tide.run(text(sideways([PLAIN, ["Gull", 7, *BIRDS[0][2:]]])))
    assert (box(tide), tide.shown("gold")["Gull"]) == (BOX, "7")


def test_a_sheet_on_its_side_may_bring_a_new_symbol(game):
    tide = game(text([PLAIN, *BIRDS]))
    tide.run(text(sideways([PLAIN, ["Gull", "?", *BIRDS[0][2:]], *BIRDS[1:]])), "--extend")
    assert tide.shown("gold")["Gull"] == "?"


def test_a_folder_of_one_card_files_may_bring_a_new_symbol(game, command, tmp_path):
    tide = game(text([PLAIN, *BIRDS]))
    (folder := tmp_path / "later").mkdir()
    for name, gold in ("Gull", "?"), ("Tern", "1"):
        (folder / f"{name}.json").write_text(f'{{"Name": "{name}", "Gold": "{gold}"}}')
    assert command("import_cards", "tide", folder, "--extend").status == 0
    assert tide.shown("gold")["Gull"] == "?"


def test_an_error_in_a_sheet_on_its_side_names_its_cell(game):
    tide = game(text([PLAIN, *BIRDS]))
    result = tide.run(
        book({"Birds": sideways([PLAIN, BIRDS[0], ["Tern", "#REF!", *BIRDS[1][2:]], *BIRDS[2:]])})
    )
    assert result.status == 2
    assert "row 2, column “C”: The cell shows the error" in result.err


@pytest.mark.parametrize(
    "side",
    [
        [
            ["Column", "Kind", "Needed", "Means"],
            *([each, "text", "yes", "See above."] for each in PLAIN),
        ],
        [
            ["Sum", "Red", "Blue", "Green"],
            *([each, 1, 2, 3] for each in ("Count", "Cost", "Level")),
        ],
    ],
    ids=["legend", "sums"],
)
def test_a_tab_about_the_columns_is_not_turned(game, side):
    sheet = book({"Birds": [PLAIN, *BIRDS], "Summary": side})
    assert "each other column" not in game(sheet).run(sheet, "--tab", "Summary", "--dry-run").err


def test_a_header_that_was_sorted_among_the_cards_loses_none(game):
    shuffled = text([["Birds of the coast"], *sorted([PLAIN, *BIRDS])])
    tide = game(shuffled)
    assert list(box(tide).items()) == sorted(BOX.items())
    assert "were read as cards: 2, 3, 4, 5." in tide.run(shuffled).err
    assert tide.report(text([PLAIN, *BIRDS]))["unchanged"] == 10
    assert "row 2, column “Gold”" in tide.run(shuffled.replace("Auk,2", "Auk,#REF!")).err


@pytest.mark.parametrize(
    "above", [["Weight", 1, 2, "", 1], ["Total", 9, 5, "", 23], [1, 2, 3, 4, 5]]
)
def test_figures_above_the_header_are_no_card(game, above):
    assert box(game(text([above, PLAIN, *BIRDS]))) == BOX


@pytest.mark.parametrize("card", ["Piano,Key,Music,Play", "Paint,Colour,Picture,Brush"])
def test_a_card_of_words_is_no_header_for_having_a_known_one(game, card):
    sheet = f"Word,Ban 1,Ban 2,Ban 3\nBeach,Sand,Sea,Sun\n{card}\nCoffee,Bean,Cup,Morning\n"
    tide = game(sheet)
    assert tide.shown("ban_3") == {
        r[0]: r[3] for r in (x.split(",") for x in sheet.splitlines()[1:])
    }
    assert tide.report(sheet)["unchanged"] == 3


def test_another_table_above_the_header_gives_no_cards(game):
    teams = [["Team", "Wins", "Losses", "Captain", "Ties"], ["Reds", 3, 1, "Ann", 2], []]
    assert box(game(text([*teams, PLAIN, *BIRDS]))) == BOX


def test_a_first_card_of_words_is_no_header_either(game):
    tide = game("Word,Ban 1,Ban 2\nPiano,Key,Music\nBeach,Sand,Sea\n")
    assert set(tide.cards) == {"Piano", "Beach"}


def test_a_count_may_have_a_word_or_a_remark(game, command):
    counts = {
        "Auk": "2 copies",
        "Emu": "３枚",
        "Tern": "4 (2 in a duel)",
        "Gull": "5 each",
        "Knot": "x2",
    }
    tide = game(text([["Name", "Copies"], *counts.items()]))
    assert box(tide) == {"Auk": 2, "Emu": 3, "Tern": 4, "Gull": 1, "Knot": 2}
    assert all(each in command("export_cards", "tide").out for each in counts.values())


@pytest.mark.parametrize("first", [["Question"] * 4, ["Key", "Rule", "Picture", "Question"]])
def test_known_words_in_the_first_column_turn_no_ordinary_sheet(game, first):
    rest = ["Sing.,1,2", "Dance.,,", "Hop.,2,1", "Clap.,3,3"]
    rows = "".join(f"{a},{b}\n" for a, b in zip(first, rest, strict=True))
    assert sorted(game(f"Sort,Dare,Luck,Wit\n{rows}").shown("luck").values()) == ["", "1", "2", "3"]


def test_a_tabs_checkboxes_are_flags_beside_tabs_that_lack_them(game):
    birds = [["Name", "Cost", "Text", "Dives"]]
    birds += [[row[0], row[1], row[3], at < 2] for at, row in enumerate(BIRDS)]
    fish = [["Name", "Cost", "Text"], ["Cod", 1, "Swim away."], ["Eel", 2, "Hide a card."]]
    tide = game(book({"Birds": birds, "Fish": fish}))
    assert tide.pool.game.fields["dives"].kind is Kind.FLAG
    assert sorted(tide.shown("dives").values()) == [""] * 2 + ["FALSE"] * 8 + ["TRUE"] * 2
