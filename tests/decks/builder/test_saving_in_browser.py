"""The builder says what is saved, and loses no edit."""

import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults
from tests.decks.builder.pages import copies, expect_state, open_copy, second_tab, size, stored

pytestmark = pytest.mark.slow
ANGEL = "Vigil Angel"


@pytest.fixture
def page(page):
    page.context.route("**/faces/**", lambda route: route.abort())  # Drawing them takes seconds.
    open_copy(page)
    return page


def add(page, name=ANGEL):
    page.get_by_label(f"Add one: {name}").click()


def set_count(page, count):
    copies(page, ANGEL).fill(str(count))
    page.keyboard.press("Enter")


def elsewhere(open_page, site, page):
    """The same player, in another browser."""
    other = open_page(site)
    other.route("**/faces/**", lambda route: route.abort())
    other.context.add_cookies(page.context.cookies())
    other.goto(page.url)
    other.wait_for_selector("#undo[aria-disabled]")
    return other


def test_the_open_tab_takes_over_a_closed_tabs_edits_in_order(page):
    other = second_tab(page)
    page.context.set_offline(True)
    set_count(other, 7)
    add(other)
    other.locator("#undo").click()
    other.close()
    expect_state(page, "failed")
    expect(copies(page, ANGEL)).to_have_value("7")
    set_count(page, 4)
    add(page)
    page.context.set_offline(False)
    expect_state(page, "saved")
    expect(size(page)).to_contain_text("43 of 40")
    page.reload()
    expect_state(page, "saved")
    expect(copies(page, ANGEL)).to_have_value("5")
    assert stored(page)["version"] == 6


def test_what_was_left_behind_never_overwrites_newer_work(page, open_page, site):
    add(page)
    expect(size(page)).to_contain_text("41 of 40")
    other, context, address = elsewhere(open_page, site, page), page.context, page.url
    context.set_offline(True)
    page.locator("#undo").click()
    set_count(page, 9)
    add(page, "Cog Foundry")
    expect_state(page, "failed")
    page.close()
    set_count(other, 1)
    expect(size(other)).to_contain_text("39 of 40")

    context.set_offline(False)
    page = context.new_page()
    page.goto(address)
    expect(page.locator("#refused")).to_contain_text("An undo or a redo was left out")
    expect(page.locator("#refused")).to_contain_text(f"{ANGEL}: This edit was left out")
    expect_state(page, "saved")
    expect(copies(page, ANGEL)).to_have_value("1")
    expect(copies(page, "Cog Foundry")).to_have_value("3")


def test_offline_the_page_shows_what_is_waiting(page):
    offer = page.locator(".offer:not(.in-deck)").first
    name = offer.get_attribute("data-name")
    page.context.set_offline(True)
    for _copy in range(3):
        add(page)
    page.get_by_label(f"Add {name}", exact=True).click()
    expect(page.locator(f'.offer[data-name="{name}"] .held')).to_have_text("×1")
    expect(copies(page, ANGEL)).to_have_value("5")
    expect(page.locator("#waiting")).to_have_text(f"+3 {ANGEL} · +1 {name}")
    assert serious_faults(page) == []
    for button, count in (("undo", 5), ("undo", 4), ("undo", 3), ("redo", 4)):
        page.locator(f"#{button}").click()
        expect(copies(page, ANGEL)).to_have_value(str(count))
    page.context.set_offline(False)
    expect_state(page, "saved")
    expect(size(page)).to_contain_text("42 of 40")
    expect(page.locator("#refused")).to_be_hidden()


def test_an_edit_whose_answer_is_lost_counts_once(page):
    def lose_answer(route):
        route.fetch()
        route.abort()

    page.route("**/changes/", lose_answer)
    add(page)
    expect_state(page, "failed")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect_state(page, "failed")
    expect(copies(page, ANGEL)).to_have_value("3")
    page.unroute_all(behavior="wait")
    expect_state(page, "saved")
    expect(size(page)).to_contain_text("41 of 40")


def test_what_is_typed_outlives_a_reload(page):
    page.get_by_label("Deck name").fill("Typed")
    assert page.locator("#save-state").get_attribute("data-state") == "saving"
    page.reload()
    expect(page.get_by_label("Deck name")).to_have_value("Typed")
    copies(page, ANGEL).fill("6")
    page.reload()
    expect(size(page)).to_contain_text("44 of 40")
    assert stored(page)["name"] == "Typed"

    page.locator(".builder-head").get_by_role("link", name="Share").click()
    page.wait_for_url("**/share/")
    page.get_by_label("Notes").fill("Keep\nthis")
    page.reload()
    expect(page.get_by_label("Notes")).to_have_value("Keep\nthis")
    expect(page.locator("#notes-draft")).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    expect(page.locator("#notes-draft")).to_be_hidden()


def test_quick_add_says_what_happened(page):
    note = page.locator("#quick-add [role=status]")
    for line, words in (
        ("-1 candle acolyte", "Nothing changed, because the deck has no such copy: Candle Acolyte"),
        ("99999 candle acolyte", "A deck can hold at most"),
        ("-5 vigil angel", f"✓ -2 {ANGEL}"),
    ):
        page.get_by_label("Quick add").fill(line)
        page.keyboard.press("Enter")
        expect(note).to_contain_text(words)
        assert ("✓" in note.inner_text()) == ("✓" in words)
    assert stored(page)["version"] == 2


def test_a_typed_date_makes_one_version(page):
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Check as of").focus()
    page.keyboard.type("03042")
    page.wait_for_timeout(1800)  # Longer than the pause after which typing is saved.
    page.keyboard.type("026")
    expect(page.locator("#as-of")).to_contain_text("2026")
    page.get_by_label("Deck name").focus()
    expect_state(page, "saved")
    assert stored(page)["version"] == 2


def test_a_deck_binned_or_deleted_in_another_tab_says_so(page):
    other = second_tab(page)
    other.get_by_text("More", exact=True).click()
    other.get_by_role("button", name="Put in the bin").click()
    other.wait_for_url("**/decks/")
    add(page)
    expect(page.get_by_text("This deck is in the bin.")).to_be_visible()
    other.goto(page.url + "delete/")
    other.locator("main form button").click()
    other.wait_for_url("**/decks/")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("[data-cause=gone]")).to_be_visible()
    expect(page.locator("#binned")).to_be_hidden()
    add(page)
    expect_state(page, "failed")
    expect(page.locator("[data-cause=denied]")).to_be_hidden()
