"""Decks for ten real investigators, judged by ArkhamDB's own options as well as by the checker."""

from collections import Counter
from dataclasses import replace

import pytest

import rules
from rules.fitting import fit_condition
from tests.rules import arkham
from tests.rules.test_arkham import BASIC_WEAKNESS, Investigator


@pytest.fixture(scope="module")
def investigators(corpora):
    rows = arkham.published(corpora)
    pool = arkham.pool(rows)
    return [Investigator(pool, rows, row) for row in rows if "deck_options" in row]


@pytest.fixture(params=range(10))
def who(request, investigators):
    return investigators[request.param]


def deck_of(who, cards=()):
    main = (rules.Entry("main", card, count) for card, count in Counter(cards).items())
    return rules.Deck((rules.Entry("investigator", who.card, 1), *main))


def assert_sound(who, repair):
    held = Counter({each.card: each.count for each in repair.deck.entries})
    assert repair.optimal
    assert rules.check_deck(who.pool, repair.deck).legal
    assert [held[card] for card in (who.card, *who.own)] == [1] * (1 + len(who.own))
    places = {place: sum(held[card] for card in cards) for place, cards in who.places.items()}
    assert (places["free"] + places["limited"], places[None]) == (30, 0)
    assert places["limited"] <= 5


def test_an_investigator_alone_is_completed(who):
    repair = rules.repair_deck(who.pool, deck_of(who))
    assert_sound(who, repair)
    assert repair.changes == 30 + len(who.own) + 1


def test_a_spoilt_deck_is_repaired_with_the_fewest_changes(who):
    unfit = [who.places[None][0], *who.places["limited"][:7]]
    free = {c.name: c for c in who.places["free"] if c.name not in {u.name for u in unfit}}
    cards = [*[*unfit, *free.values()][:30], *who.own[1:], who.pool.by_id[BASIC_WEAKNESS]]
    repair = rules.repair_deck(who.pool, deck_of(who, cards))
    assert_sound(who, repair)
    swaps = 3 if who.places["limited"] else 1
    assert repair.changes == 2 * swaps + 1


@pytest.mark.slow
def test_a_deck_without_its_investigator_gets_them_back(who):
    whole = rules.repair_deck(who.pool, deck_of(who)).deck
    repair = rules.repair_deck(who.pool, replace(whole, entries=whole.entries[1:]))
    assert_sound(who, repair)
    assert repair.changes == 1


def test_the_search_offers_just_the_cards_that_the_options_take(who):
    pool, deck = who.pool, deck_of(who)
    day = rules.check_deck(pool, deck).on
    fit = rules.Query(fit_condition(pool, deck, pool.game.default_format, day, "main"))
    offered = set(pool.search(fit, deck=deck))
    assert offered.issuperset([*who.places["free"], *who.places["limited"], *who.own])
    assert offered.isdisjoint(who.places[None])
