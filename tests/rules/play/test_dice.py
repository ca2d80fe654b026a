from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules

dice = st.lists(st.sampled_from([1, 2, 4, 6, -3, -6]), min_size=1, max_size=4)


@given(dice, st.integers(-5, 5), st.integers(-20, 30))
def test_odds_equal_every_roll_counted(sides, bonus, over):
    text = "".join(f"{'+' if n > 0 else '-'}d{abs(n)}" for n in sides) + f"{bonus:+}"
    rolls = list(product(*(range(1, n + 1) if n > 0 else range(n, 0) for n in sides)))
    wins = sum(sum(roll) + bonus > over for roll in rolls)
    assert rules.dice_odds(text, over) == Fraction(wins, len(rolls))


def test_a_tie_loses():
    assert rules.dice_odds("1D8 + 1d12 + 4", 20) == Fraction(5, 48)
    assert rules.dice_odds("2d6", 12) == 0


@pytest.mark.parametrize("text", ["", "d", "2d0", "2d6+", "2d6 3", "two", "101d6", "d1001"])
def test_what_is_no_roll_is_refused(text):
    with pytest.raises(rules.InputError, match="dice"):
        rules.dice_odds(text, 1)
