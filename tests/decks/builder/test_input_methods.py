"""Korean, typed as an input method does it: each syllable is composed, and then committed."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.decks.builder.pages import copies, expect_state, open_copy, stored
from tests.sites import Site

pytestmark = pytest.mark.slow
FIRE, FLAME = "불", "불꽃"


@pytest.fixture(scope="module")
def site(started_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("korean")
    site = Site(shutil.copytree(started_folder, folder / "data"))
    rows = "".join(f"{name},Spell,Yellow,1,Standard\n" for name in (FIRE, FLAME, "불꽃 용"))
    (folder / "cards.csv").write_text(f"name,type,color,cost,rarity\n{rows}", encoding="utf-8")
    site.succeed("import_cards", "nameless", folder / "cards.csv")
    with site.serving():
        yield site


class InputMethod:
    def __init__(self, page):
        self.send = page.context.new_cdp_session(page).send

    def key(self, key):
        """A key that the input method takes for itself."""
        self.send(
            "Input.dispatchKeyEvent",
            {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229},
        )

    def compose(self, *stages):
        for text in stages:
            self.key("Process")
            self.send(
                "Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1}
            )

    def commit(self, text):
        self.send("Input.insertText", {"text": text})

    def start_flame(self):
        self.compose("ㅂ", "부", "불")
        self.commit("불")
        self.compose("ㄲ", "꼬")


@pytest.fixture
def ime(page):
    page.route("**/faces/**", lambda route: route.abort())
    return InputMethod(page)


def test_quick_add_takes_a_composed_name_once(page, ime):
    open_copy(page)
    box = page.get_by_label("Quick add")
    box.focus()
    ime.compose("ㅂ", "부", "불")
    page.keyboard.press("Enter")
    ime.commit("불")
    page.keyboard.press("Enter")

    ime.start_flame()
    expect(copies(page, FIRE)).to_have_value("1")  # The deck is redrawn in mid-syllable.
    expect(box).to_have_value("불꼬")
    ime.compose("꽃")
    page.get_by_role("option", name="불꽃 용").click()
    expect(copies(page, "불꽃 용")).to_have_value("1")
    expect(box).to_have_value("")
    expect(box).to_be_focused()
    expect_state(page, "saved")
    assert stored(page)["version"] == 3


def test_the_builders_search_name_and_keys_let_a_composition_be(page, ime):
    open_copy(page)
    box = page.get_by_role("searchbox")
    box.focus()
    ime.start_flame()
    expect(page.locator(".offer")).to_have_count(0)
    ime.compose("꽃")
    expect(page.locator(".offer")).to_have_count(2)
    for key in ("ArrowDown", "Escape"):
        ime.key(key)
    ime.commit("꽃")
    ime.key("Escape")  # Safari's order.
    expect(box).to_be_focused()
    expect(box).to_have_value(FLAME)

    page.locator(".deck-row .name").first.focus()
    for key in ("a", "0", "m", "/"):
        ime.key(key)
    expect(page.locator(".deck-row .name").first).to_be_focused()

    name = page.get_by_label("Deck name")
    name.fill("")
    ime.start_flame()
    expect(page).to_have_title("불꼬 · Cardbase")  # It is saved in mid-syllable.
    ime.compose("꽃")
    ime.commit("꽃")
    expect(name).to_have_value(FLAME)
    expect(page).to_have_title("불꽃 · Cardbase")
    assert stored(page)["version"] == 3


def test_the_sites_search_and_its_names_follow_a_composition(page, ime):
    page.goto("/games/nameless/cards/")
    box = page.get_by_label("Search the cards")
    box.focus()
    ime.start_flame()
    expect(page.locator("#results")).to_contain_text("불꼬")
    ime.compose("꽃")
    expect(page.locator(".search-summary")).to_contain_text(FLAME)
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_count(2)
    ime.key("ArrowDown")
    ime.commit("꽃")
    page.keyboard.press("ArrowDown")
    ime.key("Enter")
    page.wait_for_timeout(300)  # The end of a composition must not fetch the names again.
    expect(box).to_have_value(FLAME)
    expect(page.locator(".name-options [aria-selected=true]")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(FLAME)
