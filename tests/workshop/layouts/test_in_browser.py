import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults
from tests.workshop.definition.test_in_browser import OWNER

LAYOUT = """format_version = 1

[[box]]
kind = "text"
x = 5  # left
y = 20
width = 40
height = 10
text = "{name}"
fill = "card-pale"
"""


@pytest.mark.slow
def test_the_owner_moves_a_box_and_saves(own_site, open_page):
    assert own_site.run("shell", "-c", OWNER).returncode == 0
    with own_site.serving():
        page = open_page(own_site)
        page.goto("/games/nameless/manage/layout/")
        page.fill("[name=username]", "owner")
        page.fill("[name=password]", "long-enough-words")
        page.press("[name=password]", "Enter")
        boxes, source = page.locator("#outlines button"), page.locator("#toml")
        expect(boxes.first).to_be_attached()
        assert serious_faults(page) == []

        source.fill(LAYOUT)
        expect(boxes).to_have_count(1)
        good = page.get_attribute("#live-face", "src")
        source.fill(LAYOUT + "colour = 1\n")
        expect(page.get_by_role("button", name="Line 11")).to_be_visible()
        assert page.get_attribute("#live-face", "src") == good

        source.fill(LAYOUT)
        boxes.click()
        assert source.evaluate("e => e.value.slice(e.selectionStart, e.selectionEnd)") == "[[box]]"
        page.keyboard.press("ArrowRight")
        moved = LAYOUT.replace("x = 5 ", "x = 5.5 ")
        expect(source).to_have_value(moved)

        box = boxes.bounding_box()
        page.mouse.move(box["x"] + 9, box["y"] + 9)
        page.mouse.down()
        page.mouse.move(box["x"] + 9, box["y"] + 9 + box["height"], steps=3)
        page.mouse.up()
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("Saved.")).to_be_visible()
        expect(source).to_have_value(moved.replace("y = 20", "y = 30"))
