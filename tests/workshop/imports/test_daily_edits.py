"""Edits to a sheet from day to day, after each of which the box is what the sheet says."""

import random
from collections import Counter

import pytest

from tests.workshop.imports.test_changed_workbooks import HEADER, ROWS, box, text
from tests.workshop.imports.test_next_import import deck_with

COIN = ["Coin", "Diver", 1, "Gain a coin."]
DEAR_COIN = ["Coin", "Diver", 2, "Gain a coin."]


def filed(column, rows):
    """Give each row a cell of its own, as an id, a number or a picture."""
    cell = {"Id": "c{}", "Number": "{}", "Art": "{}.png"}[column]
    return text([[*HEADER, column], *([*r, cell.format(n)] for n, r in enumerate(rows, start=1))])


def printed(target, *names):
    fields = [target.pool.game.fields[name] for name in names]
    return Counter(
        tuple(card.shown(field, each) for field in fields)
        for card in target.pool.cards
        for each in card.printings
        for _ in range(each.copies)
    )


@pytest.mark.parametrize("column", ["Id", "Number", "Art"])
def test_one_of_three_like_rows_is_edited_and_the_box_keeps_three(game, column):
    tide = game(filed(column, [*ROWS, COIN, COIN, COIN]))
    for coins in ([COIN, DEAR_COIN, COIN], [COIN, DEAR_COIN, DEAR_COIN], [COIN, COIN, DEAR_COIN]):
        sheet = filed(column, [*ROWS, *coins])
        assert "stay in the box" not in tide.run(sheet).err
        found = printed(tide, "name", "cost")
        wanted = (coins.count(COIN), coins.count(DEAR_COIN), 13)
        assert (found["Coin", "1"], found["Coin", "2"], found.total()) == wanted
        assert "0 added, 0 changed" in tide.run(sheet).out


@pytest.mark.parametrize("column", ["Id", "Number", ""])
def test_a_row_that_is_corrected_to_match_its_twin_is_in_the_box_once(game, column):
    def sheet(*coins):
        return filed(column, [*ROWS, *coins]) if column else text([HEADER, *ROWS, *coins])

    tide = game(sheet(COIN, DEAR_COIN))
    for coins, wanted in (([COIN, COIN], (2, 0)), ([COIN, DEAR_COIN], (1, 1))):
        tide.run(sheet(*coins))
        found = printed(tide, "name", "cost")
        assert (found["Coin", "1"], found["Coin", "2"], len(tide.cards)) == (*wanted, 12)
        assert "0 added, 0 changed" in tide.run(sheet(*coins)).out


def test_a_deleted_row_is_named_and_a_further_set_names_none(game):
    tide = game(text([HEADER, *ROWS]))
    assert "--retire-absent retires (1): Gull" in tide.run(text([HEADER, *ROWS[1:]])).out
    assert "--retire-absent" not in tide.run(text([HEADER, COIN])).out


def test_a_new_column_gives_no_row_to_the_card_that_once_had_its_id(game):
    def costs():
        return {card.id: card.get("cost") for card in tide.pool.cards}

    tide = game(filed("Id", [*ROWS, COIN, DEAR_COIN]))
    before = costs()
    header, *lines = filed("Id", [*ROWS, DEAR_COIN, COIN]).splitlines()
    tide.run("\n".join([f"{header},Speed", *(f"{line},1" for line in lines)]), "--extend")
    assert (costs(), printed(tide, "name", "speed")["Coin", "1"]) == (before, 2)


def test_an_id_goes_with_its_row_to_another_name(game):
    tide = game(filed("Id", [*ROWS, COIN, COIN]))
    tide.run(filed("Id", [*ROWS, COIN, ["Pearl", *COIN[1:]]]))
    assert (box(tide)["Coin"], box(tide)["Pearl"]) == (1, 1)
    assert [card.name for card, _ in tide.pool.names.find_id("c12")] == ["Pearl"]


def test_a_new_namesake_takes_no_printing_of_another_file_out_of_the_box(game):
    tide = game(filed("Id", [*ROWS, COIN]))
    tide.run(text([[*HEADER, "Id"], [*COIN, "promo1"]]))
    tide.run(filed("Id", [*ROWS, COIN, DEAR_COIN]))
    found = printed(tide, "name", "cost")
    assert (found["Coin", "1"], found["Coin", "2"]) == (2, 1)


def test_a_repeated_row_between_retired_cards_can_be_deleted(game):
    tide = game(text([HEADER, COIN, *ROWS[:5], COIN, *ROWS[5:]]))
    tide.run(text([HEADER, COIN, *ROWS[:4], COIN, *ROWS[6:]]), "--retire-absent")
    tide.run(text([HEADER, COIN, *ROWS[:4], *ROWS[6:]]))
    assert box(tide)["Coin"] == 1


def test_rows_that_are_deleted_under_shifting_ids_are_told_or_leave_the_box(game):
    tide = game(filed("Id", [*[COIN] * 6, *ROWS]))
    others = [[f"Great {name}", "Raptor", 9, f"Eat {name}s."] for name, *_ in ROWS[:5]]
    later = filed("Id", [*others, COIN, COIN, *ROWS[:3]])
    assert "stay in the box" in tide.run(later, "--dry-run").err
    tide.run(later, "--retire-absent")
    assert [box(tide)[name] for name in ("Coin", "Gull", "Tern", "Auk")] == [2, 1, 1, 1]
    assert "0 added, 0 changed" in tide.run(later, "--retire-absent").out


def test_retiring_what_a_new_set_lacks_keeps_the_old_printing_of_a_reprint(game):
    tide = game(text([[*HEADER, "Set"], *([*row, "Coast"] for row in ROWS)]))
    tide.run(text([[*HEADER, "Set"], [*ROWS[0], "Marsh"], [*COIN, "Marsh"]]), "--retire-absent")
    found = [(each.edition, each.copies) for each in tide.cards["Gull"].printings]
    assert sorted(found) == [("Coast", 0), ("Marsh", 1)]


def levelled(levels, rows=ROWS):
    return text([[*HEADER, "Level"], *([*r, n] for r, n in zip(rows, levels, strict=True))])


def test_a_card_whose_level_changes_stays_in_its_decks(game):
    tide, later = game(levelled([1] * 10)), levelled([2, *[1] * 9])
    deck = deck_with(tide, "Gull")
    assert "1 added" in tide.run(later, "--dry-run", "--distinct", "Gull").out
    assert "Is “Gull” in the sheet the same card" in tide.preview(later).text
    said = tide.run(later).out
    assert ("0 added, 1 changed" in said, "--distinct Gull" in said) == (True, True)
    assert (deck(), tide.shown("level")["Gull"]) == (["Gull"], "2")


def test_a_draft_that_gets_its_level_and_its_rules_is_the_same_card(game):
    draft = ["Gull", "Wader", 7, "To do"]
    tide = game(levelled(["", *[1] * 9], [draft, *ROWS[1:]]))
    assert "0 added, 1 changed" in tide.run(levelled([2, *[1] * 9])).out


@pytest.mark.parametrize(
    ("first", "later", "added"),
    [
        (levelled([1] * 10), levelled([2] * 10), 10),
        (levelled([1] * 10), levelled([2], ROWS[:1]), 1),
        (levelled([1] * 10), levelled([1] * 10 + [2], [*ROWS, ROWS[0]]), 1),
        (levelled([1] * 10 + [3], [*ROWS, ROWS[0]]), levelled([1] * 10 + [2], [*ROWS, ROWS[0]]), 1),
    ],
    ids=["all upgraded", "one row", "beside the old", "a name of several levels"],
)
def test_an_upgrade_overwrites_no_card(game, first, later, added):
    assert f"{added} added, 0 changed" in game(first).run(later).out


def test_a_reworded_card_that_goes_by_its_text_keeps_its_blank_name(game, command):
    sheet = text([["Id", "Text"], *([n, row[3]] for n, row in enumerate(ROWS))])
    tide, later = game(sheet), sheet.replace("Steal 3", "Take 3")
    assert "0 added, 1 changed" in tide.run(later).out
    assert "\n3,," in command("export_cards", "tide").out
    assert "0 added, 0 changed" in tide.run(later).out


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("column", ["Id", "Art"])
def test_after_a_week_of_edits_the_box_is_the_sheet(game, column, seed):
    chance, rows = random.Random(seed), [list(row) for row in ROWS for _ in range(3)]
    tide = game(filed(column, rows))
    for _day in range(6):
        for row in chance.sample(rows, 4):
            row[2] = chance.randrange(3)
        assert tide.run(filed(column, rows), "--retire-absent").status == 0
        live = Counter(
            (card.name, card.get("cost"))
            for card in tide.pool.cards
            for each in card.printings
            for _ in range(each.copies * (not card.retired))
        )
        assert live == Counter((row[0], row[2]) for row in rows)
