"""A column that joins a sheet takes no field from the column that has always filled it."""

import pytest

from tests.workshop.imports.test_changed_workbooks import NAMES, text

KINDS = ["Diver", "Wader"] * 5, ["Bird", "Fish", "Crab", "Newt", "Moth"] * 2
TEXTS = [f"Draw {n} cards." for n in range(10)], [f"It lives for {n} years." for n in range(10)]
RIVALS = {
    ("Category", "Type"): KINDS,
    ("Faction", "Color"): KINDS,
    ("Set", "Edition"): KINDS,
    ("Effect", "Text"): TEXTS,
    ("Qty", "Copies"): ([3] * 10, [7] * 10),
    ("Title", "Name"): (NAMES, [f"Larus {name[::-1]}" for name in NAMES]),
}


def sheets(old, new):
    """The sheet before and after the new column."""
    first = ["Power", *range(10)] if new == "Name" else ["Name", *NAMES]
    old_cells, new_cells = RIVALS[old, new]
    columns = [first, [old, *old_cells], [new, *new_cells]]
    return text(zip(*columns[:2], strict=True)), text(zip(*columns, strict=True))


@pytest.mark.parametrize(("old", "new"), RIVALS)
def test_the_new_column_changes_nothing_until_it_gets_a_field_of_its_own(game, command, old, new):
    before, after = sheets(old, new)
    tide = game(before)
    ran = tide.run(after)
    assert "0 added, 0 changed, 10 unchanged" in ran.out
    assert f"“{new}” was skipped, because “{old}” fills" in ran.err
    assert "0 added, 10 changed" in tide.run(after, "--extend").out
    assert tide.shown(f"{new.lower()}_2")["Gull"] == str(RIVALS[old, new][1][0])
    for again in after, before, command("export_cards", "tide").out:
        assert "0 added, 0 changed, 10 unchanged" in tide.run(again).out


def test_the_old_column_keeps_its_field_although_most_of_it_was_reworded(game):
    before, after = sheets("Effect", "Text")
    tide = game(before)
    tide.preview(after.replace("cards.", "coins.", 8)).apply()
    assert (tide.shown("text")["Gull"], tide.shown("text_2")["Gull"]) == (
        "Draw 0 coins.",
        "It lives for 0 years.",
    )


def test_the_new_column_can_be_given_the_field(game):
    before, after = sheets("Effect", "Text")
    tide = game(before)
    tide.run(after, "--map", "Text=text")
    assert tide.shown("text")["Gull"] == "It lives for 0 years."


def test_an_older_game_goes_by_the_likelier_header(older):
    harbour = older("Name,Qty\nGull,2\nTern,3\nAuk,4\n")
    harbour.run("Name,Qty,Copies\nGull,2,7\nTern,3,7\nAuk,4,7\n")
    assert harbour.cards["Gull"].printings[0].copies == 7
