import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults


@pytest.mark.slow
def test_a_visitor_repairs_a_deck_and_undoes_it(page):
    page.goto("/decks/examples/nameless/clockwork-bastion/")
    page.get_by_role("button", name="Copy and edit").click()
    page.wait_for_selector("#builder")
    page.wait_for_load_state()
    count = page.locator("#zone-main input.count").first
    count.fill("9")
    count.press("Tab")
    page.get_by_role("link", name="Make it legal").click()
    expect(page.locator("#proposal .deltas")).to_contain_text("-7")
    assert not serious_faults(page)

    page.get_by_role("button", name="Accept").click()
    page.wait_for_selector("[data-verdict=legal]")
    page.wait_for_load_state()
    page.get_by_role("button", name="Undo").click()
    expect(count).to_have_value("9", timeout=15_000)
