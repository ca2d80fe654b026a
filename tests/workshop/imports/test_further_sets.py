"""A later file of mostly new cards adds to a game, and overwrites nothing in it."""

import pytest

HEADER = "Name,Text,Count,Art\n"
FIRST = HEADER + (
    "Gull,Steal a coin.,1,\nCoin,Pay one.,10,coin.png\nTern,Draw two.,1,\nAuk,Return a ship.,1,\n"
)
NEW = "Loon,Dive.,1,\nRail,Hide.,1,\nSwan,Glide.,1,\nCoot,Paddle.,1,\nWren,Sing.,1,\n"


def printings(tide, name):
    return [(each.copies, each.art) for each in tide.cards[name].printings]


@pytest.mark.parametrize("reprint", [(4, "coin.png"), (10, "gold.png")])
def test_a_reprint_joins_the_box_and_both_files_can_come_again(game, reprint):
    tide, further = game(FIRST), HEADER + NEW + "Coin,Pay one.,{},{}\n".format(*reprint)
    assert "5 added, 1 changed" in tide.run(further).out
    for again in (further, FIRST):
        assert "0 added, 0 changed" in tide.run(again).out
    assert printings(tide, "Coin") == [(10, "coin.png"), reprint]


def test_an_edit_of_the_further_file_changes_its_own_printing(game):
    tide, further = game(FIRST), f"{HEADER}{NEW}Coin,Pay one.,4,coin.png\n"
    tide.run(further)
    tide.run(further.replace(",4,", ",5,"))
    assert printings(tide, "Coin") == [(10, "coin.png"), (5, "coin.png")]


def test_an_option_says_that_the_row_is_no_reprint(game):
    tide = game(FIRST)
    tide.run(f"{HEADER}{NEW}Coin,Pay one.,4,coin.png\n", "--same", "coin")
    assert printings(tide, "Coin") == [(4, "coin.png")]


def test_a_row_that_only_fills_a_blank_is_no_reprint(game):
    tide = game(FIRST)
    tide.run(f"{HEADER}{NEW}Gull,Steal a coin.,1,gull.png\n")
    assert printings(tide, "Gull") == [(1, "gull.png")]


@pytest.mark.parametrize("first", [FIRST, f"{HEADER}Coin,Pay one.,10,coin.png\n"])
def test_a_sheet_that_has_grown_still_changes_a_count(game, first):
    tide = game(first)
    tide.run(first.replace(",10,", ",12,") + NEW)
    assert printings(tide, "Coin") == [(12, "coin.png")]


def suited(power, *suits):
    rows = (f"{name},{suit},{power}\n" for suit in suits for name in ("Page", "Knight", "Queen"))
    return "Name,Type,Power\n" + "".join(rows)


def test_known_names_in_new_suits_are_a_further_set(game):
    tide = game(suited(1, "Cups", "Wands", "Coins"))
    report = tide.report(suited(2, "Cups", "Stars", "Moons"))
    assert (report["added"], report["changed"]) == (9, 0)


def test_known_names_in_their_suits_are_edited(game):
    tide = game(suited(1, "Cups", "Wands", "Coins"))
    report = tide.report(suited(2, "Cups", "Wands", "Stars"))
    assert (report["added"], report["changed"]) == (3, 6)
