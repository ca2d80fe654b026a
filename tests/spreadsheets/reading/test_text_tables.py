"""Headers, and CSV as people type it."""

import pytest

from tests.spreadsheets.reading.reading import cards, codes, refusal, rows, tables

HEADERLESS = "Troll;Slow, old, big, green, and it blocks twice.;2\nPiper;A bard who draws.;1\n"


@pytest.mark.parametrize("text", [HEADERLESS, "Troll,beast\nPiper,beast\n", "Deck\nTroll,2\nElf,1"])
def test_a_first_row_like_the_others_is_no_header(text):
    (table,) = tables(text)
    assert (table.guessed_header, table.header[:2]) == (True, ["Column 1", "Column 2"])
    assert (len(table.rows), rows(table)[0]["Column 1"]) == (2, "Troll")


@pytest.mark.parametrize(
    "text",
    ["Beast,Bite\nTroll,2\n", "Beast,Home\nTroll,Cave\nBeast,Home\n", "Name,1,2\nTroll,3,4\n"],
)
def test_unknown_words_can_be_a_header(text):
    (table,) = tables(text)
    assert (table.guessed_header, len(table.rows)) == (False, 1)


@pytest.mark.parametrize("ending", ["png", "bmp", "TIF"])
def test_a_first_row_with_a_picture_is_a_card(ending):
    text = "".join(f"{name},{name}.{ending}\n" for name in ("Troll", "Piper", "Heron"))
    assert len(cards(text)) == 3


def test_headers_that_count_things_are_no_figures():
    assert cards("1 player,2 players,3+ players\n4,5,6\n") == [
        {"1 player": "4", "2 players": "5", "3+ players": "6"}
    ]
    assert len(cards("Troll,3 gold\nPiper,2\nHeron,1\n")) == 3


def test_the_guess_can_be_overruled():
    assert tables(HEADERLESS, header=True)[0].header[0] == "Troll"
    assert cards("name\nImp", header=False) == [{"Column 1": "name"}, {"Column 1": "Imp"}]


def test_every_column_with_cells_has_a_header_of_its_own():
    (table,) = tables("name,,Text,text,text 2,\nImp,a,b,c,d,\n")
    assert table.header == ["name", "Column 2", "Text", "text 3", "text 2", ""]


def test_cells_past_the_header_are_columns_only_if_most_rows_have_them():
    assert cards("name,cost\nA,1,x\nB,2,y\nC,3,z\n")[2]["Column 3"] == "z"
    (table,) = tables("name,text\nA,Go, go\nB,Stay\nC,Wait\n")
    assert table.overflow(table.rows[0][1]).code == "too_many_cells"


def test_rows_above_the_header_are_reported():
    (table,) = tables("Title\nVersion,3\nname,cost\nImp,1\n")
    assert [(each.code, each.values) for each in table.notices] == [
        ("rows_above_header", {"rows": [2]})
    ]


@pytest.mark.parametrize(
    ("line", "name", "text"),
    [
        ('"Big" Bob,"Hits, twice"', '"Big" Bob', "Hits, twice"),
        ('Rod,Reach 5"', "Rod", 'Reach 5"'),
        ('Imp,"Run" or "hide"', "Imp", '"Run" or "hide"'),
        ('Imp,"Says "hi", then goes"', "Imp", 'Says "hi", then goes'),
        ('"Imp" ,Go', "Imp", "Go"),
    ],
)
def test_a_stray_quotation_mark_is_text(line, name, text):
    found = cards(f'name,text\n{line}\nOgre,"A ""b""\nc"\n')
    assert found == [{"name": name, "text": text}, {"name": "Ogre", "text": 'A "b"\nc'}]


def test_an_unclosed_quotation_mark_swallows_no_row_in_silence():
    assert refusal('name,text\nImp,"Go\nOgre,"Stay"\n') == ("bad_quotes", 2)
    (table,) = tables('name,text\nImp,"Go\nOgre,Stay\nRod,5"\n')
    assert codes(table.notices) == ["quote_joins_rows"]
    assert tables('name,text\nImp,"Go.\nThen, stay."\n')[0].notices == []


@pytest.mark.parametrize(
    "text", ["sep=;\r\nname;cost\r\nImp;1", "sep=~\nname~cost\nImp~1", "name,cost\rImp,1\r"]
)
def test_declared_separators_and_old_line_endings(text):
    assert cards(text) == [{"name": "Imp", "cost": "1"}]


def test_a_failed_formula_in_csv_is_an_error_of_its_cell():
    (table,) = tables("name,cost,text\nImp,#REF!,#1 fan\n")
    assert [(e.code, e.line, e.column) for e in table.cell_errors] == [("cell_error", 2, "cost")]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_table_below_another_keeps_its_own_header(gap):
    first, second = tables(f"Name,Cost\nImp,1\nElf,2\n{gap}Name,Text,Power\nZap,Deal one.,3\n")
    assert rows(first) == [{"Name": "Imp", "Cost": "1"}, {"Name": "Elf", "Cost": "2"}]
    assert rows(second) == [{"Name": "Zap", "Text": "Deal one.", "Power": "3"}]


def test_rows_that_were_saved_as_one_cell_each_are_split():
    wrapped = '"name,text"\r\n"Imp,""Go, go"""\r\n\r\n"Elf,Stay";;\r\n'
    assert cards(wrapped) == [{"name": "Imp", "text": "Go, go"}, {"name": "Elf", "text": "Stay"}]
    assert cards('"name"\n"Imp, the Bold"\n') == [{"name": "Imp, the Bold"}]


def test_a_line_break_that_a_converter_left_escaped_is_one():
    assert cards('name,text\nImp,"Go._x000d_\nStay."') == [{"name": "Imp", "text": "Go.\nStay."}]
    stacked = "name\ntext\ncost\nImp\nGo._x000d_\n1\nElf\nRun.\n2"
    assert cards(stacked) == cards(stacked.replace("_x000d_", ""))
    assert cards("name,text\nImp,Go._x000d_Stay.") == [{"name": "Imp", "text": "Go.\nStay."}]


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
@pytest.mark.parametrize("text", ["Flies.\nHides.", "Flies.\n\nHides.\nRests."])
def test_a_line_break_without_quotes_does_not_part_its_row(separator, text):
    whole = "".join(f"Elf {n}|Runs.|{n}|2\n" for n in range(4))
    typed = f"name|text|cost|power\n{whole}Imp|{text}|1|3\nOrc||2|2\n"
    (table,) = tables(typed.replace("|", separator))
    assert rows(table)[4:] == [
        {"name": "Imp", "text": text, "cost": "1", "power": "3"},
        {"name": "Orc", "cost": "2", "power": "2"},
    ]
    assert [(each.code, each.values["rows"]) for each in table.notices] == [("rows_go_on", [6])]


def test_a_narrower_table_below_is_no_broken_row():
    whole = "".join(f"Elf {n},Runs.,{n}\n" for n in range(4))
    first, second = tables(f"name,text,power\n{whole}\nname,cost\nImp,1\nOrc,2\nAnt,3\n")
    assert (len(rows(first)), rows(second)[0]) == (4, {"name": "Imp", "cost": "1"})


@pytest.mark.parametrize("short", ["Imp,Flies.\nOrc,Bites.", "Imp,Flies.\nOrc,"])
def test_rows_that_only_lack_their_last_cells_stay_apart(short):
    whole = "".join(f"Elf {n},Runs.,Wood\n" for n in range(4))
    assert len(cards(f"name,text,type\n{whole}{short}\nAnt,Digs.,Earth\n")) == 7


def test_labelled_lines_are_cards():
    typed = (
        "Title: My game\n\nName: Imp\nCost: 1\nText: Choose one: draw,\nor heal.\n\n"
        "name: Elf\nText:\nHides.\nText: Shoots.\nFlying: yes\n"
    )
    assert cards(typed) == [
        {"Name": "Imp", "Cost": "1", "Text": "Choose one: draw,\nor heal."},
        {"Name": "Elf", "Text": "Hides.\nShoots.", "Flying": "yes"},
    ]


def test_yaml_documents_are_no_labelled_lines():
    assert cards('name: "Imp"\ncost: 1\n---\nname: Elf\n')[0] == {"name": "Imp", "cost": "1"}


def test_a_list_of_sentences_is_not_split_where_many_have_commas():
    lines = ["Sing a song.", "Stand up, and dance.", "Name a fish, a bird, or a tree.", "Clap."]
    assert [[*row.values()] for row in cards("\n".join(lines))] == [[each] for each in lines]
