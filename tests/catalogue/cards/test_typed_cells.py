"""Typed cells, own printing fields and markup, on pages and in the API."""

import re

import pytest
from django.utils.html import strip_tags

from tests.catalogue.sheets import HEAD, load_kept

FIELDS = """
[fields]
cost = "number"
range = "terms"
unique = "flag"
attacks = "text"
file = { type = "text", face = false }
price = { type = "number", printing = true }
"""
SHEET = """\
name,cost,range,unique,text,attacks,file,flavor,id,art,price,copies
Imp,007,5/5/10 m,No,Draw **one** card.\\nThen <u>rest</u>.,_Nip_<br>Bite,art\\new.png,*Hi*,i1,http://127.0.0.1/i.png,1.50,x2
Imp,7,5/5/10 m,,Draw **one** card.\\nThen <u>rest</u>.,_Nip_<br>Bite,art\\new.png,,i2,,20,1
"""


@pytest.fixture
def imp(command, tmp_path):
    return load_kept(command, tmp_path, SHEET, 'markup = "markdown"\n' + FIELDS).cards.get()


def page(client, card, query=""):
    return client.get(f"/games/kept/cards/{card.pk}/{query}").text.partition("<article")[2]


def words(html):
    return " ".join(strip_tags(re.sub("</d[td]>", " ", html)).split())


def test_the_page_shows_every_cell_as_typed(imp, client):
    html = page(client, imp)
    for cell in (
        *("Cost 007", "Range 5/5/10 m", "Unique No", "File art\\new.png", "Price 1.50", "Price 20"),
        *("Id in the sheet i2", "Copies in the box x2", "Art http://127.0.0.1/i.png"),
    ):
        assert cell in words(html)
    assert '="http://127.0.0.1' not in html
    link = re.search(r'<a href="([^"]+)">10 m</a>', html)[1]
    assert client.get(link).context["count"] == 1
    assert "Cost 7" in words(page(client, imp, f"?printing={imp.printings.get(key='i2').pk}"))


def test_pages_draw_the_marks_and_escape_other_tags(imp, client):
    for html in (page(client, imp), client.get("/games/kept/cards/?view=text").text):
        assert "Draw <b>one</b> card.</p>" in html
        assert "Then &lt;u&gt;rest&lt;/u&gt;." in html
        assert "<i>Nip</i><br>Bite" in html


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ('text:"draw one card. then"', 1),
        ('text:"draw **one**"', 1),
        ("text:*", 0),
        ("attacks:br", 0),
        ('attacks="nip bite"', 1),
        ("file:new.png", 1),
    ],
)
def test_search_ignores_the_marks(imp, bundled, query, count):
    assert len(bundled("kept").search(query)) == count


def test_a_game_without_markup_shows_its_text_as_typed(command, tmp_path, client):
    card = load_kept(command, tmp_path, SHEET, FIELDS, HEAD).cards.get()
    assert "Draw **one** card.\\nThen" in page(client, card)


def test_the_api_gives_values_with_the_typed_cells_beside_them(imp, client):
    card = client.get(f"/api/v1/games/kept/cards/{imp.pk}/").json()
    assert (card["fields"]["cost"], "price" in card["fields"]) == (7, False)
    first = card["printings"][0]
    assert (first["sheet_id"], first["fields"]) == ("i1", {"price": 1.5})
    typed = {"copies": "x2", "cost": "007", "price": "1.50", "range": "5/5/10 m", "unique": "No"}
    assert first["typed"] == typed
    assert client.get("/api/v1/games/kept/").json()["markup"] == "markdown"


def test_pages_draw_codes_as_faces_do_and_keep_them_as_typed(command, tmp_path, client):
    sheet = "name,text\nImp,Pay {W} **[gold]** {gone} {<i>} [see below].\n"
    game = load_kept(command, tmp_path, sheet, 'markup = "markdown"\n')
    layout = 'format_version = 1\nicons = { gold = "coin", gone = "lost.png", "<i>" = "gem" }'
    type(game).objects.filter(pk=game.pk).update(layout=layout)
    listed = client.get("/games/kept/cards/?view=text").text
    for html in (page(client, game.cards.get()), listed):
        assert 'data-letters="W"' in html
        assert '<b><span class="text-icon" title="[gold]"><svg' in html
        assert "Pay {W} [gold] {gone} {&lt;i&gt;} [see below]." in words(html)
