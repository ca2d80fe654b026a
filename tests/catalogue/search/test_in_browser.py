"""The search page in a real browser."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults

CARDS = "/games/nameless/cards/"
WIDTHS = (1280, 360)


@pytest.fixture
def open_search(open_page, site):
    def open_(width=1280, query="", **options):
        page = open_page(site, width, **options)
        page.route("**/faces/**", lambda route: route.abort())  # Drawing them takes seconds.
        page.goto(CARDS + query)
        return page

    return open_


def box_of(page):
    return page.get_by_label("Search the cards")


def expect_search(page, text, words):
    expect(page.locator(".search-summary")).to_contain_text(words)
    expect(box_of(page)).to_have_value(text)


@pytest.mark.parametrize("width", WIDTHS)
def test_typing_a_facet_and_a_view_are_each_one_step_back(open_search, width):
    page = open_search(width)
    page.keyboard.press("/")
    page.keyboard.type("cost<")
    expect(page.locator("#mistakes mark")).to_be_visible()
    page.keyboard.type("3")
    expect_search(page, "cost<3", "Energy is below 3")
    page.keyboard.type(" or dra")
    expect_search(page, "cost<3 or dra", "“dra”")

    red = page.locator("#facet-color").get_by_role("link", name="Red")
    if width == 360:
        expect(red).to_be_hidden()
        page.get_by_text("Filters").click()
    count = red.locator("small").inner_text()
    red.click()
    expect_search(page, "(cost<3 or dra) color:Red", f"{count} cards")
    expect(red).to_be_focused()
    page.get_by_role("link", name="Table").click()
    expect(page.locator("tbody tr")).to_have_count(int(count))
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.go_back()
    expect(page.locator(".card-grid li")).to_have_count(int(count))
    page.go_back()
    expect(box_of(page)).to_have_value("cost<3 or dra")
    page.go_back()
    expect(box_of(page)).to_have_value("")
    expect(page).to_have_url(re.compile(r"/cards/$"))
    page.go_forward()
    expect_search(page, "cost<3 or dra", "“dra”")


@pytest.mark.slow
def test_typing_keeps_the_sort_and_the_view_and_leaves_the_page(open_search):
    page = open_search(query="?view=table")
    page.get_by_label("Sort by").select_option("-cost")
    expect(page.locator("[aria-sort=descending]")).to_have_text("Energy")
    page.get_by_role("link", name="Next").click()
    expect(page).to_have_url(re.compile("page=2"))
    box_of(page).fill("e")
    expect(page).to_have_url(re.compile(r"\?q=e&sort=-cost&view=table$"))


def test_a_name_is_completed_by_keyboard_and_opens_its_card(open_search):
    page = open_search(query="../")
    page.get_by_role("combobox").fill("DRÁ")
    options = page.get_by_role("listbox").get_by_role("option")
    name = options.first.inner_text()
    page.keyboard.press("Escape")
    expect(options).to_have_count(0)
    expect(box_of(page)).to_have_value("DRÁ")
    page.keyboard.press("ArrowDown")
    expect(options.first).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect(box_of(page)).to_have_attribute("aria-activedescendant", "names-1-0")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


@pytest.mark.slow
def test_a_lost_connection_is_reported_and_enter_tries_again(open_search):
    page = open_search()
    page.context.set_offline(True)
    box_of(page).fill("dra")
    expect(page.locator("#search-failed")).to_be_visible()
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect_search(page, "dra", "“dra”")
    expect(page.locator("#search-failed")).to_be_hidden()


@pytest.mark.slow
def test_facets_ranges_and_sorting_work_without_scripts(open_search):
    page = open_search(query="?view=text", java_script_enabled=False)
    page.locator("#facet-color a", has_text="Red").click()
    page.get_by_label("Energy, at most").fill("2")
    page.keyboard.press("Enter")
    expect_search(page, "color:Red cost<=2", "Energy is at most 2")
    page.get_by_label("Sort by").select_option("-cost")
    page.get_by_role("button", name="Sort").click()
    expect(page).to_have_url(re.compile("sort=-cost&view=text"))


@pytest.mark.slow
def test_axe_finds_nothing_serious_in_any_view_light_or_dark(open_search):
    page = open_search(query="?q=c:red+cost=1")
    for view in ("Table", "Full text", "Faces"):
        link = page.get_by_role("link", name=view, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "true")
        assert serious_faults(page) == []
    box_of(page).fill("cots>1")
    expect(page.locator("#mistakes mark")).to_be_visible()
    assert serious_faults(page) == []
    box_of(page).fill("dra")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("ArrowDown")
    assert serious_faults(page) == []


@pytest.mark.slow
def test_a_typed_search_outlasts_the_cost_filter_and_signing_in(open_search):
    page = open_search()
    box_of(page).fill("cost<4")
    expect(page.locator("#max-cost")).to_have_value("3")
    page.locator("#min-cost").fill("2")
    page.locator("#range-cost").click()
    expect(box_of(page)).to_have_value("cost<4 cost>=2")
    sign_in = page.get_by_role("link", name="Sign in").get_attribute("href")
    [back] = parse_qs(urlsplit(sign_in).query)["next"]
    assert (urlsplit(back).path, parse_qs(urlsplit(back).query)["q"]) == (CARDS, ["cost<4 cost>=2"])
