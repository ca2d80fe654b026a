import html
import re
import subprocess
import sys
from datetime import UTC, date, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from cardbase.catalogue.cards.links import term_anchor
from cardbase.catalogue.models import Card, Edition, Format, Game, Keyword, Printing, Wording


@pytest.fixture
def game(db):
    return Game.objects.get(slug="nameless")


@pytest.fixture
def page_of(client):
    def get(card, slug="nameless", **query):
        response = client.get(f"/games/{slug}/cards/{card.id}/", query)
        assert response.status_code == 200
        return response.text

    return get


def words(page):
    return " ".join(html.unescape(strip_tags(page)).split())


def standing(page, format_id="standard"):
    return re.search(rf'data-format="{format_id}" data-status="(\w+)"', page)[1]


def add_list(game, since, **limits):
    banlist = game.banlists.create(format="standard", since=since)
    for name, limit in limits.items():
        banlist.entries.create(name=name, max=limit)


def test_keywords_link_to_their_meaning_under_any_spelling(game, page_of):
    Keyword.objects.create(game=game, name="Deep Dive", aliases=["Plunge"], description="Sinks.")
    card = Card.objects.create(game=game, name="Eel", text="Deep dive, Plunge.\nPlunger; plunge.")
    page = page_of(card)
    target = f"{reverse('catalogue:keywords', args=['nameless'])}#{term_anchor('Deep Dive')}"
    links = re.findall(r'class="keyword" href="([^"]*)">([^<]*)', page)
    assert links == [(target, "Deep dive"), (target, "Plunge")]
    assert words(page).count("Deep Dive Sinks.") == 1


def test_finding_keywords_needs_no_reportlab():
    code = "import sys, cardbase.catalogue.cards.text; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("text", ['<b>Zap</b>"', "{{7*7}}"])
def test_what_users_write_stays_text(game, page_of, text):
    card = Card.objects.create(game=game, name=text, text=f"Has {text} now.")
    card.keywords.add(Keyword.objects.create(game=game, name=text, description=text))
    edition = Edition.objects.create(game=game, name=text)
    for each in (card, card, Card.objects.create(game=game, name=text + "2")):
        Printing.objects.create(card=each, edition=edition, flavor=text, artist=text)
    Wording.objects.create(card=card, values={"text": text})
    page = page_of(card)
    assert f"<h1>{html.escape(text)}</h1>" in page
    assert re.search(rf'class="keyword" href="[^"]*">{re.escape(html.escape(text))}</a>', page)
    assert "<b>Zap" not in page


def test_a_leader_is_legal_in_its_own_zone(bundled, page_of):
    page = page_of(bundled("nameless").search("t:legend")[0])
    assert standing(page) == "legal"
    assert "Legal as Legend" in words(page)


@pytest.mark.parametrize(
    ("rules", "legend", "creature"),
    [
        ('no-legends = { zone = "main", require = "-type:Legend" }', "legal", "legal"),
        ('pool = { require = "name:zzz" }', "not_in_pool", "not_in_pool"),
        ('pool = { zone = "main", require = "name:zzz" }', "legal", "not_in_pool"),
        ('pool = { cards = "type:Creature", max = 0 }', "legal", "not_in_pool"),
        ('pool = { require = "name:zzz", severity = "warning" }', "legal", "legal"),
        ('pool = { cards = "type:Creature", max = "#size // 2" }', "legal", "legal"),
        ('legend = { zone = "legend", max = 0 }', "not_in_pool", "legal"),
    ],
)
def test_the_pool_is_what_some_deck_could_hold(game, bundled, page_of, rules, legend, creature):
    Format.objects.create(game=game, slug="odd", extends="standard", rules=rules, position=9)
    cards = [bundled("nameless").search(query)[0] for query in ("t:legend", "t:creature")]
    assert [standing(page_of(card), "odd") for card in cards] == [legend, creature]


def test_ban_history_tells_each_change_and_only_lists_in_force_count(game, page_of):
    card = Card.objects.create(game=game, name="Eel")
    add_list(game, date(2001, 1, 1), Eel=0)
    assert standing(page_of(card)) == "banned"
    add_list(game, date(2002, 1, 1), Eel=0)
    add_list(game, date(2003, 1, 1))
    assert standing(page_of(card)) == "legal"
    add_list(game, date(2004, 1, 1), Eel=1)
    add_list(game, date(2999, 1, 1), Eel=0)
    page = page_of(card)
    assert standing(page) == "limited"
    assert (
        "Limited to 1 Jan. 1, 2999: Banned Not yet in force Jan. 1, 2004: Limited to 1 "
        "Jan. 1, 2003: Taken off the ban list Jan. 1, 2001: Banned"
    ) in words(page)


def test_each_earlier_wording_stands_beside_what_replaced_it(game, page_of):
    card = Card.objects.create(game=game, name="Eel", text="Third.", values={"cost": 2})
    changes = [{"text": "First.", "cost": 0}, {"text": "Second.", "type": ["Spell"], "gone": 1}]
    for year, values in enumerate(changes, 2001):
        Wording.objects.create(card=card, values=values, until=datetime(year, 6, 9, 12, tzinfo=UTC))
    shown = words(page_of(card))
    assert re.search(r"2002.*Second\. Changed to: Third\..*2001.*First\. Changed to: Second", shown)
    assert "Energy 0 Changed to: 2" in shown
    assert "Type Spell Removed" in shown
    assert "Gone 1 Removed" in shown


def test_next_walks_an_edition_by_number_and_skips_retired_cards(game, client):
    edition = Edition.objects.create(game=game, name="Second")
    cards = {"Reprint": Card.objects.create(game=game, name="Reprint")}
    Printing.objects.create(card=cards["Reprint"])
    for name, number in {"A": "10", "Reprint": "2", "Z": "1", "Old": "3", "B": ""}.items():
        cards[name] = Card.objects.get_or_create(game=game, name=name, retired=name == "Old")[0]
        Printing.objects.create(card=cards[name], edition=edition, number=number)

    def walk(start, direction):
        link = [None, f"/games/nameless/cards/{cards[start].id}/"]
        while link:
            page = client.get(link[1]).text
            yield re.search("<h1>(.*)</h1>", page)[1]
            link = re.search(rf'rel="{direction}" href="([^"]*)"', page)

    assert list(walk("Z", "next")) == ["Z", "Reprint", "A", "B"]
    assert list(walk("B", "prev")) == ["B", "A", "Reprint", "Z"]
    assert list(walk("Old", "prev")) == ["Old"]


def test_a_link_preview_shows_the_chosen_printing(game, client, page_of):
    card = game.cards.first()
    printing = Printing.objects.create(card=card, flavor="Again.")
    page = page_of(card, printing=printing.pk)
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert tags["url"].startswith("http://testserver/")
    assert tags["url"].endswith(f"?printing={printing.pk}")
    assert tags["image"].startswith(
        f"http://testserver/games/nameless/faces/{card.pk}/{printing.pk}/"
    )
    assert client.get(tags["image"])["Content-Type"] == "image/webp"


def test_a_retired_card_says_so(game, page_of):
    assert "is retired" in page_of(Card.objects.create(game=game, name="Old", retired=True))
    assert "is retired" not in page_of(Card.objects.create(game=game, name="New"))


def test_more_printings_and_wordings_take_no_more_queries(game, page_of):
    card, counts = game.cards.first(), []
    for more in (1, 10):
        for n in range(more):
            Printing.objects.create(card=card, number=str(n))
            Wording.objects.create(card=card, values={"text": str(n)})
        page_of(card)
        with CaptureQueriesContext(connection) as queries:
            page_of(card)
        counts.append(len(queries))
    assert counts[0] == counts[1]
