import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults
from tests.decks.collections.test_in_browser import DECK, press

pytestmark = pytest.mark.slow


def check(page, link, name, text=None):
    page.goto(link)
    page.get_by_label("Player's name").fill(name)
    if text:
        page.get_by_label("Paste a list").fill(text)
    else:
        page.get_by_label("One of my decks").select_option(index=1)
    press(page, "Check the list")


@pytest.mark.parametrize("width", [1280, 360])
def test_from_a_new_event_through_three_players_to_published_lists(site, open_page, width):
    organiser = open_page(site, width, timezone_id="Asia/Tokyo")
    ana, bo, cy = (open_page(site, width) for _player in range(3))
    organiser.goto("/games/nameless/")
    press(organiser, "Run an event", "link")
    organiser.get_by_label("The event's name").fill("Friday cup")
    organiser.get_by_label("Deadline").fill("2999-01-01T18:00")
    press(organiser, "Make the event")
    expect(organiser.locator("main")).to_contain_text("6 p.m. (Asia/Tokyo)")
    link = organiser.input_value("#event-link")

    ana.goto("/decks/examples/nameless/raid-at-dawn/")
    press(ana, "Copy and edit")
    check(ana, link, "Ana")
    ana.get_by_role("button", name="Hand it in").dblclick()
    expect(ana.get_by_text("The list of Ana is in.")).to_be_visible()
    check(bo, link, "Bo", DECK.replace("Anthem Singer", "Anthem Singr"))
    bo.get_by_label("× Anthem Singer").check()
    assert serious_faults(bo) == []
    press(bo, "Check again")
    press(bo, "Hand it in")
    check(cy, link, "Cy", "40 Anthem Singer")
    press(cy, "Hand it in as it is")
    cy.get_by_text("Replace the list").click()

    press(organiser, "Settings", "link")
    organiser.get_by_label("Deadline").fill("2026-01-01T18:00")
    press(organiser, "Save")
    expect(organiser.locator(".event-entries .badge")).to_have_text(["✕ Illegal", *["✓ Legal"] * 2])
    assert serious_faults(organiser) == []
    cy.get_by_label("Paste a list").fill(DECK)
    press(cy, "Check the list")
    expect(cy.get_by_role("button", name="Hand it in")).to_have_count(0)

    organiser.locator("summary", has_text="Publish").click()
    press(organiser, "Publish the lists")
    cy.goto(link)
    expect(cy.locator(".event-lists li")).to_have_count(3)
    expect(cy.locator(".most-played").first.locator("li")).to_have_count(2)
    assert serious_faults(cy) == []
    for page in (organiser, cy):
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    press(cy, "Ana", "link")
    expect(cy.locator("#verdict")).to_contain_text("Legal")
