import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from playwright.sync_api import expect

from cardbase.accounts.models import User
from cardbase.catalogue.models import Card, Game
from decks.models import Deck


@pytest.fixture
def card(db):
    return Card.objects.create(game=Game.objects.get(slug="nameless"), name="Eel")


def deck_with(card, name="Eels", visibility="public", **more):
    deck = Deck.objects.create(
        game=card.game, name=name, visibility=visibility, format="standard", visitor_key="x", **more
    )
    deck.entries.create(card=card, zone="main", count=2)
    return deck


def panel(client, card, **query):
    return client.get(f"/decks/played/nameless/{card.pk}/", query)


def listed(client, card, **query):
    return re.findall(r"<b>(\d+) ×</b> <a [^>]*>([^<]*)", panel(client, card, **query).text)


def statuses(client, deck):
    url = f"/decks/public/{deck.public_id}/"
    responses = (client.get(url), client.get(f"{url}print/"), client.post(f"{url}copy/"))
    return [response.status_code for response in responses]


def test_only_public_decks_outside_the_bin_are_listed(client, card):
    shown = deck_with(card, "<b>{{7*7}}")
    deck_with(card.game.cards.first(), "Another card")
    unlisted = deck_with(card, visibility="unlisted")
    hidden = [
        deck_with(card, visibility="private"),
        deck_with(card, binned_at=timezone.now()),
    ]
    assert listed(client, card) == [("2", "&lt;b&gt;{{7*7}}")]
    assert "<h1>&lt;b&gt;{{7*7}}</h1>" in client.get(f"/decks/public/{shown.public_id}/").text
    assert statuses(client, shown) == statuses(client, unlisted) == [200, 200, 302]
    assert [statuses(client, deck) for deck in hidden] == [[404] * 3] * 2


def test_a_private_game_keeps_its_public_decks_to_its_players(client, card):
    deck = deck_with(card)
    Game.objects.filter(pk=card.game_id).update(private=True)
    assert [panel(client, card).status_code, *statuses(client, deck)] == [404] * 4
    player = User.objects.create(username="player")
    card.game.playtesters.add(player)
    client.force_login(player)
    assert listed(client, card) == [("2", "Eels")]


def test_a_reader_changes_only_a_private_copy(client, card):
    deck = deck_with(card)
    assert client.post(f"/decks/{deck.public_id}/changes/").status_code == 404
    assert client.post(f"/decks/{deck.public_id}/bin/").status_code == 404
    copy = client.post(f"/decks/public/{deck.public_id}/copy/").url
    assert client.get(f"{copy}changes/").json()["counts"] == {str(card.pk): 2}
    assert listed(client, card) == [("2", "Eels")]


def test_copies_add_up_across_zones_and_merged_cards(client, card):
    old = Card.objects.create(game=card.game, name="Old", merged_into=card)
    older = Card.objects.create(game=card.game, name="Older", merged_into=old)
    deck = deck_with(older)
    deck.entries.create(card=card, zone="legend", count=1)
    deck.entries.create(card=card.game.cards.first(), zone="main", count=5)
    assert listed(client, card) == [("3", "Eels")]


def test_more_decks_take_more_pages_and_no_more_queries(client, card):
    counts = []
    for more in (1, 11):
        for n in range(more):
            deck_with(card, f"{more}-{n}")
        panel(client, card)
        with CaptureQueriesContext(connection) as queries:
            first = listed(client, card)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert len({*first, *listed(client, card, page=2)}) == 12


def test_the_card_page_loads_the_panel(page):
    page.goto("/games/nameless/cards/1/")
    expect(page.locator("#played")).to_contain_text("No public deck plays this card yet")
