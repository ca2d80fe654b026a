"""CSV that was typed by hand gives the cards that it would with quotes."""

from dataclasses import replace

import pytest

SOUND = "Name,Cost,Text\nElf,1,Runs.\nOrc,2,Bites.\nAnt,3,Digs.\n"


@pytest.mark.parametrize(
    ("row", "name", "rules"),
    [
        ("Imp,4,Flies, then rests.", "Imp", "Flies, then rests."),
        ("Imp, the Red,4,Flies.", "Imp, the Red", "Flies."),
        ("Imp, the Red,4,Hop, skip,  jump.,", "Imp, the Red", "Hop, skip,  jump."),
        ('Imp, the Red,4,"Hop, skip."', "Imp, the Red", "Hop, skip."),
        ("Imp,4,Deal n (n=1,2,3) damage.", "Imp", "Deal n (n=1,2,3) damage."),
    ],
)
@pytest.mark.parametrize("is_first", [True, False])
def test_a_cell_is_read_as_it_was_typed(game, row, name, rules, is_first):
    tide = game(SOUND + row * is_first)
    ran = tide.run(SOUND + row)
    assert f"{int(not is_first)} added, 0 changed" in ran.out
    assert "read as part of a text: 5." in ran.err
    assert (tide.cards[name].get("cost"), tide.cards[name].get("text")) == (4, rules)
    assert "column_4" not in tide.pool.game.fields


def test_most_rows_may_have_such_commas(game):
    tide = game("Name;Text\n" + "".join(f"Imp {n};Hop; skip {n} times.\n" for n in range(6)))
    assert tide.shown("text")["Imp 5"] == "Hop; skip 5 times."
    assert "column_3" not in tide.pool.game.fields


@pytest.mark.parametrize(
    "row", ["Imp,4,Flies.,rare", "Imp, 4, Flies, then rests.", "Imp,4,Go (a,b", "Imp,4, 5,Go."]
)
def test_a_row_that_does_not_show_where_its_cells_end_is_not_guessed_at(game, row):
    assert "line 5" in (ran := game(SOUND).run(SOUND + row)).err
    assert (ran.status != 0, "lies past the last column" in ran.err) == (True, True)


def test_a_space_tells_nothing_where_cells_have_them_too(game):
    ran = game(SOUND).run(SOUND.replace(",1", ", 1") + "Imp, Beast,4,Flies.")
    assert (ran.status != 0, "“Flies.” lies past the last column" in ran.err) == (True, True)


def test_a_rejoined_cell_has_the_limit_of_any_other(game, settings):
    tide = game(SOUND)
    settings.LIMITS = replace(settings.LIMITS, cell_length=20)
    ran = tide.run(SOUND + "Imp,4,Flies very far, then rests a while.")
    assert (ran.status != 0, "line 5" in ran.err, "longer than 20" in ran.err) == (True,) * 3


def test_a_game_without_keep_cells_still_refuses_the_row(older):
    ran = older(SOUND).run(SOUND + "Imp,4,Flies, then rests.")
    assert (ran.status != 0, "“then rests.” lies past the last column" in ran.err) == (True, True)


def test_a_game_that_stored_the_end_of_a_text_apart_has_it_once(game):
    tide = game(SOUND + "Imp,4,Flies,then rests.")
    assert tide.shown("column_4")["Imp"] == "then rests."
    tide.run(SOUND + "Imp,4,Flies, then rests.")
    assert (tide.shown("text")["Imp"], tide.shown("column_4")["Imp"]) == ("Flies, then rests.", "")


def test_spaces_in_the_header_say_nothing_of_the_rows(game):
    tide = game("Name, Cost, Text\nElf,1,Runs.\nImp,4,Flies, then rests.\n")
    assert tide.shown("text")["Imp"] == "Flies, then rests."
