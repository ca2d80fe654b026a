"""The catalogue's pages, through real requests."""

import re
from html import unescape

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from cardbase.catalogue.models import Card, Edition, Game, Printing
from cardbase.core.markdown import render_markdown

pytestmark = pytest.mark.django_db

CARDS = "/games/nameless/cards/"


def words(response):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def faces_on(response):
    return [unescape(n) for n in re.findall(r'class="face"[^>]* alt="([^"]*)"', response.text)]


@pytest.fixture
def game():
    return Game.objects.get(slug="nameless")


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_each_game_has_its_pages_and_none_needs_an_inline_style(client, bundled, slug):
    pool = bundled(slug)
    for path in ("", "cards/", "rules/", f"cards/{pool.cards[0].id}/"):
        response = client.get(f"/games/{slug}/{path}")
        assert response.status_code == 200
        assert pool.game.name in words(response)
        assert " style=" not in response.text


def test_the_home_page_fans_three_faces_for_each_game(client):
    assert len(faces_on(client.get("/"))) == 3 * Game.objects.count()


def test_a_broken_game_leaves_the_home_page_standing(client, game):
    Game.objects.filter(pk=game.pk).update(layout="not toml [")
    assert "has a mistake" in words(client.get("/"))


def test_a_game_with_no_cards_says_how_to_add_some(client):
    Game.objects.create(slug="blank", name="Blank")
    assert client.get("/games/blank/").status_code == 200
    assert client.get("/games/blank/rules/").status_code == 200
    assert "import_cards" in words(client.get("/games/blank/cards/"))


def test_the_suggested_searches_all_find_cards(client):
    links = re.findall(r'href="([^"]*\?q=[^"]*)"', client.get("/games/nameless/").text)
    assert links
    assert all(faces_on(client.get(link)) for link in links)


def test_a_search_shows_its_matches_and_restates_the_query(client, bundled):
    expected = [card.name for card in bundled("nameless").search("t:creature cost<=2")]
    response = client.get(CARDS, {"q": "t:creature cost<=2"})
    assert faces_on(response) == expected
    assert re.search(rf"{len(expected)} cards where .*Energy is at most 2", words(response))


def test_following_next_shows_every_match_once(client, bundled):
    seen, link = [], "?q=order:-cost"
    while link:
        response = client.get(CARDS + link)
        seen += faces_on(response)
        found = re.search(r'rel="next" href="([^"]*)"', response.text)
        link = found and unescape(found[1])
    assert seen == [card.name for card in bundled("nameless").search("order:-cost")]


@pytest.mark.parametrize("number", ["0", "999", "two", "²"])
def test_an_impossible_page_number_still_shows_cards(client, number):
    assert faces_on(client.get(CARDS, {"page": number}))


def test_a_mistake_is_marked_where_it_stands_with_a_suggestion(client):
    response = client.get(CARDS, {"q": "cost<3 powr>1 elf"})
    assert "cost&lt;3 <mark>powr&gt;1</mark> elf" in response.text
    assert "power" in words(response)
    assert faces_on(response) == []


def test_an_unknown_tribe_is_pointed_out(client):
    assert re.search(r'notice warning">[^<]*Goblin', client.get(CARDS, {"q": "tribe:gobln"}).text)


def test_a_misspelt_name_offers_the_card(client, bundled):
    name = bundled("nameless").cards[0].name
    assert f"Close names: {name}" in words(client.get(CARDS, {"q": name + "x"}))


def test_more_results_take_no_more_queries(client, bundled):
    bundled("nameless")
    counts = []
    for query in ("t:legend", ""):
        with CaptureQueriesContext(connection) as queries:
            client.get(CARDS, {"q": query})
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("name", ["<b>Bold</b> / 100%", "???", "도깨비 방망이"])
def test_any_name_has_a_working_link_and_stays_text(client, game, name):
    Card.objects.create(game=game, name=name, text="<i>zzyzx</i>", values={"cost": 0})
    grid = client.get(CARDS, {"q": "text:zzyzx"})
    response = client.get(re.search(r'<li><a href="([^"]*)"', grid.text)[1])
    assert f"{name} Print" in words(response)
    assert "Energy 0 <i>zzyzx</i>" in words(response)


def test_a_link_survives_a_rename(client, game):
    card = Card.objects.create(game=game, name="New Name")
    assert faces_on(client.get(f"{CARDS}{card.pk}/old-name/")) == ["New Name"]


def test_a_merged_card_leads_to_the_one_that_remains(client, game):
    last = Card.objects.create(game=game, name="Last")
    middle = Card.objects.create(game=game, name="Middle", merged_into=last)
    first = Card.objects.create(game=game, name="First", merged_into=middle)
    assert client.get(f"{CARDS}{first.pk}/").url == f"{CARDS}{last.pk}/last/"


def test_a_card_is_found_only_under_its_own_game(client, bundled):
    for card_id in (bundled("myl").cards[0].id, 10**30):
        response = client.get(f"{CARDS}{card_id}/")
        assert response.status_code == 404
        assert "There is nothing here" in words(response)


def test_a_card_page_shows_the_chosen_printing(client, game):
    card = game.cards.first()
    edition = Edition.objects.create(game=game, name="Second")
    printing = Printing.objects.create(card=card, edition=edition, flavor="Back again.")
    assert "Back again." not in words(client.get(f"{CARDS}{card.pk}/"))
    assert "Back again." in words(client.get(f"{CARDS}{card.pk}/", {"printing": printing.pk}))


def test_the_rules_page_marks_each_assumption(client, bundled):
    formats = bundled("nameless").game.formats.values()
    assumed = [rule for each in formats for rule in each.rules.values() if rule.source == "ours"]
    assert words(client.get("/games/nameless/rules/")).count("Our assumption") == len(assumed) > 0


def test_markdown_keeps_html_as_text_and_fits_the_outline():
    html = render_markdown("# Top\n\n<b>x</b>\n\n| a |\n|--:|\n| 1 |", 3)
    assert "<h3>Top</h3>" in html
    assert "&lt;b&gt;" in html
    assert '<td class="align-right">' in html


def test_a_private_game_is_not_found_anywhere(client, game):
    card = game.cards.first()
    face = re.search(r'class="face"[^>]* src="([^"]*)"', client.get(CARDS).text)[1]
    Game.objects.filter(pk=game.pk).update(private=True)
    paths = ["", "cards/", f"cards/{card.pk}/", "rules/", "theme.css"]
    paths += ["print/box/", "print/search/", f"print/card/{card.pk}/"]
    for url in (face, *(f"/games/nameless/{path}" for path in paths)):
        assert client.get(url).status_code == 404, url
    assert game.name not in words(client.get("/"))


def test_the_error_page_needs_no_request():
    assert "Something went wrong" in render_to_string("500.html")
