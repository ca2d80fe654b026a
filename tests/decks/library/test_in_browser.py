import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults


@pytest.mark.slow
def test_a_deck_is_shared_read_and_compared_on_a_phone(open_page, site):
    keeper, reader = open_page(site, 360), open_page(site, 360)
    keeper.goto("/decks/examples/nameless/old-growth/")
    keeper.get_by_role("button", name="Copy and edit").click()
    keeper.wait_for_selector("#builder")
    keeper.goto(f"{keeper.url}share/")
    keeper.get_by_label("Unlisted").check()
    keeper.get_by_label("Notes").fill("# Plan\nGrow.")
    keeper.get_by_role("button", name="Save").click()
    reader.goto(keeper.locator("#deck-link").input_value())
    expect(reader.get_by_role("heading", name="Plan")).to_be_visible()
    reader.get_by_role("link", name="Compare").click()
    reader.get_by_label("Second deck").select_option(label="Raid at Dawn")
    reader.get_by_role("button", name="Compare").click()
    expect(reader.get_by_role("heading", name="Differences")).to_be_visible()
    for page in (keeper, reader):
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
