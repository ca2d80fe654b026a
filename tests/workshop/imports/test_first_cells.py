"""A column that was empty on the first day ends up as it would in a game made today."""

import pytest

from tests.workshop.imports.test_changed_workbooks import NAMES, text

CELLS = {
    "Cost": [*range(9), "?"],
    "Habitat": ["Reef; Shore", "Shore"] * 5,
    "Unique": ["x", ""] * 5,
    "Sound": [f"sounds/{name.lower()}.wav" for name in NAMES],
    "Omen": [f"It rains for {n} days." for n in range(10)],
}
RULES = [f"Draw {n} cards." for n in range(10)]


def sheet(header, cells=("",) * 10):
    return text([["Name", "Text", header], *zip(NAMES, RULES, cells, strict=True)])


@pytest.mark.parametrize("on_page", [False, True])
@pytest.mark.parametrize("header", CELLS)
def test_the_field_is_what_a_new_game_would_have(game, command, bundled, header, on_page):
    tide, later, name = game(sheet(header)), sheet(header, CELLS[header]), header.lower()
    assert "empty until now" not in tide.run(sheet(header)).out
    said = tide.preview(later).text if on_page else tide.run(later).out
    assert ("was empty until now" in said) == (header != "Omen")
    if on_page:
        tide.preview(later).apply()
    tide.path.write_text(later)
    command("new_game", "fresh", tide.path)
    fresh = bundled("fresh")
    assert tide.pool.game.fields[name] == fresh.game.fields[name]
    assert [c.get(name) for c in tide.pool.cards] == [c.get(name) for c in fresh.cards]
    again = tide.run(later).out
    assert "0 added, 0 changed, 10 unchanged" in again
    assert "Extending" not in again


def test_its_numbers_can_be_searched(game, client):
    tide = game(sheet("Cost"))
    tide.run(sheet("Cost", CELLS["Cost"]))
    found = client.get("/api/v1/games/tide/cards/", {"q": "cost<2"}).json()
    assert sorted(card["name"] for card in found["results"]) == sorted(NAMES[:2])


def test_other_additions_still_wait_for_extend(game):
    tide = game(sheet("Cost"))
    later = text([["Name", "Text", "Cost", "Wings"], [NAMES[0], RULES[0], 1, 2]])
    additions = tide.report(later, "--dry-run")["additions"]
    assert [(a["kind"], a["taken"]) for a in additions] == [("column", False), ("kind", True)]
    done, waiting = tide.run(later).out.split("--extend adds")
    assert ("“Cost”" in done, "“Wings”" in done, "“Wings”" in waiting) == (True, False, True)


def test_a_kind_that_was_chosen_stays(game):
    tide = game(sheet("Cost"), "--kind", "Cost=text")
    tide.run(sheet("Cost", CELLS["Cost"]), "--extend")
    assert tide.cards[NAMES[1]].get("cost") == "1"


def test_a_private_column_stays_private(game):
    tide = game(sheet("Cost"), "--show", "Cost=private")
    tide.run(sheet("Cost", CELLS["Cost"]))
    assert (tide.cards[NAMES[1]].get("cost"), tide.pool.game.fields["cost"].private) == (1, True)


def test_turned_down_it_is_read_as_text_and_not_asked_again(game):
    tide, later = game(sheet("Cost")), sheet("Cost", CELLS["Cost"])
    tide.preview(later).choose({"add:kind:cost:Cost": "no"}).apply()
    assert "empty until now" not in tide.run(later).out
    assert tide.cards[NAMES[1]].get("cost") == "1"


@pytest.mark.parametrize("header", ["Name", "Nombre"])
def test_cards_that_went_by_their_text_take_the_names(game, header):
    def named(names):
        homes = ["Reef", "Shore", "Marsh", "Lake", "Moor"] * 2
        return text([[header, "Home", "Text"], *zip(names, homes, RULES, strict=True)])

    tide = game(named([""] * 10))
    ids = [card.id for card in tide.pool.cards]
    tide.run(named(NAMES), "--extend")
    assert [tide.pool.by_id[each].name for each in ids] == list(NAMES)
    assert tide.pool.game.fields["name"].face


def test_a_column_of_dashes_can_take_sentences(game):
    tide = game(sheet("Omen", ["-"] * 10))
    tide.run(sheet("Omen", CELLS["Omen"]))
    assert tide.cards[NAMES[1]].get("omen") == CELLS["Omen"][1]
