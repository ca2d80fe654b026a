"""A tab that joins a workbook later comes in as it would have on the first day."""

import pytest

from tests.workshop.imports.test_changed_workbooks import CARDS, HEADER, ROWS
from tests.workshop.imports.test_file_forms import xlsx as book

TOOLS = [[name, 2, f"Use the {name} to catch a bird of your choice."] for name in ("Net", "Hide")]


def test_a_tab_with_its_own_word_for_names_is_offered(game):
    tide = game(book({"Birds": CARDS}))
    later = book({"Birds": CARDS, "Tools": [["Tool", "Uses", "Text"], *TOOLS]})
    assert "The new column “Tool” gives Name." in tide.run(later).out
    assert "Net" not in tide.cards
    assert "2 added, 0 changed" in tide.run(later, "--extend").out
    assert tide.shown("uses")["Net"] == "2"
    assert "0 added, 0 changed, 12 unchanged" in tide.run(later).out


def test_such_a_tab_can_be_turned_down_for_good(game):
    tide = game(book({"Birds": CARDS}))
    birds = [*CARDS, ["Coot", "Diver", 1, "Dive."]]
    later = book({"Birds": birds, "Tools": [["Tool", "Uses", "Text"], *TOOLS]})
    tide.preview(later).choose({"add:column::Tool": "no"}).apply()
    assert "0 added" in tide.run(later, "--extend").out
    assert ("Coot" in tide.cards, "Net" in tide.cards) == (True, False)


def test_a_tab_with_its_own_word_for_the_text_keeps_it(game):
    tide = game(book({"Birds": CARDS}))
    later = book({"Birds": CARDS, "Tools": [["Name", "Cost", "Wirkung"], *TOOLS]})
    tide.run(later, "--extend")
    assert tide.shown("text")["Net"] == TOOLS[0][2]
    assert "skipped" not in tide.run(later).err


def test_a_tab_that_was_left_out_and_has_been_filled_since_is_pointed_out(game):
    first = book({"Coast": [HEADER, *ROWS[:5]], "Marsh": [["a", "b"], [1, 2], [3, 4]]})
    tide, later = game(first), book({"Coast": [HEADER, *ROWS[:5]], "Marsh": [HEADER, *ROWS[5:]]})
    assert "although it seems" not in tide.run(first).err
    assert "[Marsh]: This table is skipped, although it seems" in tide.run(later).err
    tide.preview(later).choose({"table:Marsh": "on"}).apply()
    assert (len(tide.cards), "although it seems" in tide.run(later).err) == (10, False)


@pytest.mark.parametrize(("titles", "reason"), [([["Final scoring"]], "Wind"), ([], "Cost")])
def test_the_header_of_a_new_tab_is_found_although_the_game_knows_none_of_it(game, titles, reason):
    tide = game(book({"Birds": CARDS}))
    header = ["Reason1", "Reason2", "Endgame Name", "Desc"]
    reasons = {"Net": "Sun", "Hide": reason, "Trap": "Sea", "Lure": "Fog"}
    ends = [
        [why, "Rain", name, f"Use the {name} to catch a bird."] for name, why in reasons.items()
    ]
    later = book({"Birds": CARDS, "Endings": [*titles, header, *ends]})
    assert "4 added" in tide.run(later, "--extend").out
    assert tide.shown("text")["Net"] == "Use the Net to catch a bird."


def test_a_header_that_names_the_cards_of_one_tab_is_a_column_of_another(game):
    tide = game(book({"Birds": [["Title", *HEADER[1:]], *ROWS]}))
    people = [["Ines", "Warden", "Draw a card."], ["Omar", "Pilot", "Move a bird."]]
    later = {"Birds": [["Title", *HEADER[1:]], *ROWS], "Crew": [["Name", "Title", "Text"], *people]}
    assert "skipped" not in tide.run(book(later), "--extend").err
    assert (tide.shown("title")["Ines"], tide.shown("title")["Gull"]) == ("Warden", "")
    assert tide.pool.game.fields["title"].face
    assert "0 added, 0 changed, 12 unchanged" in tide.run(book(later)).out


def test_a_tab_with_a_mapped_column_can_be_left_out(game):
    tide = game(book({"Birds": CARDS}))
    later = book({"Birds": CARDS, "Tools": [["Tool", "Uses", "Text"], *TOOLS]})
    tide.run(later, "--extend")
    shown = tide.preview(later).choose({"table:Tools": ""})
    assert "There is no column" not in shown.text
    assert "There is no column" in tide.run(later, "--map", "Usage=uses").err


@pytest.mark.parametrize(
    ("title", "rows"),
    [
        ("Export", CARDS),
        ("Birds sorted", [HEADER, *sorted(ROWS)]),
        ("People", [["Name", "Email", "Password"], ["Admin", "admin@example.org", "sesame"]]),
    ],
)
def test_a_view_of_the_cards_and_a_table_of_logins_are_left_out(game, title, rows):
    tide = game(book({title: rows, "Birds": CARDS}))
    assert [len(card.printings) for card in tide.cards.values()] == [1] * len(ROWS)


def test_a_small_tab_of_texts_does_not_oust_the_names_in_two_languages(game):
    roles = [["RoleNameDE", "RoleNameEN", "Seat"], ["Koch", "Cook", 1], ["Wirt", "Host", 2]]
    tide = game(book({"Roles": roles, "Sayings": [["Line", "Text"], [1, "Let me out of here!"]]}))
    assert {"Koch", "Wirt"} <= tide.cards.keys()


def test_numbered_headers_can_be_numbered_again(game):
    rows = [["Imp", 2, "Flies far away."], ["Elf", 3, "Sings at dawn."], ["Bat", 1, "Bites twice."]]
    tide = game(book({"Birds": [["0 Name", "1 Cost", "2 Text"], *rows]}))
    wider = [[name, 7, *others] for name, *others in rows]
    later = book({"Birds": [["0 Name", "1 Reach", "2 Cost", "3 Text"], *wider]})
    assert tide.run(later, "--extend").status == 0
    assert (tide.shown("cost")["Elf"], tide.shown("reach")["Elf"]) == ("3", "7")
    assert tide.pool.game.fields["cost"].label == "Cost"
    assert "0 changed, 3 unchanged" in tide.run(later).out


def glowing(header, rows):
    return [header, *([*row, f"{row[0]} glows at night."] for row in rows)]


@pytest.mark.parametrize(
    ("tab", "rows", "field", "card"),
    [
        ("Birds", glowing([*HEADER, "Effect"], ROWS), "effect_2", "Gull"),
        ("Tools", glowing(["Name", "Cost", "Effect", "Text"], TOOLS), "text_2", "Net"),
    ],
)
def test_a_new_column_may_have_the_header_of_another_tabs_text(game, tab, rows, field, card):
    tabs = {"Birds": CARDS, "Tools": [["Name", "Cost", "Effect"], *TOOLS]}
    tide = game(book(tabs))
    texts = tide.shown("text")
    tide.preview(book(tabs | {tab: rows})).apply()
    assert (tide.shown("text"), tide.shown(field)[card]) == (texts, f"{card} glows at night.")
    for again in (tabs | {tab: rows}, {tab: rows}):
        result = tide.run(book(again), "--extend")
        assert "0 added, 0 changed" in result.out
        assert "skipped" not in result.err


@pytest.mark.parametrize("further", [ROWS[:1], ROWS], ids=["a reprint", "the same cards"])
def test_renamed_tabs_that_share_cards_keep_their_editions(game, further):
    tide = game(book({"Coast": CARDS, "Marsh": [HEADER, *further]}))
    later = book({"Marsh deck": [HEADER, *further], "Coast deck": CARDS})
    assert "0 added, 0 changed" in tide.run(later).out


def test_a_column_under_another_tabs_header_can_be_turned_down_for_good(game):
    tabs = {"Birds": CARDS, "Tools": [["Name", "Cost", "Effect"], *TOOLS]}
    tide = game(book(tabs))
    later = book(tabs | {"Birds": glowing([*HEADER, "Effect"], [*ROWS, ["Coot", "Diver", 1, ""]])})
    tide.preview(later).choose({"add:column::Effect 2": "no"}).apply()
    assert "Coot" in tide.cards
    assert tide.report(later, "--extend")["additions"] == []
    assert "effect_2" not in tide.pool.game.fields
