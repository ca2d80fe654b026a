from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from rules.play.dealing import deal
from rules.play.odds import draw_odds
from tests.rules.tidefall import card, pool


def game_and_deck(decklist, **setup):
    cards = [card("Ada", type="Captain"), card("Imp"), card("Ogre")]
    made = pool([*cards, card("Gold", cost=1), card("Coin", cost=1)], setup=setup)
    return made, rules.read_decklist(made, decklist.replace(";", "\n"))


def test_known_values():
    made, deck = game_and_deck("1 Ada; 2 Imp; 38 Ogre; SB: 9 Imp", hand=8, mulligan="one-fewer")
    assert draw_odds(made, deck, "imp").probability == Fraction(71, 195)
    assert draw_odds(made, deck, "imp", mulligans=1).probability == Fraction(7219, 12675)


def test_the_first_match_by_name_is_set_aside():
    made, deck = game_and_deck("1 Gold; 1 Coin; 3 Ogre", hand=1, set_aside="cost=1")
    assert [draw_odds(made, deck, q).probability for q in ("coin", "gold")] == [0, Fraction(1, 4)]
    assert deal(made, deck, "a").set_aside.card.name == "Coin"


def enumerated(cards, matches, hand, draws, mulligan, at_least, mulligans):
    """Play out every order of the pile."""
    orders = list(combinations(range(cards), matches))
    wins = Fraction(0)
    for order in orders:
        start, left = 0, 0 if mulligan == "none" else mulligans

        def held(count):
            return sum(start <= place < start + count for place in order)  # noqa: B023

        while left and mulligan == "discard" and held(hand) < at_least:
            start, left = start + hand, left - 1
        if left and held(hand) < at_least:
            smaller = max(hand - (mulligan == "one-fewer"), 0)
            wins += enumerated(cards, matches, smaller, draws, mulligan, at_least, left - 1)
        else:
            wins += held(hand + draws) >= at_least
    return wins / len(orders)


small = st.integers(0, 3)


@pytest.mark.parametrize("mulligan", ["one-fewer", "same", "discard", "none"])
@given(small, small, small, st.integers(0, 2), small, small, st.integers(0, 2))
def test_odds_equal_full_enumeration(mulligan, imps, ogres, hand, draw, at_least, turn, mulligans):
    decklist = ";".join(["Imp"] * imps + ["Ogre"] * ogres)
    made, deck = game_and_deck(decklist, hand=hand, draw=draw, mulligan=mulligan)
    odds = draw_odds(made, deck, "imp", at_least=at_least, turn=turn, mulligans=mulligans)
    assert list(odds.by_turn) == [
        enumerated(imps + ogres, imps, hand, step * draw, mulligan, at_least, mulligans)
        for step in range(turn + 1)
    ]


def names(copies):
    return [copy.card.name for copy in copies]


def test_a_seed_deals_the_same_cards_whatever_the_order_of_the_list():
    setup = {"hand": 7, "draw": 2, "mulligan": "one-fewer"}
    one, other = (game_and_deck(text, **setup) for text in ("9 Imp; 9 Ogre", "9 Ogre; 9 Imp"))
    assert names(deal(*one, "a").hand) == names(deal(*other, "a", turns=2).hand)
    assert len({tuple(names(deal(*one, seed).hand)) for seed in "abcdef"}) > 3
    dealt = deal(*one, "a", mulligans=2, turns=99)
    assert (len(dealt.hand), len(dealt.draws), dealt.left) == (5, 7, 0)
    assert Counter(names(sum(dealt.draws, dealt.hand))) == {"Imp": 9, "Ogre": 9}


def test_a_redraw_discards_and_does_not_reshuffle():
    made, deck = game_and_deck("9 Imp; 9 Ogre", hand=6, draw=6, mulligan="discard")
    first, second = deal(made, deck, "a", turns=1), deal(made, deck, "a", mulligans=1)
    assert (second.discarded, second.hand, second.left) == (first.hand, first.draws[0], 6)


def test_odds_in_a_very_large_deck_are_exact():
    made, deck = game_and_deck("500 Imp; 4500 Ogre", hand=7)
    odds = draw_odds(made, deck, "imp", at_least=100, turn=1000)
    too_few = sum(comb(500, found) * comb(4500, 1007 - found) for found in range(100))
    assert odds.probability == 1 - Fraction(too_few, comb(5000, 1007))


def test_odds_that_would_take_too_long_are_refused():
    made, deck = game_and_deck("500 Imp; 4500 Ogre", hand=7, mulligan="discard")
    assert 0 < draw_odds(made, deck, "imp", at_least=7, turn=20, mulligans=5).probability < 1
    with pytest.raises(rules.InputError, match="odds_too_long"):
        draw_odds(made, deck, "imp", at_least=7, turn=1000, mulligans=100)
