from itertools import combinations
from math import dist

import pytest

from cardbase.printing.drawing.tints import card_tints
from rules import Card, parse_game


def tints(*colors):
    definition = {"format_version": 1, "slug": "quay", "name": "Quay", "formats": {"open": {}}}
    game = parse_game(definition | {"colors": list(colors)})
    names = (term.name for term in game.terms["color"])
    return [card_tints(Card(1, "Ada", {"color": (name,)}), game)[0] for name in names]


@pytest.mark.parametrize(
    "name", ["Red", "ROJO", "Vermelho", "rouge", "Rot", "Rosso", "赤", "빨강", "Dark Red"]
)
def test_a_colour_named_red_is_a_calm_red(name):
    [(red, green, blue)] = tints(name)
    assert 0.6 < red < 0.85
    assert 0.1 < min(green, blue) <= max(green, blue) < 0.3


def test_a_hex_is_that_colour_whether_it_is_declared_or_the_name():
    assert tints({"name": "Red", "hex": "#00ff00"}, "#00f") == [(0, 1, 0), (0, 0, 1)]


def test_no_two_colours_look_alike():
    names = ["Red", "Ruby", "Rojo", "Blue", *(f"House {letter}" for letter in "ABCDEFGHIJKL")]
    assert min(dist(a, b) for a, b in combinations(tints(*names), 2)) >= 0.15


def test_a_later_colour_leaves_the_earlier_frames():
    houses = [f"House {letter}" for letter in "ZYXWVU"]
    assert tints(*houses, "A")[:-1] == tints(*houses)


def test_without_colours_a_type_or_else_a_name_may_say_one():
    game = parse_game({"format_version": 1, "slug": "quay", "name": "Quay"})

    def is_red(name, *types):
        return list(card_tints(Card(1, name, {"type": types}), game)) == tints("Red")

    assert is_red("Barracks", "Red")
    assert is_red("red")
    assert not is_red("Red", "Spell")
    assert not is_red("Red Dragon")
