"""Sheets as designers keep them, made into games with no option, and printed."""

import json
from pathlib import Path

import pypdfium2
import pytest

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of

INPUTS = Path(__file__).with_name("inputs")


@pytest.fixture
def box(command, tmp_path):
    """`box(source)` makes the game `made`, and gives the text on each card of its box."""

    def make(source, *chosen):
        made = command("new_game", "made", INPUTS / source)
        assert made.status == 0, made.err
        make.said = made.out + made.err
        out = tmp_path / "box.pdf"
        flags = (*(chosen or ["--box"]), "--paper", "90x110", "--marks", "none", "--low-ink")
        assert command("print_cards", "made", *flags, "-o", out).status == 0
        pages = pypdfium2.PdfDocument(out.read_bytes())
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]

    return make


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "faces"),
    [
        ("count-column.csv", ["Moss Troll"] * 4 + ["Reed Piper"] * 3 + ["Tin Heron"]),
        ("german-headers.csv", ["Moostroll"] * 4 + ["Schilfpfeifer"] * 3 + ["Fliegt."]),
        ("spanish-headers.csv", ["Trol de Musgo"] * 4 + ["Rara"] * 3 + ["Vuela."]),
        ("terms-mangle-values.csv", ["N/A", "2/4 Rope", "5/5/10 m", "1,5 g", "N/A", "10/20/50 m"]),
        ("same-name-rows.csv", ["one coin", "one card", "Skip a turn"] + ["Coin"] * 3),
        ("mostly-numbers.csv", ["1", "12", "6", "2", "3", "4", "single use", "20/30/32"]),
        ("no-header.csv", ["Moss Troll", "A bard who draws a card.", "Tin Heron"]),
        ("yaml.yml", ["Blocks twice.", "Reed Piper"]),
        ("print-order.csv", ["Zebra Gate"] * 2 + ["Second.", "Level 2 Cave", "Apple in a Jar"]),
        ("unlabelled-types.csv", ["Cost type: wood", "Gain type: wood", "Gain type: glass"]),
        ("ods-padding.ods", [""]),
    ],
)
def test_the_box_holds_what_the_sheet_says(box, source, faces):
    printed = box(source)
    assert len(printed) == len(faces)
    assert [face for face, text in zip(faces, printed, strict=True) if face not in text] == []


@pytest.mark.parametrize(
    ("source", "tab", "count"),
    [("side-tab-wins.xlsx", "Cartas", 3), ("side-tab-joins.xlsx", "Cards", 2)],
)
def test_side_tabs_give_no_cards_and_the_tabs_used_are_named(box, source, tab, count):
    assert len(box(source)) == count
    assert f"Cards were read from: {tab}." in box.said


def test_a_workbooks_numbers_print_as_its_cells_show_them(box):
    printed = " ".join(box("number-formats.xlsx"))
    assert all(shown in printed for shown in ("25%", "5.2"))


@pytest.mark.parametrize(
    ("sheet", "starts"),
    [
        ("North,East\n1,5\n-2,3", ["North: 1", "North: -2"]),
        ("Bird,East\nGull,5\nTern,3", ["Gull", "Tern"]),
        ("Nombre,Este\n7,5\nAs,3", ["7", "As"]),
    ],
)
def test_a_figure_that_stands_in_for_a_name_keeps_its_label(box, tmp_path, sheet, starts):
    (tmp_path / "cards.csv").write_text(sheet)
    for face, start in zip(box(tmp_path / "cards.csv"), starts, strict=True):
        assert face.startswith(start)
        assert face.partition("90 ×")[0].count(start.split()[-1]) == 1


def test_among_cards_without_names_one_without_text_counts_too(box, tmp_path):
    rows = "Task,,Sing the first song that comes to mind.\nTask,,Tell of a lie that you told.\n"
    (tmp_path / "cards.csv").write_text(f"Type,Points,Text\nPrize,3,\n{rows}")
    assert "Prize" in box(tmp_path / "cards.csv")[0]


def test_working_columns_stay_off_the_face_and_notes_are_private(box, client, bundled):
    printed = " ".join(box("working-columns.csv"))
    assert not any(word in printed for word in ("pics", "example", "playtest", "front.html"))
    page = client.get(f"/games/made/cards/{bundled('made').cards[0].id}/", follow=True).text
    assert "front.html" in page
    assert "Too strong" not in page
    assert "Picture: art" in box.said


def test_an_illustration_beside_the_sheet_is_art(box, bundled):
    assert "Blocks twice." in box("image-column")[0]
    art = bundled("made").cards[0].printings[0].art
    assert Game.objects.get(slug="made").files.filter(path=f"art/{art}").exists()


def test_error_cells_erase_nothing(command):
    before = command("export_cards", "nameless").out
    result = command("import_cards", "nameless", INPUTS / "error-cells.xlsx")
    assert result.status != 0
    assert "#REF!" in result.out + result.err
    assert command("export_cards", "nameless").out == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rows"), [("pokemon", 537), ("lorcana", 432), ("arkham", 216), ("vtes", 2364)]
)
def test_published_games_keep_every_row(corpora, command, bundled, name, rows):
    source = corpora / "published" / name
    assert command("new_game", "made", source).status == 0
    assert sum(len(card.printings) for card in bundled("made").cards) == rows
    assert "0 added, 0 changed" in command("import_cards", "made", source).out


@pytest.mark.slow
def test_a_published_cards_nested_attacks_are_on_its_face(corpora, box):
    source = corpora / "published" / "pokemon" / "sv1.json"
    cards = json.loads(source.read_bytes())
    card = next(c for c in cards if len(c.get("attacks", ())) > 1)
    printed = " ".join(box(source, "--query", f'!"{card["name"]}"'))
    for attack in card["attacks"]:
        assert all(attack[key] in printed for key in ("name", "damage", "text"))


def test_a_failed_look_up_is_not_printed(box, tmp_path):
    (tmp_path / "cards.csv").write_text("Name,Power\nImp,#N/A\nElf,2\n")
    imp, elf = box(tmp_path / "cards.csv")
    assert ("N/A" in imp, "Power" in imp, "Power" in elf) == (False, False, True)


def test_a_face_crowded_with_noughts_shows_only_what_the_card_has(box, tmp_path):
    wares = [f"Ware {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    rows = [["Name", "Cost", *wares], ["Mill", "0", "3", *["0"] * 25], ["Hut", "1", "0", "2"]]
    (sheet := tmp_path / "wide.csv").write_text("\n".join(map(",".join, rows)))
    mill, hut = (page.partition(" 90 ")[0] for page in box(sheet))
    assert mill == "Mill 0 3 Ware A"
    assert hut == "Hut 1 0 Ware A 2 Ware B"


def test_a_column_without_a_header_is_printed_without_a_label(box, tmp_path):
    rows = (
        "Imp,Flies over any wall in its way.,Burns a card when it lands.\n"
        "Elf,Draws a card when it is played.,Heals a friend when it leaves.\n"
    )
    (sheet := tmp_path / "bare.csv").write_text(rows)
    imp, _ = box(sheet)
    assert imp.startswith("Imp Flies over any wall in its way. Burns a card when it lands.")


def test_a_dash_for_a_blank_text_is_not_printed(box, tmp_path):
    rows = "Name,Power,Boon\nImp,-,-\nElf,2,Draw a card when it lands.\nOrc,3,-\n"
    (sheet := tmp_path / "dashes.csv").write_text(rows)
    imp, elf, _ = (page.partition(" 90 ")[0] for page in box(sheet))
    assert (imp, "Boon: Draw a card" in elf) == ("Imp - Power", True)


def test_a_row_with_only_values_is_a_card_unless_it_holds_a_place_or_sums_up(
    box, command, tmp_path
):
    rows = [
        "Name,Skill,Left,Right",
        "Imp,Aim,1,1",
        ",Force,14,3",
        ",Aim,2,5",
        ",Aim,,",
        ",Total,17,9",
    ]
    (sheet := tmp_path / "skills.csv").write_text("\n".join(rows))
    assert len(box(sheet)) == 3
    cards = Game.objects.get(slug="made").cards
    assert {*cards.values_list("name", flat=True)} == {"Imp", "Force 14 3", "Aim 2 5"}
    sheet.write_text("Right,Left,Skill,Name\n3,14,Force,\n")
    command("import_cards", "made", sheet)
    assert cards.count() == 3


def test_a_row_of_bare_numbers_is_a_card_except_at_the_foot(box, tmp_path):
    (sheet := tmp_path / "beasts.csv").write_text("Name,HP,Bite,Speed\n,5,5,1\nImp,2,1,3\n,7,6,4\n")
    assert len(box(sheet)) == 2
    assert "line 4: This row has no name" in box.said


def test_a_counted_row_of_a_type_of_its_own_is_a_card_and_a_subtotal_is_none(box, tmp_path):
    rows = "Imp,Beast,Flies.,2\n,Beasts,,2\n,First player,,1\n,Relic,,\n,Total,,3\n"
    (sheet := tmp_path / "kinds.csv").write_text(f"Name,Type,Text,Quantity\n{rows}")
    assert ["First player" in face for face in box(sheet)] == [False, False, True]


def test_a_counted_row_is_a_card_where_no_card_has_a_name(box, tmp_path):
    rows = "".join(f"T,Add {n} to the total.,1\n" for n in range(12))
    (sheet := tmp_path / "parts.csv").write_text(f"Gives,Text,Quantity\nQ,,2\n{rows},,14\n")
    assert ["Gives: Q" in face for face in box(sheet)] == [True] * 2 + [False] * 12


def test_a_row_with_only_its_second_text_is_a_card_where_no_card_has_a_name(box, tmp_path):
    rows = "".join(f"Build {n} towers in one turn.,Draw {n} cards at once.\n" for n in range(9))
    (sheet := tmp_path / "goals.csv").write_text(f"Text,Reward\n,Take one more turn.\n{rows}")
    assert ["Reward: Take one more turn." in face for face in box(sheet)] == [True] + [False] * 9


def test_a_row_of_noughts_without_a_name_is_no_card(box, tmp_path):
    rows = ",0,0,0\nImp,+1,0,2/3\nElf,4(3),25%,0\n"
    (sheet := tmp_path / "beasts.csv").write_text(f"Name,Gold,Fame,Luck\n{rows}")
    assert len(box(sheet)) == 2
    assert "line 2: This row has no name" in box.said


def test_a_pointer_to_a_sheet_makes_no_game(command, tmp_path):
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00ff\nsize 900\n"
    (sheet := tmp_path / "cards.xlsx").write_text(pointer)
    made = command("new_game", "made", sheet)
    assert made.status != 0
    assert "cards.xlsx: This file only points to a sheet" in made.err


def test_a_row_with_only_a_picture_is_a_card(box, tmp_path):
    (sheet := tmp_path / "art.csv").write_text("Name,Art\nImp,a.png\n,art/sword.png\n,b.png\n")
    assert len(box(sheet)) == 3
    assert {*Game.objects.get(slug="made").cards.values_list("name", flat=True)} == {
        "Imp",
        "sword",
        "b",
    }


def test_many_rows_without_names_share_one_notice(box, tmp_path):
    (sheet := tmp_path / "planned.csv").write_text("Name,Rarity\nImp,Rare\n" + ",Common\n" * 30)
    assert len(box(sheet)) == 1
    assert box.said.count("no name") == 1
    assert "30 rows have no name, and were left out: 3, 4, 5" in box.said


def test_a_stray_control_character_is_kept_and_stops_nothing(box, command, tmp_path):
    (tmp_path / "stray.csv").write_text("Name,Text\n\bImp,Flies\b high.\nElf,Hides.\n")
    assert "Imp Flies high." in box(tmp_path / "stray.csv")[0]
    assert command("export_cards", "made", "-o", tmp_path / "cards.xlsx").status == 0
    assert "0 added, 0 changed" in command("import_cards", "made", tmp_path / "cards.xlsx").out
    assert "Flies\b high." in command("export_cards", "made").out


def test_an_empty_list_is_kept_and_not_printed(box, command, tmp_path):
    (tmp_path / "lists.csv").write_text("Name,Text,Gear\nImp,Flies.,[]\nElf,Hides.,Bow\n")
    assert ["Gear" in face for face in box(tmp_path / "lists.csv")] == [False, True]
    assert "[]" in command("export_cards", "made").out


LISTS = """Name,Types,Gear,Might,Text
Imp,['Action'],"[""hat"", ""rope, long""]",[],"[""Flies high."", ""Draw a card.""]"
Elf,"['Action', ""Witch's""]",[],['2'],"[""Hides.""]"
Orc,['Action'],"[""hat""]",3,[Fire] burns.
Elk,['Action'],"[""hat""]",4,Runs.
"""


def test_a_list_in_a_cell_is_printed_and_searched_by_its_items(box, command, tmp_path):
    (tmp_path / "lists.csv").write_text(LISTS)
    imp, elf, orc, _ = box(tmp_path / "lists.csv")
    assert ("hat, rope, long" in imp, "Flies high. Draw a card." in imp) == (True, True)
    assert ("Action, Witch's" in elf, "[Fire] burns." in orc) == (True, True)
    assert "[" not in imp + elf
    cards = snapshot_of(Game.objects.get(slug="made")).pool.cards
    assert {card.name: (card.terms("gear"), card.number("might")) for card in cards} == {
        "Imp": (("hat", "rope, long"), None),
        "Elf": ((), 2),
        "Orc": (("hat",), 3),
        "Elk": (("hat",), 4),
    }
    assert "['2']" in command("export_cards", "made").out
    assert "0 added, 0 changed" in command("import_cards", "made", tmp_path / "lists.csv").out
