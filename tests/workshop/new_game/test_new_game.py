import re
from pathlib import Path

import openpyxl
import pypdfium2
import pytest
from django.conf import settings
from playwright.sync_api import expect

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.spreadsheets.proposals.columns import KNOWN_FIELDS, Sheet, propose
from cardbase.spreadsheets.reading.tables import Source
from cardbase.workshop.imports.choices import recall
from cardbase.workshop.new_game.creating import Blueprint, create_game
from cardbase.workshop.new_game.forms import ColumnForm
from cardbase.workshop.new_game.presets import Presets
from rules import check_deck, read_decklist
from tests.accounts.people import PASSWORD
from tests.browsers import serious_faults

TUTORIAL = Path(__file__).parents[3] / "docs" / "your-own-game.md"
TIDEFALL = re.search(r"```csv\n(.*?)```", TUTORIAL.read_text(encoding="utf-8"), re.DOTALL)[1]
BAD_ROW = "Name,Cost\nImp,1\nElf,2\nOrc,abc\nRat,3\nBat,4\n"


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
    assert new_game("Id,Name\n1,Imp\n1,Ogre").status == 0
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


def test_the_form_offers_every_known_field():
    groups = dict(ColumnForm.base_fields["use"].choices)
    assert set(dict(groups["Built in"])) == set(KNOWN_FIELDS)


def test_the_proposals_are_printed(new_game, bundled):
    out = new_game(TIDEFALL).out
    assert "Rules Text: text (text)\n" in out
    assert "Teal #008080" in out
    assert [card.name for card in bundled("tidefall").search("might>=4")] == ["Ysolde the Bold"]


def test_a_bad_row_stops_everything_unless_it_is_skipped(new_game):
    refused = new_game(BAD_ROW)
    assert refused.status == 2
    assert "row 4, column “Cost”" in refused.err
    assert not Game.objects.filter(slug="tidefall").exists()
    assert "4 added" in new_game(BAD_ROW, "--skip-bad-rows").out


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
    sheet = Sheet(Source("sheet.csv", TIDEFALL.encode()), settings.LIMITS)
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


@pytest.fixture
def editor(client, db):
    user = User.objects.create(username="ada")
    Game.objects.get(slug="myl").editors.add(user)
    client.force_login(user)
    return user


def test_only_editors_and_the_owner_make_games(client, editor):
    assert 'href="/new-game/"' in client.get("/").text
    address = client.post("/new-game/", {"pasted": TIDEFALL}).url
    client.force_login(User.objects.create(username="owner", is_superuser=True))
    assert client.get("/new-game/").status_code == 200
    assert client.get(address).status_code == 404
    client.force_login(User.objects.create(username="bo"))
    assert "/new-game/" not in client.get("/").text
    assert client.get("/new-game/").status_code == 403


def test_the_forms_say_what_is_wrong(client, editor):
    assert "Either choose a file" in client.post("/new-game/").text
    assert "no cards" in client.post("/new-game/", {"pasted": "Name,Cost"}).text
    address = client.post("/new-game/", {"pasted": BAD_ROW}).url

    def answer(**more):
        choices = {"name": "Tidefall", "c0-use": "name", "c1-use": "own-number"}
        return client.post(address, choices | more).text

    assert "already a game" in answer(name="Nameless")
    assert "Latin letters" in answer(name="조수")
    assert "Only one column" in answer(**{"c1-use": "name"})
    assert "One column must" in answer(**{"c0-use": "skip"})
    assert "row 4, column “Cost”" in answer()
    assert "will have 5 cards" in answer(**{"c1-symbols": "abc"})
    assert "choose to skip" in answer(create="", picked="1", has_bad_rows="1")
    assert "both parts" in answer(create="", picked="1", points="3")
    assert "less than" in answer(create="", picked="1", min_size="9", max_size="8")


def test_numbers_that_share_a_column_can_each_be_points(client, editor):
    address = client.post("/new-game/", {"pasted": "Name\tAttack/Health\nImp\t1/2"}).url
    assert 'value="shared" selected' in client.get(address).text
    page = client.post(address, {"name": "Duel", "c0-use": "name", "c1-use": "shared"})
    assert '<option value="health">Health</option>' in page.text


@pytest.mark.slow
def test_from_a_workbook_to_a_printed_legal_deck(own_site, open_page, tmp_path):
    def click(name, times=1):
        page.get_by_role("button", name=name, exact=True).click(click_count=times)

    def check_page():
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    book = openpyxl.Workbook()
    book.active.append(["Tidefall, first draft"])
    for line in (*TIDEFALL.splitlines(), "Stowaway,Crew,Teal,Common,1,lots,"):
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(tmp_path / "tidefall.xlsx")

    with own_site.serving():
        page = open_page(own_site, 360)
        own_site.process.stdout.readline()
        page.goto(own_site.process.stdout.readline().strip())
        page.get_by_label("Username").fill("ada")
        for box in page.locator("[type=password]").all():
            box.fill(PASSWORD)
        page.get_by_role("button", name="Create").click()
        page.goto("/")
        page.get_by_role("link", name="New game").click()
        page.get_by_label("Your sheet").set_input_files(tmp_path / "tidefall.xlsx")
        click("Read the sheet")
        cost = page.get_by_role("group", name="Cost")
        cost.get_by_label("Symbols").fill("X Y")
        check_page()
        click("Go on to the rules")
        expect(page.get_by_text("row 8, column “Might”")).to_be_visible()
        page.get_by_label("Fewest cards").fill("9")
        page.get_by_label("A deck is led by one").select_option("Captain")
        page.get_by_label("Cards keep to its colours").check()
        check_page()
        click("Back to the columns")
        expect(cost.get_by_label("Symbols")).to_have_value("X Y")
        click("Go on to the rules")
        page.get_by_label("Skip the bad rows").check()
        page.set_viewport_size({"width": 1280, "height": 800})
        click("Create the game")

        click("Build a deck")
        click("Pick Ysolde the Bold")
        for name in ("Deckhand", "Lookout", "Broadside"):
            click(f"Add {name}", times=3)
        expect(page.locator("[data-verdict=legal]")).to_be_visible()
        page.get_by_text("Print", exact=True).click()
        with page.expect_download() as download:
            click("Download PDF")
        pdf = pypdfium2.PdfDocument(download.value.path().read_bytes())
        printed = "".join(sheet.get_textpage().get_text_range() for sheet in pdf)
        assert (printed.count("Ysolde the Bold"), printed.count("Deckhand")) == (1, 3)
        assert open_page(own_site).goto("/games/tidefall/").status == 404
        page.goto("/games/tidefall/manage/people/")
        expect(page.locator(".members").first).to_contain_text("ada")
