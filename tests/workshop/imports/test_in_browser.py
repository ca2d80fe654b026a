import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.accounts.people import PASSWORD
from tests.accounts.test_owner import printed_link
from tests.browsers import click, serious_faults

expect.set_options(timeout=15_000)

HEADER = "Card Name\tEnergy Cost\tPower/Prestige\tKeywords\tTags"
SQUIRES = [f"Squire {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]


def designers_table(cost):
    lines = ["Yellow", HEADER, "Dawn Marshal\t\t\tWard\tLegend, Mythic, Paladins"]
    lines += [f"Squire A\t{cost}\t3/2\tGuard\tCreature, Standard, Knights, Defence"]
    lines += [f"{name}\t2\t1/1\t\tCreature, Standard, Knights" for name in SQUIRES[1:]]
    for color in ("Orange", "Blue", "Purple", "Black", "Red", "Green"):
        lines += ["", color, HEADER, f"{color} Spark\t1\t-\tQuick\tSpell, Unique"]
    return "\n".join(lines)


@pytest.mark.slow
def test_a_designer_pastes_builds_prints_and_changes_a_cost(own_site, open_page):
    def paste(cost):
        page.get_by_role("link", name="Manage").click()
        page.get_by_role("link", name="Import", exact=True).click()
        page.get_by_label("Or paste a table").fill(designers_table(cost))
        click(page, "Preview")

    def printed():
        page.get_by_text("Print", exact=True).click()
        with page.expect_download(timeout=60_000) as download:
            click(page, "Download PDF")
        pdf = pypdfium2.PdfDocument(download.value.path().read_bytes())
        return " ".join(sheet.get_textpage().get_text_range() for sheet in pdf)

    with own_site.serving():
        page = open_page(own_site)
        page.goto(printed_link(own_site))
        page.get_by_label("Username").fill("ada")
        for box in page.locator("[type=password]").all():
            box.fill(PASSWORD)
        page.get_by_role("button", name="Create").click()
        page.goto("/games/nameless/rules/")
        paste(cost=3)
        page.get_by_label("Sort the tags").check()
        expect(page.get_by_label("Knights", exact=True)).to_have_count(0)
        page.get_by_label("Hide the sample cards").check()
        expect(page.locator("[data-count=retired]")).to_be_visible()
        assert serious_faults(page) == []
        click(page, "Apply")
        expect(page.get_by_role("status")).to_contain_text("27 added", timeout=60_000)

        page.goto("/decks/")
        click(page, "Nameless TCG")
        click(page, "Pick Dawn Marshal")
        for name in SQUIRES:
            click(page, f"Add {name}", times=2)
        expect(page.locator("[data-verdict=legal]")).to_be_visible()
        deck, before = page.url, printed()
        assert "Dawn Marshal" in before
        assert before.count("Squire") == 40

        page.set_viewport_size({"width": 360, "height": 800})
        paste(cost=77)
        expect(page.locator(".sheet-change")).to_have_text("Squire A Energy 3 → 77")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        click(page, "Apply")
        expect(page.get_by_role("status")).to_contain_text(
            "0 added, 1 changed, 26 unchanged", timeout=60_000
        )

        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(deck)
        expect(page.locator("[data-verdict=legal]")).to_be_visible()
        assert (before.count("77"), printed().count("77")) == (0, 2)
