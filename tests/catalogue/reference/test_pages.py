"""The reference pages, through real requests."""

import html
import re
from datetime import date
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from cardbase.catalogue.cards.links import term_anchor
from cardbase.catalogue.models import BanList, Card, Edition, Game, Keyword, Printing
from cardbase.catalogue.reference.search_help import SearchHelp
from cardbase.catalogue.reference.wheel import draw_wheel
from tests.rules import tidefall

pytestmark = pytest.mark.django_db

GAMES = ["nameless", "myl", "race-battle", "mythalix"]
LISTS = ["formats", "editions", "colors", "tribes", "keywords", "search_help"]


def url(route, *args, slug="nameless"):
    return reverse(f"catalogue:{route}", args=[slug, *args])


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def links(markup):
    return [html.unescape(link) for link in re.findall(r'<a [^>]*href="([^"]*)"', markup)]


def add_edition(name, numbers):
    game = Game.objects.get(slug="nameless")
    edition = Edition.objects.create(game=game, name=name)
    cards = Card.objects.bulk_create(
        Card(game=game, name=f"Extra {place}") for place in range(len(numbers))
    )
    Printing.objects.bulk_create(
        Printing(card=card, edition=edition, number=number)
        for card, number in zip(cards, numbers, strict=True)
    )


def add_banlist(since, limits):
    game = Game.objects.get(slug="nameless")
    banlist = BanList.objects.create(game=game, format=game.formats.first().slug, since=since)
    for name, limit in limits.items():
        banlist.entries.create(name=name, max=limit)
    return url("format", banlist.format)


def reference_urls(pool):
    slug = pool.game.slug
    return [
        *(url(route, slug=slug) for route in LISTS),
        *(url("format", each, slug=slug) for each in pool.game.formats),
        *(url("edition", each.name, slug=slug) for each in pool.game.terms["edition"]),
    ]


def assert_examples_find_cards(client, pool):
    page = client.get(url("search_help", slug=pool.game.slug))
    queries = [parse_qs(urlsplit(link).query)["q"][0] for link in links(page.text) if "?q=" in link]
    assert [query for query in queries if not pool.search(query)] == []
    assert [each.field.name for each in page.context["fields"] if not each.examples] == []
    for topic in ("names", "combining", "terms", "numbers", "formats", "sorting"):
        assert page.context["topics"][topic], topic


@pytest.mark.parametrize("slug", GAMES)
def test_every_reference_page_opens_unless_the_game_is_private(client, bundled, slug):
    addresses = reference_urls(bundled(slug))
    for address in addresses:
        page = client.get(address)
        assert page.status_code == 200, address
        assert " style=" not in page.text
    Game.objects.filter(slug=slug).update(private=True)
    assert {client.get(address).status_code for address in addresses} == {404}


def test_a_game_with_nothing_in_it_says_so(client):
    Game.objects.create(slug="blank", name="Blank")
    pages = {route: client.get(url(route, slug="blank")) for route in LISTS}
    assert {page.status_code for page in pages.values()} == {200}
    assert "This game has none." in pages["editions"].text


def test_an_unknown_edition_or_format_is_not_found(client):
    assert client.get(url("edition", "Nothing")).status_code == 404
    assert client.get(url("format", "nothing")).status_code == 404


def test_navigation_uses_the_games_labels_and_leaves_out_what_it_lacks(client):
    page = client.get(url("game", slug="myl")).text
    assert re.search(rf'href="{url("tribes", slug="myl")}"[^>]*>Race<', page)
    assert url("colors", slug="myl") not in links(page)
    assert url("colors") in links(client.get(url("game")).text)


def test_editions_are_grouped_by_block(client):
    blocks = client.get(url("editions", slug="myl")).context["blocks"]
    grouped = {block.label: [each.label for each in block.editions] for block in blocks}
    assert grouped["Helénica"] == ["Helénica", "Imperio"]
    assert list(grouped.items())[-1] == ("", ["Sample"])


@pytest.mark.parametrize("name", ["A/B", "/", "..", "a/../b", "50%2F?#", "<b>\\한글"])
def test_an_edition_may_have_any_name(client, name):
    add_edition(name, ["1"])
    address = url("edition", name)
    assert address in links(client.get(url("editions")).text)
    assert address.removeprefix(url("editions")).count("/") == 1
    assert f"<h1>{html.escape(name)}</h1>" in client.get(address).text


def test_a_checklist_goes_by_collector_number(client):
    add_edition("Extras", ["10", "", "2b", "2a", "1"])
    page = client.get(url("edition", "Extras")).text
    assert re.findall(r'class="number muted">(.*?)<', page) == ["1", "2a", "2b", "10", ""]


def test_a_long_checklist_is_paged(client):
    add_edition("Extras", [str(number) for number in range(1, 203)])
    page = client.get(url("edition", "Extras"), {"page": 2}).text
    assert re.findall(r'class="number muted">(.*?)<', page) == ["201", "202"]


def test_more_results_take_no_more_sql(client, bundled):
    addresses = reference_urls(bundled("nameless"))

    def queries():
        bundled("nameless")
        with CaptureQueriesContext(connection) as made:
            assert all(client.get(address).status_code == 200 for address in addresses)
        return len(made)

    before = queries()
    game = Game.objects.get(slug="nameless")
    edition = Edition.objects.get(game=game)
    Printing.objects.bulk_create(Printing(card=card, edition=edition) for card in game.cards.all())
    Keyword.objects.bulk_create(Keyword(game=game, name=f"Word {n}") for n in range(20))
    add_banlist(date(2020, 1, 1), {card.name: 0 for card in game.cards.all()[:20]})
    assert queries() == before


def test_the_wheel_and_its_table_show_each_win(client, bundled):
    page = client.get(url("colors")).text
    colors = bundled("nameless").game.terms["color"]
    assert page.count('class="arrow"') == sum(len(color.beats) for color in colors) == 21
    assert "Yellow Green Black Red Orange Blue Purple Orange" in words(page)


def test_an_arrow_points_at_the_loser():
    game = tidefall.game(colors=[{"name": "Red", "beats": ["Blue"]}, "Blue", "Green"])
    winner, loser = draw_wheel(game).spokes
    heights = [float(point.split(",")[1]) for point in winner.arrows[0].head.split()]
    assert (loser.label, loser.arrows) == ("Blue", [])
    assert float(loser.centre.split(",")[1]) > heights[0] > heights[1] > 0
    assert draw_wheel(tidefall.game()) is None


def test_a_tribe_shows_its_colour_and_its_cards(client, bundled):
    count = len(bundled("nameless").search("tribe:Angel"))
    assert f"Angel {count} cards Yellow" in words(client.get(url("tribes")).text)


def test_each_keyword_has_an_anchor_of_its_own(client, bundled):
    game = Game.objects.get(slug="nameless")
    for name in ("+1", "-1", "Go on", "Go-on", '"<'):
        Keyword.objects.create(game=game, name=name, declared=False)
    anchors = re.findall(r'<dt id="([\w-]*)"', client.get(url("keywords")).text)
    keywords = bundled("nameless").game.terms["keyword"]
    assert set(anchors) == {term_anchor(keyword.name) for keyword in keywords}
    assert len(set(anchors)) == len(keywords)


def test_ban_lists_show_what_changed_and_which_is_in_force(client, bundled):
    kept, lifted, eased, added = (card.name for card in bundled("nameless").cards[:4])
    add_banlist(date(2020, 1, 1), {kept: 0, lifted: 0, eased: 0, "No Such Card": 0})
    later = {kept.upper(): 0, eased: 1, added: 2, added.lower(): 0, "No Such Card": 0}
    add_banlist(date(2021, 1, 1), later)
    page = client.get(add_banlist(date(2999, 1, 1), {})).text
    coming, current, first = map(words, re.findall(r"<article.*?</article>", page, re.DOTALL))

    assert "Not yet in force" in coming
    assert "This list is empty" in coming
    assert "In force" in current
    assert (
        f"Card Before After {lifted} Banned Not on the list {eased} Banned At most 1 copy "
        f"{added} Not on the list Banned The whole list: 4 names"
    ) in current
    assert re.search(r"Names that match no card .* No Such Card \(Banned\)", current)
    assert "Replaced" in first
    assert "list before" not in first


def test_the_rules_page_has_play_deck_rules_and_terms(client):
    page = words(client.get(url("rules")).text)
    for expected in ("How to play", "The Deck zone must hold exactly 40 cards.", "Venomous"):
        assert expected in page


def test_an_example_decks_size_leaves_out_its_leader_and_sideboard(client):
    assert re.findall(r'"badge">(\d+) cards', client.get(url("game")).text) == ["40"] * 4
    page = client.get(url("game", slug="myl")).text
    assert re.findall(r'"badge">(\d+) cards', page) == ["50"] * 3
    assert "Sideboard: 5" in page


@pytest.mark.parametrize("slug", GAMES)
def test_search_help_has_examples_that_find_cards(client, bundled, slug):
    assert_examples_find_cards(client, bundled(slug))


@pytest.mark.slow
def test_search_help_for_magic_has_examples_that_find_cards(client, bundled, command, corpora):
    assert command("load_game", corpora / "magic").status == 0
    assert_examples_find_cards(client, bundled("magic"))


def test_search_help_speaks_in_the_games_labels_and_skips_unused_fields():
    cards = [tidefall.card('"Or"', tribe=("Sea Dogs",), foil=True), tidefall.card("Z", cost=-1.5)]
    fields = SearchHelp(tidefall.pool(cards), date(2020, 1, 1)).fields()
    examples = {each.field.name: [e.query for e in each.examples] for each in fields}
    assert examples["name"] == ['name:"or"']
    assert examples["tribe"] == ['guild:"Sea Dogs"']
    assert examples["cost"] == ["coins>=-1.5"]
    assert examples["foil"] == ["is:foil"]
    assert "color" not in examples
