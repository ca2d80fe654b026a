"""Queries as long as the limits allow."""

from dataclasses import replace

import pytest

import rules

CARDS = "/games/nameless/cards/"


def test_a_search_for_too_many_texts_names_the_limit(client, db):
    most = "text:" + ",".join(f"q{n}" for n in range(100))
    assert "at most 100 words" not in client.get(CARDS, {"q": most}).text
    assert "at most 100 words" in client.get(CARDS, {"q": f"{most} more"}).text


def test_the_names_that_a_deck_spells_out_count_as_texts(bundled):
    whole = bundled("nameless")
    pool = rules.CardPool(whole.game, whole.cards, limits=replace(whole.limits, query_texts=2))
    deck = rules.Deck(tuple(rules.Entry("main", card, 1) for card in pool.cards[:3]))
    with pytest.raises(rules.InputError, match="query_too_many_texts"):
        pool.search("text:@main.name", deck=deck)


def test_hundreds_of_unknown_values_get_few_links(client, db):
    page = client.get(CARDS, {"q": "tribe:" + ",".join(f"q{n}" for n in range(400))}).text
    assert page.count('id="choice-tribe') == 40


def test_the_first_order_on_a_field_decides(bundled):
    pool = bundled("nameless")
    assert list(pool.search("order:-cost,type,cost,-type")) == list(pool.search("order:-cost,type"))
