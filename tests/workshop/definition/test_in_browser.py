import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults

OWNER = (
    "from cardbase.accounts.models import User;"
    "User.objects.create_superuser('owner', password='long-enough-words')"
)


@pytest.mark.slow
def test_the_owner_edits_rules_bans_and_a_card(own_site, open_page):
    assert own_site.run("shell", "-c", OWNER).returncode == 0
    with own_site.serving():
        page = open_page(own_site)
        page.goto("/admin/catalogue/card/1/change/")
        page.fill("[name=username]", "owner")
        page.fill("[name=password]", "long-enough-words")
        page.press("[name=password]", "Enter")
        expect(page.locator("#id_types_to option").first).to_be_attached()

        page.goto("/games/race-battle/manage/definition/#text")
        toml = page.input_value("#toml") + "\n[formats.tiny.rules]\n"
        page.fill("#toml", toml + "size = { mx = 1 }\n")
        page.locator("[data-line]").last.click()
        selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
        assert page.locator("#toml").evaluate(selected) == "size = { mx = 1 }"
        assert serious_faults(page) == []
        page.fill("#toml", toml + "size = { max = 1 }\n")
        page.fill("#decklist", "2 Nobody")
        expect(page.locator("#trial")).to_contain_text("Nobody")
        page.get_by_role("button", name="Review changes").click()
        page.get_by_role("button", name="Save").click()

        page.get_by_role("link", name="Ban lists").click()
        page.get_by_role("link", name="New list").last.click()
        page.fill("#name", "Nobody")
        page.press("#name", "Enter")
        expect(page.get_by_text("No such card")).to_be_visible()
        assert serious_faults(page) == []
        page.get_by_role("button", name="Review changes").click()
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("1 matches no card")).to_be_visible()
