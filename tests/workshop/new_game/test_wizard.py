import re
from base64 import b64decode
from pathlib import Path

import openpyxl
import pypdfium2
import pytest
from playwright.sync_api import expect

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of, snapshot_of
from cardbase.spreadsheets.proposals.columns import KNOWN_FIELDS
from cardbase.workshop.new_game.forms import ColumnForm
from rules import check_deck, read_decklist
from tests.accounts.people import PASSWORD
from tests.browsers import click, serious_faults

TUTORIAL = Path(__file__).parents[3] / "docs/designers/your-own-game.md"
TIDEFALL = re.search(r"```csv\n(.*?)```", TUTORIAL.read_text(encoding="utf-8"), re.DOTALL)[1]
BAD_ROW = "Name,Cost\nImp,1\nElf,2\nOrc,abc\nRat,3\nBat,4\n"


def test_the_form_offers_every_known_field():
    groups = dict(ColumnForm.base_fields["use"].choices)
    assert set(dict(groups["Built in"])) == set(KNOWN_FIELDS)


def test_only_editors_and_the_owner_make_games(client, editor):
    assert 'href="/new-game/"' in client.get("/").text
    address = client.post("/new-game/", {"pasted": TIDEFALL}).url
    client.force_login(User.objects.create(username="owner", is_superuser=True))
    assert client.get("/new-game/").status_code == 200
    assert client.get(address).status_code == 404
    client.force_login(User.objects.create(username="bo"))
    assert "/new-game/" not in client.get("/").text
    assert client.get("/new-game/").status_code == 403


def test_the_first_releases_forms_are_answered(client, editor, bundled):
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
    answer(create="", picked="1", has_bad_rows="1", skip_bad_rows="on", copies="2")
    assert len(bundled("tidefall").cards) == 4


def test_numbers_that_share_a_column_can_each_be_points(client, editor):
    address = client.post("/new-game/", {"pasted": "Name\tAttack/Health\nImp\t1/2"}).url
    assert 'value="shared" selected' in client.get(address).text
    page = client.post(address, {"name": "Duel", "c0-use": "name", "c1-use": "shared"})
    assert '<option value="health">Health</option>' in page.text


def test_cards_that_differ_are_drawn_and_nothing_is_stored(upload):
    games = Game.objects.count()
    wizard = upload(TIDEFALL)
    assert list(wizard.page.faces) == ["Ysolde the Bold", "Lookout", "Broadside"]
    assert list(wizard.send(press="other").faces)[:2] == ["Deckhand", "Powder Runner"]
    assert Game.objects.count() == games


def test_a_face_is_the_one_that_the_game_will_have(upload, drawing):
    wizard = upload("Name,Colour,Keywords,Range,Text,Set\nImp,Moss,Fly,007,Fly **high**.,Dawn")
    drawn = wizard.send({"name": "Tidefall"}, "draw").faces["Imp"]
    wizard.finish()
    snapshot = snapshot_of(Game.objects.get(slug="tidefall"))
    image = snapshot.press.image(snapshot.pool.cards[0], None, 480)
    assert b64decode(drawn.partition(",")[2]) == image


def test_a_column_can_be_on_the_face_off_it_or_private(upload, drawing):
    wizard = upload("Name,Cost,Might,Colour\nImp,1,2,Teal")
    off, skipped = (wizard.live(each).faces for each in ({"c2-shown": "off"}, {"c2-use": "skip"}))
    assert wizard.page.faces != off == skipped
    wizard.finish({"c1-shown": "private", "c2-shown": "off", "c3-shown": "private"})
    fields = editor_snapshot_of(Game.objects.get(slug="tidefall")).game.own_fields
    assert [field.private for field in fields] == [True, False, True]
    assert not fields[1].face


def test_markup_is_proposed_and_can_be_switched_off(upload, drawing, bundled):
    wizard = upload("Name,Text\nImp,Draw **one** card.")
    assert wizard.page.values["markup"] == ["markdown"]
    assert wizard.live({"markup": ""}).faces != wizard.page.faces
    wizard.finish({"markup": ""})
    assert not bundled("tidefall").game.markup


def test_a_choice_that_cannot_work_names_a_cell_by_its_column(upload):
    wizard = upload({"cards.csv": "Name,Cost\nImp,1\nElf,two or so\nOrc,lots of it"})
    text = wizard.live({"c1-use": "own-number"}).text
    assert re.search('id="c1-misfit".*cards.csv, row 3, column “Cost”.*two or so.*2 cells', text)
    assert "Only one column" in wizard.live({"c1-use": "name"}).text
    assert "row 3" not in wizard.live({"c1-use": "own-text"}).text


def test_the_tables_of_cards_can_be_chosen_and_other_choices_stay(upload, bundled):
    icons = "Name,Image\nGold,gold.png\nWood,wood.png\nIron,iron.png"
    wizard = upload({"cards.csv": "Name,Cost,Text\nImp,1,Bites.", "icons.csv": icons})
    assert wizard.page.values["tabs"] == ["cards.csv"]
    assert re.search("icons.csv.*3 rows", wizard.page.text)
    assert "Tick at least one" in wizard.send({"tabs": None}).text
    page = wizard.send({"tabs": ["cards.csv", "icons.csv"], "c1-shown": "off"})
    assert page.values["column"] == ["Name", "Cost", "Text", "Image"]
    assert page.values["c1-shown"] == ["off"]
    wizard.finish()
    assert len(bundled("tidefall").cards) == 4


def test_a_form_from_before_another_reading_pins_no_proposal(upload):
    wizard = upload(
        {"cards.csv": "Name,Cost,Text\nImp,1,Bites.", "notes.csv": "Name,Cost\nElf,a lot"}
    )
    for _request in range(2):
        wizard.live({"tabs": ["cards.csv", "notes.csv"], "c2-shown": "off"})
    assert wizard.page.values["c1-use"] == ["own-number"] != wizard.reopen().values["c1-use"]
    assert wizard.page.values["c2-shown"] == ["off"]


def test_a_first_row_that_may_be_a_card_is_kept_and_asked_about(upload):
    wizard = upload("Troll;A slow beast.;2;beast\nPiper;Draws a card.;1;bard\nHeron;Flies.;3;beast")
    assert (wizard.page.values["header"], len(wizard.page.faces)) == (["no"], 3)
    assert 'new-game-questions" open' in wizard.page.text
    assert wizard.live({"header": "yes"}).values["column"][0] == "Troll"
    assert wizard.send({"header": "no"}, "draw").values["column"][0] == "Column 1"
    assert 'new-game-questions" open' not in upload(TIDEFALL).page.text


def test_a_numbered_header_tells_cards_apart_without_its_figure(upload):
    wizard = upload("0 Name,1 Size,2 Text\nImp,Small,Bites.\nImp,Large,Bites.\nElf,Small,Sings.")
    assert "told apart by Size," in wizard.live({"c1-identifies": "on"}).text


def test_rows_of_one_name_are_different_cards_until_a_column_is_the_printings(upload, bundled):
    wizard = upload("Name,Cost,Text\nImp,1,Bites.\nImp,2,Bites.\nElf,1,Sings.")
    assert "<strong>Imp</strong> (2)" in wizard.page.text
    assert "told apart by Cost" in wizard.live({"c1-identifies": "on"}).text
    assert "are one card, with" not in wizard.live({"c2-use": "own-number"}).text
    live = wizard.live({"c1-on_printing": "on"})
    assert "are one card, with" in live.text
    assert live.values == {}
    wizard.finish({"c1-on_printing": "on"})
    assert {c.name: len(c.printings) for c in bundled("tidefall").cards} == {"Imp": 2, "Elf": 1}


def test_a_sheet_of_text_alone_needs_no_names(upload, bundled):
    upload("Text,Copies\nEveryone draws a card and then discards one.,2").finish()
    assert len(bundled("tidefall").cards) == 1


def test_choices_outlast_a_closed_tab(upload, client):
    wizard = upload(TIDEFALL)
    wizard.live({"name": "Tides", "private": None, "c4-shown": "off"})
    assert f'href="{wizard.address}"' in client.get("/new-game/").text
    values = wizard.reopen().values
    assert (values["name"], values["c4-shown"], "private" in values) == (["Tides"], ["off"], False)
    wizard.send()
    wizard.live({"copies": "2"})
    assert wizard.reopen("rules/").values["copies"] == ["2"]
    assert wizard.send(press="back").values["c4-shown"] == ["off"]
    assert wizard.send().values["copies"] == ["2"]


def test_a_mistake_stays_on_its_step_with_all_that_was_typed(upload):
    wizard = upload(TIDEFALL)
    assert "required" in wizard.reopen("rules/").text
    page = wizard.send({"name": "Nameless", "c4-shown": "off"})
    assert "already a game" in page.text
    assert page.values["c4-shown"] == ["off"]
    wizard.send({"name": "Tidefall"})
    page = wizard.send({"min_size": "9", "max_size": "8"}, "create")
    assert "less than" in page.text
    assert page.values["min_size"] == ["9"]


def test_one_upload_makes_one_game_until_that_is_deleted(upload, client):
    wizard, games = upload(TIDEFALL), Game.objects.count()
    columns = wizard.form({"name": "Other", "create": ""})
    wizard.finish()
    assert "Tidefall is ready" in client.post(wizard.address, columns, follow=True).text
    assert "Tidefall is ready" in wizard.reopen("rules/").text
    assert wizard.address not in client.get("/new-game/").text
    assert Game.objects.count() == games + 1
    Game.objects.get(slug="tidefall").delete()
    assert "Other is ready" in client.post(wizard.address, columns, follow=True).text


def test_the_last_page_gives_the_notices_and_the_next_steps(upload, bundled):
    text = upload("Name,Rarity,Cost\nImp,Rare,1\n,Common,").finish().text
    assert re.search("Notes on the sheet.*line 3", text, re.DOTALL)
    assert "Print the box" in text
    assert "/games/tidefall/manage/import/" in text
    pool = bundled("tidefall")
    assert check_deck(pool, read_decklist(pool, "Imp")).violations == ()


@pytest.mark.parametrize(
    "text",
    [
        TIDEFALL,
        "Name,Subtitle,Attack/Health,Notes,Link\nVey,Bold,1/2,Weak?,https://a.invalid\nVey,Grey,X/3,,",
    ],
)
def test_the_untouched_page_makes_the_game_that_the_command_does(upload, command, tmp_path, text):
    upload(text).finish()
    (tmp_path / "cards.csv").write_text(text, encoding="utf-8")
    command("new_game", "other", tmp_path / "cards.csv")
    page, other = (Game.objects.get(slug=slug) for slug in ("tidefall", "other"))
    assert (page.definition, page.import_choices) == (other.definition, other.import_choices)


def test_what_a_sheet_says_stays_text(upload):
    sheet = "Name,<zq>\n<zq>,<zq>\n<zq>,<zq>2"
    wizard = upload({"<zq>.csv": sheet, "<zq>2.csv": sheet})
    live = wizard.live({"c1-use": "own-number", "c1-identifies": "on"})
    for page in (wizard.page, live, wizard.send({"name": "<zq>"}), wizard.send(press="create")):
        assert "&lt;zq&gt;" in page.text
        assert "<zq>" not in page.text


@pytest.mark.slow
def test_any_use_for_a_column_and_any_answer_gives_a_page(upload):
    wizard = upload("Name,A/B,Text\nImp,1/2,Bites.\nImp,3/4,Sings.")
    uses = [*KNOWN_FIELDS, "shared", "skip", "own-number", "own-terms", "own-flag"]
    ticked = {"c1-identifies": "on", "c1-on_printing": "on", "c1-symbols": "1 a A"}
    tries = [{"c1-use": use, "c1-shown": shown} for use in uses for shown in ("off", "private")]
    tries += [{"c1-use": use} | ticked for use in uses]
    names = [name for name in wizard.page.values if not name.startswith(("c0", "c2", "csrf"))]
    tries += [{name: text} for name in names for text in ("\0", "9" * 2000, None)]
    for changes in tries:
        form = wizard.form({"name": "Tidefall"} | changes)
        assert wizard.client.post(wizard.address, form, follow=True).status_code == 200, changes


@pytest.mark.slow
def test_from_a_workbook_to_a_printed_legal_deck(own_site, open_page, tmp_path):
    def check_page():
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    book, folder = openpyxl.Workbook(), tmp_path / "tidefall"
    book.active.append(["Tidefall, first draft"])
    for line in (*TIDEFALL.splitlines(), "Stowaway,Crew,Teal,Common,1,lots of it,"):
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    (folder / "work").mkdir(parents=True)
    book.save(folder / "cards.xlsx")
    (folder / "work" / "icons.csv").write_text("Name,Image\nGold,gold.png", encoding="utf-8")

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
        page.get_by_label("Or a whole folder").set_input_files(folder)
        click(page, "Read the sheet")
        page.get_by_label("icons.csv").check()
        expect(page.get_by_role("group", name="Image")).to_be_visible()
        page.get_by_label("icons.csv").uncheck()
        expect(page.get_by_role("group", name="Image")).to_be_hidden()
        face, might = page.get_by_alt_text("Ysolde"), page.get_by_role("group", name="Might")
        held = []
        page.route("**/live/", lambda route: held.append(route), times=1)
        with page.expect_request("**/live/"):
            page.get_by_label("icons.csv").check()
        page.get_by_label("icons.csv").uncheck()
        with page.expect_response(lambda answer: "icons.csv" not in answer.request.post_data):
            held[0].continue_()
        expect(page.get_by_label("icons.csv")).not_to_be_checked()
        drawn = face.get_attribute("src")
        cost = page.get_by_role("group", name="Cost")
        cost.get_by_text("More").click()
        cost.get_by_label("Symbols").fill("X Y")
        might.get_by_label("Holds").select_option("Number")
        might.get_by_label("Shown").select_option("Off the face")
        expect(might).to_contain_text("row 8, column “Might”")
        expect(face).not_to_have_attribute("src", drawn)
        check_page()
        click(page, "Other cards")
        expect(page.get_by_alt_text("Deckhand")).to_be_visible()
        page.reload()
        expect(might.get_by_label("Shown")).to_have_value("off")
        click(page, "Go on to the rules")
        expect(page.get_by_text("row 8, column “Might”")).to_be_visible()
        page.get_by_label("Fewest cards").fill("9")
        page.get_by_label("A deck is led by one").select_option("Captain")
        page.get_by_label("Cards keep to its colours").check()
        check_page()
        click(page, "Back to the columns")
        expect(cost.get_by_label("Symbols")).to_have_value("X Y")
        click(page, "Go on to the rules")
        page.get_by_label("Skip the bad rows").check()
        page.set_viewport_size({"width": 1280, "height": 800})
        click(page, "Create the game", times=2)
        expect(page.get_by_role("heading", name="Tidefall is ready")).to_be_visible()
        page.go_back()
        expect(page.get_by_role("heading", name="Tidefall is ready")).to_be_visible()

        click(page, "Build a deck")
        click(page, "Pick Ysolde the Bold")
        for name in ("Deckhand", "Lookout", "Broadside"):
            click(page, f"Add {name}", times=3)
        expect(page.locator("[data-verdict=legal]")).to_be_visible()
        page.get_by_text("Print", exact=True).click()
        with page.expect_download() as download:
            click(page, "Download PDF")
        pdf = pypdfium2.PdfDocument(download.value.path().read_bytes())
        printed = "".join(sheet.get_textpage().get_text_range() for sheet in pdf)
        assert (printed.count("Ysolde the Bold"), printed.count("Deckhand")) == (1, 3)
        assert open_page(own_site).goto("/games/tidefall/").status == 404
        page.goto("/games/tidefall/manage/people/")
        expect(page.locator(".members").first).to_contain_text("ada")


def test_a_sheet_on_its_side_stays_turned_when_the_header_is_confirmed(upload):
    rows = "Name,Imp,Elf,Orc\nType,Foe,Ally,Foe\nCost,1,2,3\nText,Flies.,Hides.,Roars.\n"
    wizard = upload(rows)
    assert sorted(wizard.send({"header": "yes"}).faces) == ["Elf", "Imp", "Orc"]


def test_a_row_that_seems_to_describe_the_columns_is_asked_about(upload, bundled):
    rows = "Mimic,as copied,its attack,its health\nImp,1,1,1\nElf,2,1,2\nOrc,3,3,2\n"
    wizard = upload(f"Name,Cost,Attack,Health\n{rows}")
    assert wizard.page.values["plain"] == ["no"]
    assert 'new-game-questions" open' in wizard.page.text
    assert "describe the columns, and were skipped: 2." in wizard.page.text
    answered = wizard.send({"plain": "yes"}, "draw")
    assert answered.values["plain"] == ["yes"]
    assert 'new-game-questions" open' in answered.text
    wizard.finish()
    assert len(bundled("tidefall").cards) == 4
    assert Game.objects.get(slug="tidefall").import_choices["plain"]
    assert "plain" not in upload(TIDEFALL).page.values
