import json
import re
from pathlib import Path

import openpyxl
import pypdfium2
import pytest
from django.conf import settings

from cardbase.catalogue.models import Game
from cardbase.spreadsheets.proposals.columns import propose
from cardbase.spreadsheets.proposals.sheets import Sheet
from cardbase.spreadsheets.reading.sources import Bundle
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.imports.choices import recall
from cardbase.workshop.new_game.creating import Blueprint, create_game
from cardbase.workshop.new_game.presets import Presets
from rules import check_deck, read_decklist

TUTORIAL = Path(__file__).parents[3] / "docs/designers/your-own-game.md"
TIDEFALL = re.search(r"```csv\n(.*?)```", TUTORIAL.read_text(encoding="utf-8"), re.DOTALL)[1]
BAD_ROW = "Name,Cost\nImp,1\nElf,2\nOrc,two or three\nRat,3\nBat,4\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sheet.csv"


@pytest.fixture
def new_game(command, path):
    def run(text, *flags, slug="tidefall"):
        path.write_text(text, encoding="utf-8")
        return command("new_game", slug, path, *flags)

    return run


@pytest.mark.parametrize(
    "text",
    [
        TIDEFALL,
        "Mi juego\nCoste;Nombre;Título\n1;Dragón;Rey\n2;Elfo;Rey",
        "Card Name,Title,Order,Adv\nImp,Lord,1,Advanced\nImp,Lord,1,",
        "Name,Attack/Health\nImp,1/2\nOgre,XX/3\nSpark,",
        '[{"name": "Imp", "tags": ["Sea", "Sky"], "foil": true}, {"name": "Elf", "cost": 2}]',
    ],
)
def test_the_sheet_of_a_new_game_imports_again_without_a_change(new_game, command, path, text):
    made = new_game(text)
    assert (made.status, made.err) == (0, "")
    again = command("import_cards", "tidefall", path)
    assert "0 added, 0 changed" in again.out
    assert again.err == ""


def test_a_choice_against_its_header_is_remembered(new_game, bundled):
    assert new_game("Id,Name\n1,Imp\n1,Ogre", "--map", "Id=").status == 0
    remembered = Game.objects.get(slug="tidefall").import_choices
    assert recall(remembered, bundled("tidefall").game).options().columns == {"Id": ""}
    assert len(bundled("tidefall").cards) == 2


def test_every_tab_of_cards_counts_and_a_tab_of_notes_does_not(command, bundled, tmp_path):
    book = openpyxl.Workbook()
    for rows in (
        [["To do", "Who"], ["Art", "me"]],
        [["Name", "Cost"], ["Imp", 1]],
        [["Name", "Attack/Health"], ["Ogre", "3/2"]],
    ):
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    book.save(tmp_path / "tabs.xlsx")
    assert command("new_game", "tabs", tmp_path / "tabs.xlsx").status == 0
    assert {card.name: dict(card.values) for card in bundled("tabs").cards} == {
        "Imp": {"cost": 1},
        "Ogre": {"attack": 3, "health": 2},
    }


def test_the_proposals_are_printed(new_game, bundled):
    out = new_game(TIDEFALL).out
    assert "Rules Text: text (text)\n" in out
    assert "Colours: Teal, Crimson." in out
    assert [card.name for card in bundled("tidefall").search("might>=4")] == ["Ysolde the Bold"]


def test_a_row_that_breaks_a_chosen_kind_stops_everything_unless_it_is_skipped(new_game):
    refused = new_game(BAD_ROW, "--kind", "Cost=number")
    assert refused.status == 2
    assert "row 4, column “Cost”" in refused.err
    assert not Game.objects.filter(slug="tidefall").exists()
    assert "4 added" in new_game(BAD_ROW, "--kind", "Cost=number", "--skip-bad-rows").out
    assert "5 added" in new_game(BAD_ROW, slug="wider").out


def test_a_dry_run_says_as_json_how_the_sheet_was_read(new_game):
    result = new_game("Name,Qty,Notes\nImp,3,Too strong.\nElf,2,", "--dry-run", "--json")
    said = json.loads(result.out)
    assert (said["applied"], said["added"], said["box"]) == (False, 2, 5)
    assert [each["fields"][0]["private"] for each in said["columns"]] == [False, False, True]
    assert not Game.objects.filter(slug="tidefall").exists()


def test_every_proposal_can_be_changed(new_game, command, bundled, path):
    text = "Card,Nick,Notes,PT,Finish,Might\nA1,Imp,Flies.,1/2,Matt,1\nA2,Imp,Flies.,1/2,Gloss,1"
    flags = "--map Nick=name --map Card=id --map PT=power/toughness --show Notes=face"
    more = "--printing Finish --kind Might=text --identity might --private --name Tides"
    assert new_game(text, *flags.split(), *more.split()).status == 0
    pool, game = bundled("tidefall"), Game.objects.get(slug="tidefall")
    (card,) = pool.cards
    assert dict(card.values) == {"power": 1, "toughness": 2, "might": "1"}
    assert [(p.key, p.values["finish"]) for p in card.printings] == [
        ("A1", ("Matt",)),
        ("A2", ("Gloss",)),
    ]
    assert (pool.game.identity, game.name, game.private) == (("name", "might"), "Tides", True)
    assert pool.game.fields["notes"].face
    assert "0 added, 0 changed" in command("import_cards", "tidefall", path).out


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--map Cots=cost", "Did you mean “Cost”"),
        ("--kind Cost=whole", "number, text, terms, flag"),
        ("--show Cost", "COLUMN=WHERE"),
        ("--map Cost=text --map Might=text", "Only one column"),
        ("--identity mihgt", "Did you mean “might”"),
        ("--tab Cards", "no tab “Cards”"),
    ],
)
def test_a_mistake_in_an_option_is_named(new_game, flags, words):
    result = new_game(TIDEFALL, *flags.split())
    assert result.status == 2
    assert words in result.err


def test_files_become_editions_and_may_call_a_column_by_other_words(command, bundled, tmp_path):
    folder = tmp_path / "sets"
    folder.mkdir()
    (folder / "Dawn.csv").write_text("Name,Title,Text\nImp,Lord,Flies.\nElf,,Runs.")
    (folder / "Dusk.csv").write_text("Title,Effect\nOrc,Bites.\nRat,Hides.")
    assert command("new_game", "sets", folder).status == 0
    assert [(c.name, c.get("text"), c.get("edition")) for c in bundled("sets").cards] == [
        ("Elf", "Runs.", ("Dawn",)),
        ("Imp", "Flies.", ("Dawn",)),
        ("Orc", "Bites.", ("Dusk",)),
        ("Rat", "Hides.", ("Dusk",)),
    ]
    assert "0 added, 0 changed" in command("import_cards", "sets", folder).out


def test_headings_below_empty_rows_are_no_cards(new_game, bundled):
    made = new_game("Name,Text\nSea\nEel,Swims.\nCod,Swims.\n,\nSky\nOwl,Flies.\nJay,Flies.")
    assert [card.name for card in bundled("tidefall").cards] == ["Cod", "Eel", "Jay", "Owl"]
    assert "“Sky” was taken as a heading" in made.err
    assert "3 added" in new_game("Name,Text\nWall\nEel,Swims.\nCod,Swims.", slug="plain").out


def test_a_comment_is_no_card_but_a_name_may_start_as_one_does(new_game, bundled):
    made = new_game("Name,Text\n#Age 1 cards\nEel,Swims.\n#1 Fan\n#blessed\n#Big mood,Sigh.")
    names = {card.name for card in bundled("tidefall").cards}
    assert names == {"Eel", "#1 Fan", "#blessed", "#Big mood"}
    assert "“#Age 1 cards” was taken as a heading" in made.err


def test_a_failed_look_up_is_a_blank_and_a_broken_formula_an_error(new_game):
    assert "2 added" in new_game("Name,Might\nImp,2\nZap,#N/A").out
    assert "row 3, column “Might”" in new_game("Name,Might\nImp,2\nZap,#REF!", slug="bad").err


def test_a_cell_past_the_last_column_is_kept_and_named(new_game, command, bundled, path):
    made = new_game("Name,Text\nImp,Flies,then rests.\nElf,Runs.\nOrc,Bites.")
    assert "line 2: “then rests.” lies past the last column" in made.err
    assert bundled("tidefall").names.find("Imp")[0].get("column_3") == "then rests."
    assert "0 added, 0 changed" in command("import_cards", "tidefall", path).out


def test_a_folder_of_lists_of_one_card_is_one_table(command, bundled, tmp_path):
    for name in ("Imp", "Old Notes"):
        (tmp_path / f"{name}.json").write_text(json.dumps([{"name": name, "cost": 1}]))
    assert "2 added" in command("new_game", "files", tmp_path).out
    assert [card.get("edition") for card in bundled("files").cards] == [None, None]


def test_cards_without_names_go_by_their_text(new_game, command, bundled, path):
    tasks = ["Sing the first song that comes to your mind, loudly.", "Swap your seat with anyone."]
    assert "go by their text" in new_game("Text	Type\n" + "	Task\n".join([*tasks, ""])).out
    assert [card.get("text") for card in bundled("tidefall").cards] == tasks
    assert "0 added, 0 changed" in command("import_cards", "tidefall", path).out


@pytest.mark.parametrize(
    ("slug", "text", "words"),
    [
        ("nameless", TIDEFALL, "already a game"),
        ("Tide Fall", TIDEFALL, "tide-fall"),
        ("tidefall", "Name,Cost\n", "no cards"),
        ("tidefall", "Name,Cost\n,1\n", "no cards"),
    ],
)
def test_unusable_input_makes_no_game(new_game, slug, text, words):
    before = list(Game.objects.values_list("revision"))
    result = new_game(text, "--skip-bad-rows", slug=slug)
    assert result.status == 2
    assert words in result.err
    assert list(Game.objects.values_list("revision")) == before


@pytest.mark.parametrize(
    ("presets", "broken"),
    [
        (Presets(), set()),
        (Presets(min_size=5, max_size=5, copies=2, leader_type="Captain"), set()),
        (Presets(min_size=7), {"size"}),
        (Presets(max_size=5), {"size"}),
        (Presets(copies=1), {"copies"}),
        (Presets(leader_type="Captain", leader_colors=True), {"colors"}),
        (Presets(leader_type="Tactic"), {"leader"}),
        (Presets(faction_field="color"), {"faction"}),
        (Presets(capped_rarity="Rare", rarity_cap=2), {"rarity"}),
        (Presets(points_field="cost", points=2), {"points"}),
    ],
)
def test_each_preset_makes_its_rule(bundled, presets, broken):
    sheet = Sheet(Bundle([Source("sheet.csv", TIDEFALL.encode())]), settings.LIMITS)
    create_game(Blueprint("tidefall", "Tidefall", sheet, propose(sheet), presets))
    pool = bundled("tidefall")
    deck = read_decklist(pool, "Ysolde the Bold\n2 Deckhand\n2 Broadside\nPowder Runner")
    assert {violation.rule for violation in check_deck(pool, deck).violations} == broken


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "count", "identity", "query"),
    [
        ("flesh-and-blood", 3878, ("name", "color"), "cost:XX"),
        ("vtes-crypt", 1785, ("name", "adv", "group"), "group:ANY"),
    ],
)
def test_real_sheets_become_games(
    corpora, command, client, bundled, path, name, count, identity, query
):
    sheet = corpora / "sheets" / f"{name}.csv"
    assert command("new_game", name, sheet).status == 0
    pool = bundled(name)
    assert (len(pool.cards), pool.game.identity) == (count, identity)
    assert f"0 added, 0 changed, {count} unchanged" in command("import_cards", name, sheet).out
    card = pool.search(query)[0]
    page = client.get(f"/games/{name}/cards/", {"q": query}, follow=True)
    assert card.name in page.text
    out = path.with_suffix(".pdf")
    assert command("print_cards", name, "--query", query, "-o", out).status == 0
    assert card.name in pypdfium2.PdfDocument(out.read_bytes())[0].get_textpage().get_text_range()
