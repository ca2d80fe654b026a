"""The catalogue in a real browser."""

from playwright.sync_api import expect


def test_a_visitor_on_a_phone_finds_a_card_and_prints_it(open_page, site):
    page = open_page(site, 360)
    page.goto("/games/nameless/rules/")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.goto("/games/nameless/cards/?q=zzyzx")
    page.keyboard.press("/")
    page.keyboard.type("old rowan")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Old Rowan, Root of All").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Old Rowan, Root of All")
    expect(page.locator("img.face")).not_to_have_js_property("naturalWidth", 0)
    page.locator("summary", has_text="Print").click()
    page.get_by_label("Letter").check()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    with page.expect_download() as download:
        page.get_by_role("button", name="Download PDF").click()
    assert download.value.suggested_filename == "old-rowan-root-of-all.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")
