import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults

LEGEND = "Sabra, Mother of Golems"
SCENE = """
from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from decks.store.changes import create_deck
owner = User.objects.create_superuser('owner', password='long-enough-words')
game = Game.objects.get(slug='nameless')
for keeper in (owner, 'a-visitor'):
    create_deck(keeper, game, 'Golems', '', snapshot_of(game).examples['clockwork-bastion'].deck)
"""


@pytest.mark.slow
def test_a_ban_is_previewed_and_its_deck_tells_the_owner(own_site, open_page):
    assert own_site.run("shell", "-c", SCENE).returncode == 0
    with own_site.serving():
        page = open_page(own_site, 360)
        page.goto("/games/nameless/manage/ban-lists/new/standard/")
        page.fill("[name=username]", "owner")
        page.fill("[name=password]", "long-enough-words")
        page.press("[name=password]", "Enter")
        page.fill("#name", LEGEND)
        page.get_by_role("button", name="Review changes").click()
        expect(page.locator("#impact")).to_contain_text("2 decks turn illegal")
        expect(page.locator("#impact")).to_contain_text(f"{LEGEND} is banned")
        assert serious_faults(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("The ban list was saved.")).to_be_visible()

        page.goto("/decks/")
        expect(page.locator(".deck-news")).to_contain_text(f"{LEGEND} is banned")
        page.get_by_role("link", name="Golems", exact=True).click()
        page.locator("#panel .deck-news").get_by_role("button", name="Dismiss").click()
        expect(page.locator(".deck-news")).to_have_count(0)
