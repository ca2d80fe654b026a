import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults

ANGEL = "Vigil Angel"


@pytest.mark.slow
@pytest.mark.parametrize("width", [1280, 360])
def test_considering_is_one_tap_or_key_away(open_page, site, width):
    page = open_page(site, width)
    page.goto("/decks/examples/nameless/clockwork-bastion/")
    page.get_by_role("button", name="Copy and edit").click()
    page.wait_for_selector("#undo[aria-disabled]", state="attached")
    listed, size = page.locator("#considering"), page.locator("[data-state-of=size]")

    page.get_by_label(f"Move to Considering: {ANGEL}").click()
    expect(listed).to_contain_text(ANGEL)
    expect(size).not_to_contain_text("40 of 40")
    page.get_by_label(f"Move to the deck: {ANGEL}").click()
    expect(size).to_contain_text("40 of 40")
    for is_listed in (1, 0, 1):
        page.locator("#panel").get_by_role("button", name=ANGEL, exact=True).press("c")
        expect(listed.locator(".deck-row")).to_have_count(is_listed)

    page.keyboard.press("s")
    offer = page.locator(".offer:not(.in-deck)", has_not=page.get_by_alt_text(ANGEL)).first
    bookmark = offer.locator("[data-consider]")
    for pressed, rows in (("true", 2), ("false", 1)):
        bookmark.click()
        expect(bookmark).to_have_attribute("aria-pressed", pressed)
        expect(listed.locator(".deck-row")).to_have_count(rows)
    offer.locator("[data-stop]").press("c")
    expect(bookmark).to_have_attribute("aria-pressed", "true")
    assert serious_faults(page) == []
