import re
from pathlib import Path

import openpyxl
import pypdfium2
import pytest
from playwright.sync_api import expect

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.spreadsheets.proposals.columns import KNOWN_FIELDS
from cardbase.workshop.new_game.forms import ColumnForm
from tests.accounts.people import PASSWORD
from tests.browsers import serious_faults

TUTORIAL = Path(__file__).parents[3] / "docs" / "your-own-game.md"
TIDEFALL = re.search(r"```csv\n(.*?)```", TUTORIAL.read_text(encoding="utf-8"), re.DOTALL)[1]
BAD_ROW = "Name,Cost\nImp,1\nElf,2\nOrc,abc\nRat,3\nBat,4\n"


def test_the_form_offers_every_known_field():
    groups = dict(ColumnForm.base_fields["use"].choices)
    assert set(dict(groups["Built in"])) == set(KNOWN_FIELDS)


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
