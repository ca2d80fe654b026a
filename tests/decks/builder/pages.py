"""The builder in a browser."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)


def open_copy(page):
    page.goto("/decks/examples/nameless/clockwork-bastion/")
    page.get_by_role("button", name="Copy and edit").click()
    page.wait_for_selector("#undo[aria-disabled]", state="attached")


def copies(page, name):
    return page.get_by_label(f"Copies: {name}", exact=True)


def size(page):
    return page.locator("[data-state-of=size]")


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    other.wait_for_selector("#undo[aria-disabled]")
    return other


def expect_state(page, state):
    expect(page.locator("#save-state")).to_have_attribute("data-state", state)


def stored(page):
    """The deck as the server has it."""
    return page.request.get(page.url.partition("?")[0] + "changes/").json()
