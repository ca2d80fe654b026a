"""Pieces of pages are kept, yet nobody sees one that is stale or meant for someone else."""

import gc
import re
import weakref

import pytest
from django.urls import reverse

from cardbase.catalogue import fragments
from cardbase.catalogue.cards.links import card_url, face_urls
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of

SEARCH = "/games/nameless/cards/"


@pytest.fixture
def game(db):
    return Game.objects.get(slug="nameless")


def rename_first_card(game, name):
    game.cards.filter(pk=snapshot_of(game).pool.cards[0].id).update(name=name)
    game.refresh_from_db()


@pytest.mark.parametrize(("name", "slug"), [("Año 火 <b>", ["ano-火-b"]), ("???", [])])
def test_links_are_those_of_the_routes(game, name, slug):
    rename_first_card(game, name)
    snapshot = snapshot_of(game)
    (card,) = snapshot.pool.names.find(name)
    face = ["nameless", card.id, card.printings[0].id, snapshot.face_key(card), 240]
    assert card_url(snapshot, card) == reverse("catalogue:card", args=["nameless", card.id, *slug])
    assert face_urls(snapshot, card)[240] == reverse("catalogue:face", args=face)


def test_a_changed_card_shows_at_once(client, game):
    client.get(SEARCH)
    rename_first_card(game, 'Aaa "new" <b>')
    assert 'data-title="Aaa &quot;new&quot; &lt;b&gt;"' in client.get(SEARCH).text


def test_each_language_and_search_has_its_own_pieces(client, game):
    english = client.get(SEARCH).text
    spanish = client.get(SEARCH, headers={"accept-language": "es"}).text
    assert ">Filters<" in english
    assert ">Filters<" not in spanish
    assert ">Rules<" not in spanish
    assert 'id="clear-search"' not in english
    assert '<option value="cost" selected>' in client.get(SEARCH, {"sort": "cost"}).text
    assert 'id="clear-search"' in client.get(SEARCH, {"q": "a"}).text


def test_pieces_go_with_their_snapshot(client, game):
    rename_first_card(game, "First")
    client.get(SEARCH)
    old = weakref.ref(fragments.fragments_of(snapshot_of(game)))
    rename_first_card(game, "Second")
    snapshot_of(game)
    gc.collect()
    assert old() is None


def test_pieces_are_dropped_past_a_size():
    kept, large = fragments.Fragments(), "x" * fragments.MOST_CHARACTERS
    assert kept.get("first", lambda: large) is kept.get("first", lambda: "again")
    kept.get("second", lambda: "small")
    assert kept.get("first", lambda: "again") == "again"


def test_a_page_is_the_same_whatever_pages_were_written_before_it(client, game):
    card = snapshot_of(game).pool.cards[0]
    addresses = [
        f"{SEARCH}?q=cost>=2",
        f"{SEARCH}?q=cost>=3+cost<=5&sort=-cost",
        f"{SEARCH}?q=cost>=2&view=table",
        f"{SEARCH}?q=t:spell&page=2",
        "/games/nameless/",
        f"/games/nameless/cards/{card.id}/",
    ]
    asked = [(address, language) for address in addresses for language in ("en", "es")]

    def page(address, language):
        answer = client.get(address, headers={"accept-language": language})
        assert answer.status_code == 200
        return re.sub(r'"[A-Za-z0-9]{64}"|"once" value="[^"]*"', "", answer.text)  # Always new.

    in_turn = [page(*each) for each in asked]
    for each, earlier in zip(asked, in_turn, strict=True):
        fragments._fragments.clear()
        assert page(*each) == earlier
