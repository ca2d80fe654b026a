import pytest
from playwright.sync_api import expect

from tests.browsers import click

expect.set_options(timeout=15_000)

GAME = """
format_version = 1
slug = "skirmish"
name = "Skirmish"
[zones]
chief = { label = "Chief", leader = true }
main = { label = "Deck" }
side = { label = "Reserve" }
[formats.standard.rules]
chief = { zone = "chief", exactly = 1 }
hero = { zone = "chief", require = "type:Hero" }
"""
CARDS = "name,type,edition,number\nAda,Hero,A,1\nBo,Hero,A,2\nImp,Ally,A,3\nImp,Ally,B,7\n"
SEND = """steps => fetch('changes/', {
  method: 'POST',
  headers: {'X-CSRFToken': document.cookie.match(/csrftoken=([^;]+)/)[1]},
  body: JSON.stringify({key: 'line', steps}),
}).then(() => dispatchEvent(new Event('focus')))"""


@pytest.mark.slow
def test_leaders_printings_zones_and_unknown_lines(own_site, open_page, tmp_path):
    folder = tmp_path / "skirmish"
    folder.mkdir()
    (folder / "game.toml").write_text(GAME, encoding="utf-8")
    (folder / "cards.csv").write_text(CARDS, encoding="utf-8")
    loaded = own_site.run("load_game", folder)
    assert loaded.returncode == 0, loaded.stderr
    with own_site.serving():
        page = open_page(own_site)

        page.goto("/decks/")
        click(page, "Skirmish")
        expect(page.locator(".offer")).to_have_count(2)
        click(page, "Pick Ada")
        click(page, "Details of Bo")
        click(page, "Make it your Chief")
        expect(page.locator(".leader")).to_contain_text("Bo")
        click(page, "Close")

        line = {"op": "keep_line", "line": 1, "text": "3 Inp", "count": 3, "suggestions": ["Imp"]}
        page.evaluate(SEND, [line])
        click(page, "Use Imp")
        click(page, "Imp")
        page.get_by_label("Printing: Deck").select_option(label="B 7")
        expect(page.locator("#zone-main .printing")).to_have_text("B")
        click(page, "Move one to Reserve")
        expect(page.locator("#zone-side .printing")).to_have_text("B")
        click(page, "Close")

        click(page, "Remove Imp")
        expect(page.locator("#zone-main .count")).to_have_value("1")
        page.locator("#zone-main .name").press("m")
        expect(page.locator("#zone-side .count")).to_have_value("2")
