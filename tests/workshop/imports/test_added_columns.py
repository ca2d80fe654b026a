"""A column that joins a sheet overwrites no field, and adds no card to the box."""

import csv
import io

import pytest

from tests.workshop.imports.test_changed_workbooks import HEADER, NAMES, ROWS, TWO_TABS, text
from tests.workshop.imports.test_file_forms import xlsx as book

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


DARES = [f"Everyone who has seen a {name} this week draws a card." for name in NAMES]
NAMELESS = [["Text", "Points"], *([dare, n % 3] for n, dare in enumerate(DARES))]


def named(header="Name"):
    return [[name, *row] for name, row in zip([header, *NAMES], NAMELESS, strict=True)]


def ids_by_text(tide):
    return {card.get("text"): card.id for card in tide.pool.cards}


@pytest.mark.parametrize("header", ["Name", "Title"])
def test_cards_that_went_by_their_text_take_the_names_of_a_new_column(game, header):
    tide = game(text(NAMELESS))
    before, later = ids_by_text(tide), text(named(header))
    waiting = tide.run(later).out
    assert f"The new column “{header}” gives Name." in waiting
    assert "0 added, 0 changed, 10 unchanged" in waiting
    assert "0 added, 10 changed" in tide.preview(later).apply()
    assert (ids_by_text(tide), tide.cards["Gull"].get("text")) == (before, DARES[0])
    assert tide.pool.game.fields["name"].face
    again = tide.run(later, "--extend").out
    assert ("10 unchanged" in again, "new column" in again) == (True, False)


def test_such_a_column_can_be_turned_down_for_good(game):
    tide = game(text(NAMELESS))
    later = text(named()).replace("a card.,0", "a card.,5")
    tide.preview(later).choose({"add:column::Name": "no"}).apply()
    assert "0 added, 0 changed" in tide.run(later, "--extend").out
    assert ("Gull" in tide.cards, tide.pool.game.fields["name"].face) == (False, False)


def test_cards_that_begin_alike_each_take_their_own_name(game):
    rows = [[name, f"Everyone at the table who has ever seen a {name} draws."] for name in NAMES]
    tide = game(text([["Text"], *(row[1:] for row in rows)]))
    tide.run(text([["Name", "Text"], *reversed(rows)]), "--extend")
    assert tide.shown("text") == dict(rows)


def test_cards_that_go_by_their_text_keep_it_beside_a_likelier_header(game):
    rows = [["Question", "Text"], *zip(DARES, TEXTS[1], strict=True)]
    tide = game(text(row[:1] for row in rows))
    before = ids_by_text(tide)
    assert "0 added, 10 changed" in tide.run(text(rows), "--extend").out
    assert ids_by_text(tide) == before


def test_cards_that_go_by_their_text_are_found_under_a_new_header(game):
    tide = game(text(NAMELESS))
    later = text([["Dare", "Points"], *NAMELESS[1:]])
    assert "0 added, 0 changed, 10 unchanged" in tide.run(later).out


def test_a_tab_gains_names_beside_one_that_had_them(game):
    people = [["Name", "Text", "Points"], *([f"{n} Warden", f"Guard a {n}.", 1] for n in NAMES)]
    tide = game(book({"Wardens": people, "Dares": NAMELESS}))
    before = ids_by_text(tide)
    assert "0 added, 10 changed" in tide.run(book({"Wardens": people, "Dares": named()})).out
    assert (ids_by_text(tide), tide.cards["Gull"].get("text")) == (before, DARES[0])


@pytest.mark.parametrize("cost", [0, 9])
def test_a_column_of_sets_takes_over_from_the_names_of_the_tabs(game, cost):
    tide = game(book(TWO_TABS))
    later = {
        tab: [[*HEADER, "Set"], *([*r, "Base"] for r in rows[1:])] for tab, rows in TWO_TABS.items()
    }
    later["Coast"][1][2] = cost
    assert "0 added, 10 changed" in tide.run(book(later), "--extend").out
    printings = [(p.edition, p.copies) for card in tide.pool.cards for p in card.printings]
    assert (printings, tide.cards["Gull"].get("cost")) == ([("Base", 1)] * 10, cost)
    assert "10 unchanged" in tide.run(book(later)).out


def test_a_further_tab_with_a_column_of_sets_is_a_reprint(game):
    tide = game(book(TWO_TABS))
    tide.run(book({"Promos": [[*HEADER, "Set"], [*ROWS[0], "Fair"]]}), "--extend")
    assert [each.edition for each in tide.cards["Gull"].printings] == ["Coast", "Fair"]


def with_sums(rows):
    """A tab with a block of sums beside its cards, as a spreadsheet saves it."""
    sums = [["Stats", ""], ["Cards", len(rows) - 1], ["Average", 2.5]]
    return [[*row, "", *(sums[at] if sums[at:] else ["", ""])] for at, row in enumerate(rows)]


def test_sums_beside_the_cards_are_left_out_of_a_csv_as_of_its_workbook(game):
    tide = game(book({"cards": with_sums([HEADER, *ROWS])}))
    ran = tide.run(text(with_sums([HEADER, *ROWS])), "--extend")
    assert ("0 added, 0 changed, 10 unchanged" in ran.out, "new column" in ran.out) == (True, False)


@pytest.mark.parametrize("made_by", ["game", "older"])
def test_sums_that_join_a_csv_change_no_card(request, made_by):
    rows = [["Name", "Text"], *([name, dare] for name, dare in zip(NAMES, DARES, strict=True))]
    target = request.getfixturevalue(made_by)(text(rows))
    ran = target.run(text(with_sums(rows)), "--extend")
    assert "0 added, 0 changed, 10 unchanged" in ran.out
    assert "cards.csv [cards, 2]" in ran.err


def test_a_file_with_sums_beside_its_cards_still_names_their_edition(command, tmp_path):
    for name, rows in TWO_TABS.items():
        (tmp_path / f"{name}.csv").write_text(text(with_sums([*rows, *rows[1:]])))
    assert command("new_game", "tide", *tmp_path.glob("*.csv")).status == 0
    exported = list(csv.DictReader(io.StringIO(command("export_cards", "tide").out)))
    assert ({row["edition"] for row in exported}, "stats" in exported[0]) == ({*TWO_TABS}, False)
