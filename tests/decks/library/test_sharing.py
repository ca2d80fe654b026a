import html
import re
from datetime import date

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from cardbase.accounts.models import User
from cardbase.catalogue.models import BanList, Game
from decks.library import finding
from decks.models import Deck

EXAMPLE = "nameless/clockwork-bastion"


@pytest.fixture
def stranger():
    return Client()


def id_of(url):
    return url.split("/")[-2]


def page_of(url):
    return f"/decks/public/{id_of(url)}/"


def share(client, url, visibility, notes=""):
    return client.post(f"{url}share/", {"visibility": visibility, "notes": notes})


def publish(client, example, visibility="public"):
    url = client.post(f"/decks/examples/{example}/copy/").url
    share(client, url, visibility)
    return url


def found(client, **asked):
    return re.findall(r"<h2><a [^>]*>([^<]*)", client.get("/decks/public/", asked).text)


def test_a_deck_is_private_until_shared(builder, stranger):
    urls = [builder.url, page_of(builder.url), f"/decks/compare/?a={id_of(builder.url)}"]
    assert [builder.client.get(url).status_code for url in urls] == [200] * 3
    assert [stranger.get(url).status_code for url in urls] == [404] * 3
    assert stranger.post(f"{page_of(builder.url)}copy/").status_code == 404


def test_an_unlisted_deck_opens_by_link_and_is_in_no_list(builder, stranger):
    share(builder.client, builder.url, "unlisted")
    assert stranger.get(builder.url).url == page_of(builder.url)
    page = stranger.get(page_of(builder.url))
    assert 'content="noindex"' in page.text
    assert "no-store" in page["Cache-Control"]
    for url in ("/decks/public/", "/decks/compare/", f"/decks/compare/?a={EXAMPLE}", "/decks/"):
        assert id_of(builder.url) not in stranger.get(url).text


def test_a_reader_gets_none_of_the_keepers_pages(builder, stranger):
    share(builder.client, builder.url, "public")
    for part in ("share/", "history/", "history/1/", "delete/"):
        assert stranger.get(builder.url + part).status_code == 404
    for part in ("share/", "history/1/restore/", "delete/"):
        assert stranger.post(builder.url + part).status_code == 404


def test_a_closed_game_hides_its_decks(builder, stranger):
    share(builder.client, builder.url, "public")
    Game.objects.filter(slug="nameless").update(private=True)
    assert found(stranger) == []
    for url in ("public/?game=nameless", f"compare/?a={EXAMPLE}", f"{id_of(builder.url)}/"):
        assert stranger.get(f"/decks/{url}").status_code == 404


def test_an_illegal_deck_is_shared_with_its_author_and_verdict(client, stranger, db):
    client.force_login(User.objects.create(username="brewer"))
    url = client.post("/decks/new/nameless/").url
    share(client, url, "public")
    page = stranger.get(page_of(url)).text
    assert "By brewer" in page
    assert 'data-verdict="illegal"' in page
    assert 'og:description" content="Standard · 0 cards · Not legal"' in page
    assert "noindex" not in page


def test_notes_are_markdown_and_never_html(builder, stranger):
    notes = "**Go** <script>x</script> [a](javascript:x) [b](https://example.com)"
    share(builder.client, builder.url, "public", notes)
    assert (
        "<strong>Go</strong> &lt;script&gt;x&lt;/script&gt; [a](javascript:x) "
        '<a rel="nofollow ugc" href="https://example.com">b</a>'
    ) in stranger.get(page_of(builder.url)).text


@pytest.mark.parametrize("notes", ["x" * 20_001, "a\0b"], ids=["long", "nul"])
def test_refused_notes_stay_in_the_form_and_nothing_is_shared(builder, notes):
    answer = share(builder.client, builder.url, "public", notes)
    assert (answer.status_code, Deck.objects.get().visibility) == (422, "private")
    assert notes in answer.text


def test_saving_notes_in_a_stale_tab_does_not_publish_again(builder):
    stale = {"visibility": "public", "initial-visibility": "public", "notes": "a\r\nb"}
    refused = builder.client.post(f"{builder.url}share/", {**stale, "notes": "x" * 20_001})
    assert 'name="initial-visibility" value="public"' in refused.text
    builder.client.post(f"{builder.url}share/", stale)
    assert Deck.objects.values_list("visibility", "notes").get() == ("private", "a\nb")


def test_a_copy_is_private_and_keeps_cards_notes_and_date(builder, stranger):
    builder.send({"op": "date", "on": "2020-05-01"})
    share(builder.client, builder.url, "unlisted", "Plan")
    url = stranger.post(f"{page_of(builder.url)}copy/").url
    copy = Deck.objects.get(public_id=id_of(url))
    assert (copy.visibility, copy.notes, copy.as_of) == ("private", "Plan", date(2020, 5, 1))
    assert stranger.get(f"{url}changes/").json()["counts"] == builder.state()["counts"]


def test_a_deck_is_compared_with_an_example_or_a_link(builder):
    def compared(**asked):
        return builder.client.get("/decks/compare/", {"a": EXAMPLE, **asked})

    assert "hold the same cards" in compared(b=id_of(builder.url)).text
    builder.add("Vigil Angel", -1)
    builder.add("Pit Scrapper", 2)
    page = compared(link=f" https://example.com{page_of(builder.url)} ").text
    assert "first: <b>1</b>. Only in the second: <b>2</b>. In both: <b>40</b>" in page
    assert re.search(r"Pit Scrapper</a></th>\s*<td>0</td><td>2</td>", page)
    assert compared(link="/decks/examples/nameless/old-growth").status_code == 200
    assert "different games" in compared(b="myl/dragons-hoard").text
    for link in ("nothing", "a/b", "http://[/", "/games/nameless/", "\0"):
        assert "Check the link" in compared(link=link).text


def test_public_decks_are_found_by_each_filter(client, stranger, db):
    publish(client, "nameless/raid-at-dawn")
    publish(client, EXAMPLE)
    publish(client, "myl/dragons-hoard")
    both = ["Clockwork Bastion", "Raid at Dawn"]
    assert len(found(stranger)) == 3
    assert found(stranger, game="nameless") == both
    Deck.objects.filter(name="Raid at Dawn").update(format="gone")
    assert found(stranger, game="nameless", format="standard") == both
    assert found(stranger, game="nameless", format="other") == []
    assert found(stranger, leader="captain ash redgale") == ["Raid at Dawn"]
    assert found(stranger, leader="Pit Scrapper") == []
    assert found(stranger, card="VÍGIL angel") == ["Clockwork Bastion"]
    assert found(stranger, legal="no") == []
    game = Game.objects.get(slug="nameless")
    banlist = BanList.objects.create(game=game, format="standard", since=date(2020, 1, 1))
    banlist.entries.create(name="Vigil Angel", max=0)
    assert found(stranger, legal="no") == ["Clockwork Bastion"]
    assert found(stranger, game="nameless", legal="yes") == ["Raid at Dawn"]


def test_a_near_miss_is_suggested_and_not_assumed(builder):
    share(builder.client, builder.url, "public")
    page = builder.client.get("/decks/public/", {"card": "vigl angel", "start": "-x"}).text
    assert 'card=Vigil+Angel&amp;start=-x">Vigil Angel</a>' in page
    assert found(builder.client, card="vigl angel") == []


@pytest.mark.parametrize(("legal", "total"), [("", 9), ("yes", 3), ("no", 6)])
def test_pages_show_every_deck_once(client, db, monkeypatch, legal, total):
    monkeypatch.setattr(finding, "DECKS_A_PAGE", 2)
    monkeypatch.setattr(finding, "DECKS_CHECKED", 4)
    for _ in range(3):
        publish(client, EXAMPLE)
    for _ in range(6):
        share(client, client.post("/decks/new/nameless/").url, "public")
    seen, following = [], [f"?legal={legal}"]
    while following:
        page = client.get(f"/decks/public/{html.unescape(following[0])}").text
        seen += re.findall(r'<h2><a href="([^"]*)', page)
        following = re.findall(r'rel="next" href="([^"]*)', page)
    assert len(seen) == len(set(seen)) == total


@pytest.mark.parametrize("url", ["/decks/", "/decks/public/?legal=yes&card=vigil+angel"])
def test_more_decks_take_no_more_queries(client, db, url):
    client.force_login(User.objects.create(username="brewer"))
    counts = []
    for more in (1, 3):
        for _ in range(more):
            publish(client, EXAMPLE)
        client.get(url)
        with CaptureQueriesContext(connection) as queries:
            page = client.get(url).text
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert page.count('data-verdict="legal"') == 4
