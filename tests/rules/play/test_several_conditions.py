from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules
from tests.rules.tidefall import card, pool

COSTS = {"Imp": 1, "Ogre": 2, "Giant": 3}
MEANT = {"Imp": {"Imp"}, "cost<=2": {"Imp", "Ogre"}, "cost>=2": {"Ogre", "Giant"}}


def enumerated(pile, wanted, hand, draws, mulligan, mulligans):
    """Play out every order of the pile."""

    def holds(cards):
        return all(sum(each in MEANT[query] for each in cards) >= least for query, least in wanted)

    orders, smaller = set(permutations(pile)), max(hand - (mulligan == "one-fewer"), 0)
    reshuffles = mulligans and mulligan in ("one-fewer", "same")
    afresh = reshuffles and enumerated(pile, wanted, smaller, draws, mulligan, mulligans - 1)
    wins = Fraction(0)
    for order in orders:
        for _throw in range(mulligans if mulligan == "discard" else 0):
            order = order if holds(order[:hand]) else order[hand:]
        wins += afresh if reshuffles and not holds(order[:hand]) else holds(order[: hand + draws])
    return wins / len(orders)


piles = st.lists(st.sampled_from(list(COSTS)), min_size=1, max_size=6)
conditions = st.lists(
    st.tuples(st.sampled_from(list(MEANT)), st.integers(0, 2)), min_size=2, max_size=3
)


@pytest.mark.parametrize("mulligan", ["one-fewer", "same", "discard", "none"])
@given(piles, conditions, st.integers(0, 3), st.integers(0, 2), st.integers(0, 2))
def test_odds_equal_full_enumeration(mulligan, pile, wanted, hand, turn, mulligans):
    cards = [card(name, cost=cost) for name, cost in COSTS.items()]
    made = pool(cards, setup={"hand": hand, "draw": 1, "mulligan": mulligan})
    deck = rules.read_decklist(made, "\n".join(f"{n} {name}" for name, n in Counter(pile).items()))
    (query, least), *also = (rules.Wanted(*each) for each in wanted)
    asked = {"at_least": least, "also": also, "turn": turn, "mulligans": mulligans}
    assert list(rules.draw_odds(made, deck, query, **asked).by_turn) == [
        enumerated(pile, wanted, hand, draws, mulligan, mulligans) for draws in range(turn + 1)
    ]


def test_an_exact_name_means_that_card():
    made = pool([card("Hera"), card("Ave de Hera"), card("Imp")], setup={"hand": 1})
    deck = rules.read_decklist(made, "1 Hera\n2 Ave de Hera\n1 Imp")
    assert rules.draw_odds(made, deck, "hera").probability == Fraction(1, 4)
    assert rules.draw_odds(made, deck, "name:hera").probability == Fraction(3, 4)
