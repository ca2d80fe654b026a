import pypdfium2
from playwright.sync_api import expect

from tests.browsers import click

expect.set_options(timeout=15_000)


def test_a_visitor_builds_breaks_and_prints_a_deck(page, bundled):
    pool = bundled("nameless")
    page.goto("/decks/")
    click(page, pool.game.name)
    click(page, "Pick Aurelia, the Last Wall")
    expect(page.locator(".leader")).to_contain_text("Aurelia")
    click(page, "Change")
    click(page, "Pick Sabra, Mother of Golems")
    expect(page.locator(".leader")).to_contain_text("Sabra")

    for card in pool.search("color<=Yellow,Orange -rarity:Mythic,Unique -type:Legend")[:20]:
        click(page, f"Add {card.name}", times=2)
    expect(page.locator("[data-verdict=legal]")).to_be_visible()

    builder = page.url
    page.get_by_text("Print", exact=True).click()
    with page.expect_download(timeout=60_000) as download:
        click(page, "Download PDF")
    assert len(pypdfium2.PdfDocument(download.value.path().read_bytes())) == 5

    page.goto(builder)  # On a busy machine the print has a page of its own.
    page.get_by_label("All cards").check()
    for rule, query, copies in (
        ("colors", "color=Blue rarity:Standard", 1),
        ("copies", "color=Yellow rarity:Standard", 3),
        ("mythic", "color=Yellow rarity:Mythic", 2),
        ("unique", "color=Yellow rarity:Unique", 2),
    ):
        name = pool.search(f"{query} -type:Legend")[0].name
        page.get_by_role("searchbox").fill(f'!"{name}"')
        expect(page.locator(".offer img")).to_have_count(1)
        click(page, f"Add {name}", times=copies)
        expect(page.locator(f"[data-rule={rule}]")).to_contain_text(name)
        expect(page.locator(".deck-row.error", has_text=name)).to_be_visible()


def test_an_edit_outlives_a_dropped_connection_and_its_tab(page):
    page.goto("/decks/examples/nameless/clockwork-bastion/")
    click(page, "Copy and edit")
    page.wait_for_selector("#builder")
    page.wait_for_load_state()
    page.route("**/changes/", lambda route: route.abort())
    click(page, "Add one: Vigil Angel")
    expect(page.locator("#save-failed")).to_be_visible()
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("[data-state-of=size]")).to_contain_text("41 of 40")
    page.unroute("**/changes/")
    expect(page.locator("#save-failed")).to_be_hidden()
    expect(page.locator("[data-state-of=size]")).to_contain_text("41 of 40")
