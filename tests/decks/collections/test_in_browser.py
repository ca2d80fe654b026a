import pypdfium2
import pytest
from playwright.sync_api import expect

from cardbase.workshop.folders.bundled import GAMES_FOLDER
from tests.browsers import serious_faults

pytestmark = pytest.mark.slow

DECK = (GAMES_FOLDER / "nameless" / "decks" / "clockwork-bastion.txt").read_text(encoding="utf-8")


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


@pytest.mark.parametrize("width", [1280, 360])
def test_from_a_pasted_collection_to_a_pdf_of_what_is_missing(site, open_page, width):
    page = open_page(site, width)
    page.goto("/games/nameless/")
    press(page, "My collection", "link")
    press(page, "Add cards", "link")
    page.get_by_label("Paste a list").fill(DECK)
    press(page, "Preview the list")
    assert serious_faults(page) == []
    page.get_by_role("button", name="Apply").dblclick()
    expect(page.get_by_text("Copies: 41.")).to_be_visible()
    assert serious_faults(page) == []

    page.goto("/games/nameless/cards/?q=anthem")
    press(page, "Only my cards", "link")
    expect(page.get_by_role("combobox", name="Search")).to_have_value("anthem is:owned")
    page.get_by_role("button", name="One Anthem Singer fewer").dblclick()
    expect(page.locator("owned-count[aria-busy]")).to_have_count(0)
    assert serious_faults(page) == []

    page.goto("/decks/examples/nameless/clockwork-bastion/")
    press(page, "What I lack", "link")
    expect(page.get_by_text("You lack 2 of 41 copies.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    press(page, "Print what I lack", "link")
    with page.expect_download() as download:
        press(page, "Download")
    (sheet,) = pypdfium2.PdfDocument(download.value.path())
    text = sheet.get_textpage().get_text_bounded()
    assert text.count("Anthem Singer") == text.count("Sample") == 2


def test_labels_tags_and_facets_in_the_builder(page):
    page.goto("/decks/examples/nameless/clockwork-bastion/")
    press(page, "Copy and edit")
    page.get_by_label("Filters").check()
    page.locator(".builder-facets a", has_text="Bard").click()
    expect(page.get_by_label("Search cards")).to_have_value("tribe:Bard")
    page.get_by_label("Group by").select_option(label="My labels")
    press(page, "Details of Anthem Singer")
    page.get_by_role("textbox", name="My labels").fill("healing")
    page.keyboard.press("Enter")
    expect(page.locator("#panel")).to_contain_text("healing")
    press(page, "Close")
    page.locator(".builder-tools summary", has_text="More").click()
    page.get_by_label("Tags").fill("league")
    with page.expect_response("**/tags/"):
        page.keyboard.press("Enter")
    assert serious_faults(page) == []
    page.goto("/decks/?tag=league")
    page.get_by_label("Choose Clockwork Bastion").check()
    assert serious_faults(page) == []
    press(page, "Print the ticked decks")
    expect(page.locator("#print-preview")).to_contain_text("41")
