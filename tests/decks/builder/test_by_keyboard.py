import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults
from tests.decks.builder.pages import copies, open_copy, size

expect.set_options(timeout=15_000)


def test_a_deck_is_built_by_keyboard_alone(page, bundled):
    pool, keys = bundled("nameless"), page.keyboard
    first, second = pool.search("color=Yellow rarity:Standard -type:Legend")[:2]
    page.goto("/decks/")
    page.get_by_role("button", name=pool.game.name, exact=True).press("Enter")
    page.wait_for_selector("#undo[aria-disabled=true]")

    keys.type("ssabra")
    keys.press("ArrowDown")
    expect(page.get_by_role("button", name="Pick Sabra, Mother of Golems")).to_be_focused()
    keys.press("Enter")
    expect(page.locator(".leader")).to_contain_text("Sabra")

    keys.type(f"a2 {first.name.lower()}\n{second.name}x\n")
    expect(page.locator("#quick-add")).to_contain_text("No card is called")
    expect(size(page)).to_contain_text("2 of 40")
    assert serious_faults(page) == []
    keys.press("Enter")
    expect(copies(page, second.name)).to_have_value("1")

    keys.press("Escape")
    keys.press("d")
    keys.press("ArrowDown")
    row = page.locator(".deck-row").first.locator(".count")
    for typed, count in (("12", "12"), ("=", "13"), ("--", "11"), ("uu", "13"), ("r", "12")):
        keys.type(typed)
        expect(row).to_have_value(count)
    keys.press("0")
    expect(page.locator(".deck-row")).to_have_count(1)
    expect(page.locator(".deck-row .name")).to_be_focused()
    keys.press("i")
    expect(page.locator("#card-dialog")).to_be_visible()
    assert serious_faults(page) == []


@pytest.mark.slow
def test_two_tabs_merge_and_catch_up(page):
    open_copy(page)
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector("#undo[aria-disabled]")
    page.get_by_label("Add one: Vigil Angel").click()
    expect(size(page)).to_contain_text("41 of 40")
    other.get_by_label("Add one: Vigil Angel").click()
    expect(size(other)).to_contain_text("42 of 40")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(size(page)).to_contain_text("42 of 40")


@pytest.mark.slow
def test_a_lapsed_login_loses_nothing_and_links_wait(page):
    open_copy(page)
    cookies = page.context.cookies()
    page.context.clear_cookies()
    page.get_by_label("Add one: Vigil Angel").click()
    expect(page.locator("[data-cause=denied]")).to_be_visible()
    page.locator(".builder-head").get_by_role("link", name="Share").click()
    expect(page.locator("#save-state")).to_have_attribute("data-state", "failed")
    builder = page.url
    page.context.add_cookies(cookies)
    page.wait_for_url(lambda url: url != builder)
    page.goto(builder)
    expect(size(page)).to_contain_text("41 of 40")


@pytest.mark.slow
def test_a_phone_sets_counts_and_regroups(open_page, site):
    page = open_page(site, 360, has_touch=True, is_mobile=True)
    open_copy(page)
    copies(page, "Vigil Angel").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator(".deck-row.error", has_text="Vigil Angel")).to_be_visible()
    page.get_by_label("Group by").select_option("cost")
    page.get_by_label("Faces").tap()
    expect(page.locator(".deck-faces img").first).to_be_visible()
    expect(page.locator("#panel h4").first).to_contain_text("Energy")
    assert page.locator("main").evaluate("main => main.scrollWidth") <= 360
    assert serious_faults(page) == []
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("[data-verdict=legal]")).to_be_visible()
    page.get_by_role("button", name="Add cards").tap()
    expect(page.locator(".offer").first).to_be_visible()
