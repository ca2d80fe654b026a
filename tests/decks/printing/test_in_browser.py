import pypdfium2
from playwright.sync_api import expect

from tests.browsers import serious_faults


def test_a_deck_is_previewed_and_printed_with_backs(open_page, site):
    page = open_page(site, 360)
    page.goto("/games/nameless/print/search/?q=t:legend&more=1")
    page.get_by_label("Chosen cards, with counts").fill("2 Zzyzx")
    expect(page.get_by_label("Move right")).to_be_hidden()
    page.get_by_label("Backs", exact=True).select_option("long")
    page.get_by_label("Move right").fill("1.5")
    page.wait_for_url("**offset_x=1.5**")
    expect(page.locator(".print-problems")).to_contain_text("Zzyzx", timeout=15_000)
    backs = page.get_by_alt_text("Page 2")
    assert backs.evaluate("image => image.decode().then(() => image.naturalWidth)") == 900
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    counts = page.locator(".print-counts").inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
        if "/jobs/" in page.url:
            page.get_by_role("link", name="Download").click()
    assert f"{len(pypdfium2.PdfDocument(download.value.path().read_bytes()))} pages" in counts
    page.goto("/games/nameless/print/?backs=long")
    expect(page.get_by_label("Move right")).to_have_value("1.5")
