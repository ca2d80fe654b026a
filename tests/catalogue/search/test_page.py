"""The search page and its name completion, through real requests."""

import re
from html import unescape
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from cardbase.catalogue.models import Game

pytestmark = pytest.mark.django_db

CARDS = "/games/nameless/cards/"
VIEWS = ("", "table", "text")


def names_on(response):
    return [each.name for each in response.context["listed"]]


def choices_on(response):
    """The facets' links, by their conditions."""
    links = re.findall(r'<a id="choice-.*?href="(.*?)".*?title="(.*?)"(.*?)</a>', response.text)
    return {
        unescape(condition): SimpleNamespace(
            url=unescape(url),
            on="aria-current" in rest,
            count=int(rest.partition("<small>")[2].removesuffix("</small>").replace(",", "") or 0),
        )
        for url, condition, rest in links
    }


def query_of(url):
    return parse_qs(urlsplit(url).query).get("q", [""])[0]


@pytest.fixture
def add_cards(command, tmp_path):
    def add(*lines):
        sheet = tmp_path / "cards.csv"
        sheet.write_text("\n".join(lines), encoding="utf-8")
        outcome = command("import_cards", "nameless", sheet)
        assert outcome.status == 0, outcome.out + outcome.err

    return add


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_each_facet_counts_what_a_click_on_it_finds(client, bundled, slug):
    pool = bundled(slug)
    either = " or ".join(f'type:"{name}"' for name in pool.search().counts("type", 2))
    for text in ("", either):
        choices = choices_on(client.get(f"/games/{slug}/cards/", {"q": text})).values()
        assert len(choices) > 3
        for choice in choices:
            assert len(pool.search(query_of(choice.url))) == choice.count > 0


@pytest.mark.parametrize(
    ("text", "condition", "edited"),
    [
        ("", "color:Red", "color:Red"),
        ("T:creature  e", "color:Red", "T:creature  e color:Red"),
        ("t:spell or t:creature", "color:Red", "(t:spell or t:creature) color:Red"),
        ("(t:spell or t:creature)", "color:Red", "(t:spell or t:creature) color:Red"),
        ("(t:spell)or(t:creature)", "color:Red", "((t:spell)or(t:creature)) color:Red"),
        ("c:red or c:black", "color:Red", "(c:red or c:black) color:Red"),
        ("(t:spell or t:creature) color:Red", "color:Red", "t:spell or t:creature"),
        ("(a or e) (i or o) c:red", "color:Red", "(a or e) (i or o)"),
        ("o:“a card” c:RED order:cost", "color:Red", "o:“a card” order:cost"),
        ("e and c:red and t:spell", "color:Red", "e t:spell"),
        ("e c:red,black", "color:Red", "e color:Black"),
        ("e (c:red t:spell)", "color:Red", "e type:Spell"),
        ("e and(c:red)", "color:Red", "name:e"),
        ("zz - top c:red", "color:Red", "zz - top"),
        ("-c:black c:red", "color:Red", "-c:black"),
        ("energy:2 e", "cost=2", "e"),
        ("tribe:Nobody e", "tribe:Nobody", "e"),
    ],
)
def test_a_facet_edits_the_query_and_spares_the_rest(client, text, condition, edited):
    choice = choices_on(client.get(CARDS, {"q": text}))[condition]
    assert query_of(choice.url) == edited


@pytest.mark.parametrize(
    ("text", "low", "high", "edited"),
    [
        ("a or e", "2", "4", "(a or e) cost>=2 cost<=4"),
        ("e cost>1 cost<=9 cost<power", "", "3", "e cost<power cost<=3"),
        ("cost=7", "4", "2.5", "cost>=2.5 cost<=4"),
        ("e cost>=2", "", "", "e"),
        ("cost<4", "2", "3", "cost<4 cost>=2"),
        ("cost<4", "2", "5", "cost>=2 cost<=5"),
        ("cost>0.2 cost<0.8", "1", "0", "cost>0.2 cost<0.8"),
    ],
)
def test_a_range_replaces_the_bounds_in_the_query(client, text, low, high, edited):
    given = {"q": text, "view": "table", "range": "cost", "min": low, "max": high}
    response = client.get(CARDS, given)
    assert query_of(response.url) == edited
    assert response.url.endswith("&view=table")


@pytest.mark.parametrize(
    ("text", "ends"),
    [("cost<4", (None, 3)), ("cost>1.5 cost<=9 cost<7", (2, 6)), ("cost>=2.5", (2.5, None))],
)
def test_a_range_shows_every_kind_of_bound(client, text, ends):
    shown = re.findall(r'id="m..-cost"[^>]* value="(.*?)"', client.get(CARDS, {"q": text}).text)
    assert tuple(float(end) if end else None for end in shown) == ends


def test_a_range_that_is_no_number_is_named(client):
    [mistake] = client.get(CARDS, {"range": "cost", "min": "few"}).context["mistakes"]
    assert "few" in mistake["message"]


def test_a_field_of_many_terms_lists_the_commonest_and_the_chosen(client, add_cards):
    add_cards("name,type,tribe", *(f"Extra {n},Creature,Clan{n}" for n in range(300)))
    tribes = [each for each in choices_on(client.get(CARDS)) if each.startswith("tribe:")]
    assert len(tribes) == 12
    chosen = choices_on(client.get(CARDS, {"q": "tribe:clan299"}))["tribe:Clan299"]
    assert (chosen.on, chosen.count) == (True, 1)


@pytest.mark.parametrize("view", VIEWS)
def test_each_view_shows_the_sorted_page(client, bundled, view):
    response = client.get(CARDS, {"q": "order:type", "sort": "-cost", "view": view, "page": 2})
    expected = [card.name for card in bundled("nameless").search("order:-cost,type")[60:120]]
    assert names_on(response) == expected
    assert all(name in unescape(response.text) for name in expected)
    assert " style=" not in response.text


def test_a_heading_sorts_by_its_column_and_then_turns_it_round(client):
    url = f"{CARDS}?q=e&view=table&page=2"
    for sort in ("cost", "-cost", "cost"):
        url = unescape(re.search(r'id="sort-cost" href="([^"]*)"', client.get(url).text)[1])
        assert url == f"{CARDS}?q=e&sort={sort}&view=table"


def test_an_unknown_sort_view_or_page_gives_the_usual_one(client):
    odd = client.get(CARDS, {"sort": "-", "view": "wheel", "page": "x", "range": "name"})
    assert names_on(odd) == names_on(client.get(CARDS))


def test_names_are_folded_alike_in_search_and_completion(client, add_cards):
    names = ["Şahin", "불꽃 기사", "얼음 기사", "ゲ", "<b>Zyx</b>"]
    add_cards("name,type", *(f"{name},Spell" for name in names))
    cases = {"sahin": ["Şahin"], "불꽃": ["불꽃 기사"], "ケ": [], "zyx": ["<b>Zyx</b>"]}
    for typed, found in cases.items():
        assert names_on(client.get(CARDS, {"q": typed})) == found
        offered = re.findall(r">([^<]*)</li>", client.get(f"{CARDS}names/", {"q": typed}).text)
        assert list(map(unescape, offered)) == found


@pytest.mark.parametrize(
    ("text", "marked", "said"),
    [
        ("e cots>=3", "e <mark>cots>=3</mark>", "cost"),
        ('text:"draw a', 'text:<mark>"draw</mark> a', "quot"),
        ("(type:Spell", "<mark>(type:Spell</mark>", "bracket"),
    ],
)
def test_a_mistake_is_marked_where_it_is(client, text, marked, said):
    response = client.get(CARDS, {"q": text})
    assert marked in unescape(response.text)
    assert said in response.context["mistakes"][0]["message"]


def test_near_misses_come_from_the_name_words_alone(client, add_cards):
    add_cards("name,type", "Quartz Warden,Spell")
    response = client.get(CARDS, {"q": "t:spell quarts warden order:cost"})
    assert ">Quartz Warden</a>" in response.text


def test_words_that_are_spelt_right_offer_the_shortest_names_that_have_them(client, add_cards):
    names = ["Quartz and Onyx Warden", "Quartz Warden", "Warden of Quartz", "Quarts Warden"]
    add_cards("name,type", *(f"{name},Spell" for name in names))
    response = client.get(CARDS, {"q": "-t:spell quartz warden"})
    assert [card.name for card in response.context["near_misses"]] == [*names[1:3], names[0]]


def test_numbered_pages_keep_the_rest_of_the_address(client):
    page = client.get(CARDS, {"page": 2, "q": '-"<a&b>"', "view": "table"}).text
    links = re.findall(r'<a href="\?([^"]*)"( aria-current="page")?>(\d+)</a>', page)
    assert [number for _, current, number in links if current] == ["2"]
    assert len(links) > 1
    for query, _, number in links:
        assert parse_qs(unescape(query)) == {"q": ['-"<a&b>"'], "view": ["table"], "page": [number]}


def test_an_edition_query_finds_a_reprint_once_and_shows_that_printing(client, bundled, add_cards):
    add_cards("name,type,edition", "Twice Told,Spell,Alpha", "Twice Told,Spell,Beta")
    [card] = bundled("nameless").names.find("Twice Told")
    ids = {printing.edition: printing.id for printing in card.printings}
    for text, edition in {"edition:beta": "Beta", "e:Alpha": "Alpha", "twice": "Alpha"}.items():
        response = client.get(CARDS, {"q": text})
        assert names_on(response) == ["Twice Told"]
        assert f"/faces/{card.id}/{ids[edition]}/" in response.text
    assert f'?printing={ids["Beta"]}"' in client.get(CARDS, {"q": "e:Beta"}).text


@pytest.mark.parametrize("view", VIEWS)
def test_sql_queries_do_not_grow_with_the_results(client, bundled, view):
    def cost_of(text):
        with CaptureQueriesContext(connection) as queries:
            shown = len(names_on(client.get(CARDS, {"q": text, "view": view})))
        return shown, len(queries)

    one, queries = cost_of(f'!"{bundled("nameless").cards[0].name}"')
    assert one == 1
    assert cost_of("") == (60, queries)


def test_a_private_game_completes_no_names(client):
    assert "<li" in client.get(f"{CARDS}names/", {"q": "a"}).text
    Game.objects.filter(slug="nameless").update(private=True)
    assert client.get(f"{CARDS}names/", {"q": "a"}).status_code == 404
