import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults

CHAT = """[25/12/26, 19:04] A: Lists, please
[25/12/26, 19:05] B: 2 Vigil Angle
1 Candle Acolyte
[25/12/26, 19:06] C: 1x vigil angle
2x Candle Acolyte"""


@pytest.mark.slow
def test_an_organiser_corrects_a_chat_on_a_phone(open_page, site):
    page = open_page(site, 360)
    page.goto("/games/nameless/")
    page.get_by_role("link", name="Check lists").click()
    page.get_by_label("Or paste a chat").fill(CHAT)
    page.get_by_role("button", name="Check the lists").click()
    expect(page.locator("tr[data-status=unknown]")).to_have_count(2)
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("The card meant by Vigil Angle").fill("vigil angel")
    page.keyboard.press("Enter")
    expect(page.locator("tr[data-status=illegal]")).to_have_count(2)
    page.get_by_role("button", name="Take back").click()
    expect(page.locator("tr[data-status=unknown]")).to_have_count(2)
