"""Headers as people write them for each other, with questions, remarks and explanations."""

import pytest

from cardbase.spreadsheets.proposals.columns import Shown, propose
from tests.spreadsheets.proposals.test_proposals import column_of, schema_of, sheet_of

COUNTS = ["2", "1", "3", "1"]
TICKS = ["y", "n", "y", "y"]
RULES = [f"Gain {n} gold at dusk." for n in range(4)]


@pytest.mark.parametrize(
    "header",
    [
        *("How many?", "# to print", "No. of each", "Total # of Cards", "Qty/Count", "No. copies"),
        *("Number of this card in the deck", "Qty: how many go in a deck", "Nb d'exemplaires"),
        *("Nº de cartas", "Número de copias", "Qtd. de cartas", "Numero di copie", "카드 수량"),
    ],
)
def test_a_header_that_asks_how_many_gives_the_copies(header):
    assert column_of(header, COUNTS).use == "copies"


@pytest.mark.parametrize(
    "header",
    [
        *("Deck #", "Print number", "Position in deck", "Number in set", "Número de mazo"),
        *("Instance number", "Copies per player", "Number of dice", "Cards to draw"),
        *("No print", "repeat_count", "Amount needed"),
    ],
)
def test_a_header_that_asks_something_else_gives_no_copies(header):
    assert column_of(header, COUNTS).use != "copies"


@pytest.mark.parametrize(
    ("header", "use"),
    [("Type / Category", "type"), ("Flavour/Quote", "flavor"), ("Faction colour", "own")],
)
def test_two_words_for_one_thing_name_it(header, use):
    assert column_of(header, ["Sea", "Sky", "Sea"]).use == use


@pytest.mark.parametrize(
    "header",
    [
        "Effect - what happens when it is played",
        "Effect: keep it short and sweet",
        "Effect (what happens when a player plays this card from their hand)",
        "効果【カードを出したときに起こること】",
    ],
)
def test_an_explanation_hides_no_known_header(header):
    schema = schema_of(f"Name,{header}\nImp,Draw a card now.\n")
    assert schema.fields[header] == "text"


def test_an_explanation_leaves_the_name_of_a_field_and_the_label_of_a_known_one():
    cost, bonus = "Cost = gold to play it", "Bonus (if you hold the bridge)"
    fields = schema_of(f"Name,{cost},{bonus}\nImp,1,2\n").tables["fields"]
    assert {name: table["label"] for name, table in fields.items()} == {
        "cost": "Cost",
        "bonus": bonus,
    }


def test_words_after_a_bracket_are_no_explanation():
    assert column_of("Cost (in gold) to upgrade", COUNTS).role == ""


def test_the_words_of_an_explanation_take_no_column_off_the_face():
    assert column_of("Terrain (the art gives a hint)", ["Sea", "Hill"]).shown is Shown.FACE


@pytest.mark.parametrize(
    "headers",
    [("Effect (day)", "Effect (night)"), ("Text - when it enters", "Text - when it dies")],
)
def test_texts_that_differ_by_a_remark_both_keep_their_labels(headers):
    schema = schema_of(f"Name,{','.join(headers)}\nImp,Draw a card now.,Lose a card now.\n")
    assert tuple(table["label"] for table in schema.tables["fields"].values()) == headers


def test_of_texts_in_two_languages_the_first_is_the_text():
    sheet = sheet_of("Name,Text (EN),Text (FR)\nImp,Draw a card now.,Piochez une carte.\n")
    assert sheet.roles["text"] == "Text (EN)"


def test_a_card_whose_cells_have_labels_is_no_header():
    rows = "".join(f"Imp {n},Cost: pay {n} gold,Effect: draw {n} cards\n" for n in range(4))
    sheet = sheet_of(f"Name,Top,Bottom\n{rows}")
    assert ([*sheet.cells], sheet.size) == (["Name", "Top", "Bottom"], 4)


@pytest.mark.parametrize(
    ("header", "cells", "shown"),
    [
        *((each, TICKS, Shown.OFF) for each in ("Art?", "Playtested?", "Text checked", "Revisada")),
        ("Complete", RULES, Shown.FACE),
        ("Balanced blade", TICKS, Shown.FACE),
    ],
)
def test_a_designers_checklist_stays_off_the_face(header, cells, shown):
    assert column_of(header, cells).shown is shown


@pytest.mark.parametrize(
    ("cells", "shown"), [(["too strong?", "", "", ""], Shown.PRIVATE), (RULES, Shown.FACE)]
)
def test_thoughts_on_a_few_cards_are_notes(cells, shown):
    assert column_of("Thoughts", cells).shown is shown


def test_questions_on_cards_that_have_no_text_play():
    rows = "Imp,Draw a card now.,\n" * 3 + "Sphinx,,What has four legs?\n"
    assert propose(sheet_of(f"Name,Text,Questions\n{rows}"))[2].shown is Shown.FACE


@pytest.mark.parametrize(
    ("header", "cells", "shown"),
    [
        *((each, RULES, Shown.FACE) for each in ("When created", "Hex effect", "Feedback effect")),
        ("Hexes", COUNTS, Shown.FACE),
        ("Hex", ["ff8800", "0a0b0c"], Shown.OFF),
        ("Texture", ["creamy", "soft", "soft"], Shown.FACE),
        ("Texture", [f"imp{n}" for n in range(20)], Shown.OFF),
        ("name_key", ["card_imp", "card_elf"], Shown.OFF),
    ],
)
def test_the_cells_decide_whether_a_programs_word_is_the_games(header, cells, shown):
    assert column_of(header, cells).shown is shown


@pytest.mark.parametrize(
    ("header", "cells", "shown"),
    [
        ("Added", ["14/03/2024", "2.4.2024"], Shown.OFF),
        ("Touched", ["March 14, 2024 2:31 PM", "3/14/2024 9:01am"], Shown.OFF),
        ("Fought", ["14/10/1066", "18/06/1815"], Shown.FACE),
        ("Attachments", ["imp.png (https://files.example/a/b)"], Shown.OFF),
        ("Status", ["Keep", "Cut", "Needs testing"], Shown.OFF),
        ("Status", ["active", "active", "deprecated"], Shown.OFF),
        ("Status", ["Poisoned", "Stunned"], Shown.FACE),
        ("Win rate", ["52%", "31%"], Shown.OFF),
    ],
)
def test_what_a_planning_tool_adds_stays_off_the_face(header, cells, shown):
    assert column_of(header, cells).shown is shown


def test_checked_is_a_yes():
    assert column_of("Legendary", ["checked", "", ""]).reading.kind == "flag"


def test_a_header_of_nothing_but_explanations_is_no_card():
    rows = "".join(f"The Imp of Hill {n},Draw {n} cards and discard one.\n" for n in range(4))
    sheet = sheet_of(f"Name (keep it to a few words),Text (say what the card does)\n{rows}")
    assert (sheet.size, [*sheet.roles]) == (4, ["name", "text"])


@pytest.mark.parametrize(
    ("headers", "cells", "is_type"),
    [
        ("Name,Cost,Effect,Art", ["sword", "flame", "banner"], False),
        ("Name,Mana,Text,Art", ["final", "todo", "draft"], False),
        ("Name,Mana,Text,Art", ["Zauber", "Kreatur", "Falle"], True),
        ("Name,Cost,Effekt,Art", ["Zauber", "Kreatur", "Falle"], True),
    ],
)
def test_art_is_the_type_only_where_the_sheet_may_be_german(headers, cells, is_type):
    rows = (f"Imp {n},{n % 4},{RULES[n % 4]},{cells[n % 3]}" for n in range(12))
    art = propose(sheet_of("\n".join([headers, *rows])))[-1]
    assert (art.use == "type", art.shown is Shown.FACE) == (is_type, is_type)
