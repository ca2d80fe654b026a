"""Whatever a connection loses, the deck ends up as the page said that it would."""

import random

import pytest
from playwright.sync_api import expect

from tests.decks.builder.pages import copies, expect_state, open_copy, second_tab, stored

NAME = "Vigil Angel"


@pytest.mark.slow
def test_two_tabs_on_a_flaky_connection_save_each_edit_once_and_in_order(page):
    page.context.route("**/faces/**", lambda route: route.abort())
    open_copy(page)
    tabs, chance = [page, second_tab(page)], random.Random(1)

    def flaky(route):
        fate = chance.choice(("lost", "unanswered", "busy", "fine", "fine"))
        if fate == "fine":
            route.continue_()
        elif fate == "busy":
            route.fulfill(status=503, body="Busy")
        else:
            if fate == "unanswered":
                route.fetch()
            route.abort()

    page.context.route("**/changes/", flaky)
    add, undo, redo = f'[aria-label="Add one: {NAME}"]', "#undo", "#redo"
    edits = [(add, 3), (add, 4), (undo, 3), (add, 4), (add, 5), (undo, 4), (undo, 3), (redo, 4)]
    for turn, (button, count) in enumerate(edits):
        tabs[turn % 2].locator(button).dispatch_event("click")
        for tab in tabs:
            expect(copies(tab, NAME)).to_have_value(str(count))
    page.context.unroute_all(behavior="wait")
    page.evaluate("dispatchEvent(new Event('online'))")
    for tab in tabs:
        expect_state(tab, "saved")
        expect(copies(tab, NAME)).to_have_value("4")
        expect(tab.locator("#refused")).to_be_hidden()
    assert stored(page)["version"] == 1 + len(edits)


@pytest.mark.slow
def test_buttons_take_no_press_until_their_script_has_arrived(page):
    open_copy(page)
    held, add = [], page.locator(f'[aria-label="Add one: {NAME}"]')
    page.route("**/builder/page.js*", lambda route: held.append(route))
    page.reload(wait_until="commit")
    expect(add).to_have_css("pointer-events", "none")
    expect(add).to_have_css("opacity", "0.5")
    expect(page.locator(".offer-face").first).to_have_css("opacity", "1")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    add.click()
    expect(copies(page, NAME)).to_have_value("3")
