"""A later sheet has the same columns under other headers, or has a header at last."""

import io

import openpyxl
import pytest

from tests.workshop.imports.test_changed_workbooks import text

ROWS = "Gull,2,Sea,3\nTern,3,Sky,1\nAuk,1,Sea,2\nSkua,4,Sky,2\nLoon,5,Sea,1\n"
BIRDS = f"Name,Hit points,Home,Qty\n{ROWS}"


def labels(target):
    return [field.label for field in target.pool.game.own_fields]


def test_a_renamed_column_is_the_same_field_under_a_new_label(game):
    tide, later = game(BIRDS), BIRDS.replace("Hit points", "Life").replace("Gull,2", "Gull,9")
    assert "“Life” has the values of “Hit points”" in tide.run(later).out
    assert (labels(tide), tide.shown("hit_points")["Gull"]) == (["Hit points", "Home"], "2")
    assert "0 added, 1 changed" in tide.run(later, "--extend").out
    assert (labels(tide), tide.shown("hit_points")["Gull"]) == (["Life", "Home"], "9")
    assert tide.report(later)["additions"] == []
    for query in ("life>8", "hit_points>8"):
        assert [card.name for card in tide.pool.search(query)] == ["Gull"]
    assert "0 added, 1 changed" in tide.run(BIRDS).out


@pytest.mark.parametrize(("holder", "expected"), [("Gull", ["Heft"]), ("Auk", ["Wings", "Heft"])])
def test_a_column_with_one_value_is_renamed_if_the_same_card_has_it(game, holder, expected):
    def sheet(header, filled):
        birds = ("Gull", "Tern", "Auk", "Skua")
        return f"Name,{header}\n" + "".join(f"{n},{'2' * (n == filled)}\n" for n in birds)

    tide = game(sheet("Wings", "Gull"))
    tide.run(sheet("Heft", holder), "--extend")
    assert labels(tide) == expected


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Name,Hit points,Type,Qty", ["Hit points", "Type"]),
        ("Name,Life,Region,Flock", ["Life", "Region"]),
    ],
)
def test_several_may_be_renamed_even_to_a_built_in_word_or_from_one(game, header, expected):
    tide, later = game(BIRDS), f"{header}\n{ROWS}"
    assert "0 added, 0 changed" in tide.run(later, "--extend").out
    assert labels(tide) == expected
    assert "0 added, 1 changed" in tide.run(later.replace("Sea,3", "Sea,7")).out
    assert tide.cards["Gull"].printings[0].copies == 7


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("", ["Hit points", "Type"]),
        ("off", ["Hit points", "Home", "Type"]),
        ("no", ["Hit points", "Home"]),
    ],
)
def test_the_preview_asks_whether_it_is_the_same_field(game, answer, expected):
    tide = game(BIRDS)
    shown = tide.preview(BIRDS.replace("Home", "Type").replace("Gull,2", "Gull,9"))
    assert "The same field" in shown.text
    assert "changed" in shown.choose({"add:column::Type": answer}).apply()
    assert labels(tide) == expected
    assert tide.cards["Gull"].get("type") is None


@pytest.mark.parametrize(
    "later",
    [
        "Name,Speed,Home,Qty\nGull,1,Sea,3\nTern,3,Sky,1\nAuk,4,Sea,2\nSkua,4,Sky,2\n",
        "Name,Hit points,Speed\nGull,2,2\nTern,3,3\nAuk,1,1\nSkua,4,4\n",
        "Name,Speed,Home,Qty\nEider,2,Sea,3\nRook,3,Sky,1\nCoot,1,Sea,2\n",
    ],
)
def test_a_column_of_other_values_or_beside_its_twin_is_a_new_field(game, later):
    tide = game(BIRDS)
    tide.run(later, "--extend")
    assert labels(tide) == ["Hit points", "Home", "Speed"]


def test_its_numbers_may_be_written_otherwise(game):
    tide = game(BIRDS)
    tide.run(BIRDS.replace("Hit points", "Life").replace(",S", ".0,S"), "--extend")
    assert labels(tide) == ["Life", "Home"]


def test_the_names_are_found_under_a_new_header_but_only_by_known_cards(game):
    tide, later = game(BIRDS), BIRDS.replace("Name", "Bird").replace("Home", "Region")
    assert tide.run("Bird,Qty\nEider,1\nRook,2\nCoot,3\n").status == 2
    shown = tide.preview(f"{later}Eider,1,Sea,1\n")
    assert "“Bird” has the names of known cards" in shown.text
    assert "1 added, 0 changed" in shown.apply()
    assert labels(tide) == ["Hit points", "Region"]
    assert "1 added" in tide.run("Bird,Qty\nRook,2\n").out


def test_a_header_that_is_added_later_labels_the_columns(game):
    tide = game(ROWS)
    assert labels(tide) == ["Column 2", "Column 3", "Column 4"]
    assert "0 added, 0 changed" in tide.run(f"Name,Life,Type,Speed\n{ROWS}", "--extend").out
    assert labels(tide) == ["Life", "Type", "Speed"]
    assert "0 added, 0 changed" in tide.run(ROWS).out


def test_an_added_header_of_unknown_words_is_no_card(game):
    done = game(ROWS).run(f"Bird,Life,Home,Speed\n{ROWS.replace('Gull,2', 'Gull,9')}")
    assert "0 added, 1 changed" in done.out
    assert "describe the columns, and were skipped: 1" in done.err


def test_a_card_called_name_stays_a_card(game):
    rows = f"Name,7,Sky,1\n{ROWS}"
    assert "0 added, 0 changed, 6 unchanged" in game(rows, "--no-header").run(rows).out


def percentages():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in [["Name", "Chance", "Text"], ["Gull", 0.25, "_x0041_"], ["Tern", 0.5, "Dives."]]:
        book.active.append(row)
    for cell in book.active["B"]:
        cell.number_format = "0%"
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("form", ["csv", "xlsx", "json"])
@pytest.mark.parametrize(
    "first", [f"{ROWS}Art,1,Sea,1\n", percentages(), "Name,Text\nGull,_x0041_\n"], ids=range(3)
)
def test_a_games_own_export_changes_nothing(game, command, tmp_path, first, form):
    tide, path = game(first), tmp_path / f"export.{form}"
    command("export_cards", tide.slug, "-o", path)
    done = command("import_cards", tide.slug, path)
    assert "0 added, 0 changed" in done.out
    assert "no header" not in done.out + done.err


def test_a_heading_that_is_named_as_a_card_is_still_a_heading_the_next_time(game):
    sheet = "Name,Type,Cost\nCurse\nCurse,Curse,0\nHex,Curse,1\n"
    assert "0 added, 0 changed, 2 unchanged" in game(sheet).run(sheet).out


WADERS = [
    [name, ("Diver", "Wader")[n % 2], n % 4, 9 - n, f"Draw {n} cards from your deck."]
    for n, name in enumerate(["Gull", "Tern", "Heron", "Egret", "Stork", "Rail", "Coot", "Loon"])
]
WADERS_HEADER = ["Name", "Habit", "Price", "Might", "Text", "Speed"]


def in_order(places):
    """Give the rows with these of their columns. The sixth is a new one."""
    return [[[*row, 20 + n][at] for at in places] for n, row in enumerate(WADERS)]


@pytest.mark.parametrize(
    "places",
    [[0, 1, 5, 2, 3, 4], [5, 0, 1, 2, 3, 4], [0, 1, 3, 4], [0, 1, 3, 2, 4], [1, 0, 2, 3, 4]],
    ids=["inserted", "inserted first", "deleted", "swapped", "names moved"],
)
def test_columns_that_move_in_a_sheet_without_a_header_overwrite_nothing(game, places):
    tide = game(text(WADERS))
    before = tide.shown("column_3"), tide.shown("column_4"), tide.shown("text")
    refused = tide.run(text(in_order(places)), "--extend", "--skip-bad-rows")
    assert (refused.status, "its columns have moved" in refused.err) == (2, True)
    headed = text([[WADERS_HEADER[at] for at in places], *in_order(places)])
    assert "0 added" in tide.run(headed, "--extend").out
    assert (tide.shown("column_3"), tide.shown("column_4"), tide.shown("text")) == before


def test_the_preview_lets_moved_columns_be_mapped(game):
    tide = game(text(WADERS))
    gull, *others = in_order([0, 1, 3, 2, 4])
    preview = tide.preview(text([[*gull[:2], 5, *gull[3:]], *others]))
    assert "“Column 3” now holds what the cards have in “Column 4”" in preview.text
    assert "--map" not in preview.text
    preview.choose({"column:Column 3": "column_4", "column:Column 4": "column_3"}).apply()
    assert (tide.shown("column_3")["Gull"], tide.shown("column_4")["Gull"]) == ("0", "5")


def test_a_last_column_and_new_figures_move_nothing(game):
    tide = game(text(WADERS))
    rows = [[*row[:2], 7, *row[3:]] for row in in_order(range(6))]
    assert "0 added, 8 changed" in tide.run(text(rows), "--extend").out
    assert (tide.shown("column_3")["Gull"], tide.shown("column_6")["Gull"]) == ("7", "20")


def test_moved_columns_show_what_they_would_fill_and_an_inserted_one_is_kept(game):
    tide = game(text(WADERS))
    preview = tide.preview(text(in_order([0, 1, 5, 2, 3, 4])))
    assert "Name (automatic)" in preview.text
    assert preview.text.count("Not used") == 1
    moved = {"Column 4": "column_3", "Column 5": "column_4", "Column 6": "text"}
    preview.choose({f"column:{header}": name for header, name in moved.items()}).apply()
    assert (tide.shown("column_3")["Gull"], tide.shown("column_4")["Gull"]) == ("0", "9")
    gull = next(card for card in tide.pool.cards if card.name == "Gull")
    assert {*gull.values.values()} == {("Diver",), 20, 0, 9, "Draw 0 cards from your deck."}


@pytest.mark.parametrize(
    "first", ["Name,Count,Cost", "Name,Count: how many to print,Cost = gold to pay"]
)
def test_a_header_whose_explanation_is_added_or_reworded_keeps_its_field(game, first):
    tide = game(f"{first}\nAuk,2,1\nTeal,4,4\n")
    fields = set(tide.pool.game.fields)
    later = (
        "Name (as it is printed),Count: how many we need,Cost = fish to pay\nAuk,5,1\nTeal,4,5\n"
    )
    tide.run(later, "--extend")
    assert (set(tide.pool.game.fields), tide.report(later)["additions"]) == (fields, [])
    assert tide.shown("cost") == {"Auk": "1", "Teal": "5"}
    assert tide.cards["Auk"].printings[0].copies == 5


def test_a_new_column_that_begins_as_another_overwrites_nothing(game):
    tide = game("Name,Effect\nAuk,Dive for a fish.\n")
    tide.run(
        "Name,Effect - when it is lost,Effect\nAuk,Draw a card.,Dive for a fish.\n", "--extend"
    )
    assert tide.shown("text") == {"Auk": "Dive for a fish."}
    assert tide.shown("effect_when_it_is_lost") == {"Auk": "Draw a card."}
