import pypdfium2
import pytest
from playwright.sync_api import expect

from cardbase.printing.drawing.raster import rasterise, to_webp
from tests.browsers import serious_faults


def test_a_deck_is_previewed_and_printed_with_backs(open_page, site):
    page = open_page(site, 360)
    page.goto("/games/nameless/print/search/?q=t:legend&more=1")
    page.get_by_label("Chosen cards, with counts").fill("2 Zzyzx")
    expect(page.get_by_label("Move right")).to_be_hidden()
    page.get_by_label("Backs", exact=True).select_option("long")
    page.locator("#print-more summary").click()
    page.get_by_label("Move right").fill("1.5")
    page.wait_for_url("**offset_x=1.5**")
    expect(page.locator(".print-problems")).to_contain_text("Zzyzx", timeout=15_000)
    backs = page.get_by_alt_text("Page 2")
    assert backs.evaluate("image => image.decode().then(() => image.naturalWidth)") == 900
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    counts = page.locator(".print-counts").inner_text()
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name="Download").click()
    assert f"{len(pypdfium2.PdfDocument(download.value.path().read_bytes()))} pages" in counts
    page.goto("/games/nameless/print/?backs=long")
    expect(page.get_by_label("Move right")).to_have_value("1.5")


def downloaded(page, name):
    with page.expect_download(timeout=60_000) as download:
        page.get_by_role("button", name=name, exact=True).click()
        if "/jobs/" in page.url:
            page.get_by_role("link", name="Download").click()
    return download.value.path().read_bytes()


@pytest.mark.slow
def test_the_menu_and_the_untouched_dialog_print_what_the_preview_shows(open_page, site):
    page = open_page(site, 1280)
    page.goto("/games/nameless/cards/?q=t:legend")
    page.locator("summary", has_text="Print").click()
    from_menu = downloaded(page, "Download PDF")
    page.goto("/games/nameless/print/search/?q=t:legend&more=1")
    shown = page.request.get(page.get_by_alt_text("Page 1").evaluate("image => image.src")).body()
    assert downloaded(page, "Download") == from_menu
    assert shown == to_webp(rasterise(from_menu, 900))


@pytest.mark.slow
def test_folded_options_are_remembered_and_named(open_page, site):
    page = open_page(site, 1280)
    page.goto(address := "/games/nameless/print/?query=t:legend")
    expect(page.get_by_label("Bleed")).to_be_hidden()
    page.get_by_label("Paper", exact=True).select_option("letter")
    (more := page.locator("#print-more summary")).click()
    page.get_by_label("Bleed").fill("2")
    page.get_by_label("Make", exact=True).select_option("images")
    page.get_by_label("Dots per inch").fill("2400")
    more.click()
    page.goto(address)
    page.wait_for_url("**bleed=2**")
    expect(more).to_have_text("More options Bleed, mm: 2")
    assert pypdfium2.PdfDocument(downloaded(page, "Download"))[0].get_size() in (
        (612, 792),
        (792, 612),
    )
    page.goto(address)
    more.click()
    page.get_by_role("button", name="Use the usual ones").click()
    page.goto(address)
    expect(page.get_by_label("Bleed")).to_be_visible()
    expect(page.get_by_label("Bleed")).to_have_value("0")


@pytest.mark.slow
def test_a_card_turns_over_and_back(open_page, own_site, tmp_path):
    (sheet := tmp_path / "moon.csv").write_text("Name,Reverse\nElder,Beast\nBeast,\n")
    own_site.succeed("new_game", "moon", sheet)
    with own_site.serving():
        page = open_page(own_site, 360)
        page.goto("/games/moon/cards/?q=Elder")
        face, shown = page.locator("img.face"), []
        for name in ("Beast", "Elder"):
            page.get_by_role("link", name="Turn over").click()
            expect(face).to_have_attribute("alt", name)
            shown.append(face.get_attribute("srcset"))
        assert shown[0] != shown[1]
        assert serious_faults(page) == []
