import pytest

from cardbase.core.limits import SiteLimits
from cardbase.spreadsheets.proposals.columns import Sheet, propose
from cardbase.spreadsheets.proposals.fields import write_schema
from cardbase.spreadsheets.proposals.kinds import Reading
from cardbase.spreadsheets.reading.tables import Source
from rules import Kind


def sheet_of(text):
    return Sheet(Source("sheet.csv", text.encode()), SiteLimits())


def schema_of(text):
    sheet = sheet_of(text)
    return write_schema(sheet, propose(sheet))


@pytest.mark.parametrize(
    ("cells", "reading"),
    [
        (["1", "2.5", "-", "", "0"], Reading(Kind.NUMBER, ("*", "X"))),
        (["0", "1", "1"], Reading(Kind.NUMBER, ("*", "X"))),
        (["1", "2", "3", "XX", "ANY"], Reading(Kind.NUMBER, ("*", "ANY", "X", "XX"))),
        (["1", "2", "3", "4", "abc"], Reading(Kind.NUMBER, ("*", "X"))),
        (["yes", "No", "YES"], Reading(Kind.FLAG)),
        (["x", "", ""], Reading(Kind.FLAG)),
        (["Promotional", "", "Promotional"], Reading(Kind.FLAG)),
        (["No", "", "No"], Reading(Kind.TERMS)),
        (["Sea, Sky", "Sea", "sky"], Reading(Kind.TERMS)),
        (["Sky, Far; Sea", "Sea", "Sky, Far"], Reading(Kind.TERMS, separator=";")),
        (
            ["run fly", "RUN fly", "run FLY", "RUN FLY", "run", "RUN", "fly", "FLY"],
            Reading(Kind.TERMS, separator=" ", case_sensitive=True),
        ),
        (["Draw a card.", "Draw a card.", "Gain life."], Reading(Kind.TEXT)),
        (["art/core/a.png", "art/core/b.png", "art/core/c.png"], Reading(Kind.TEXT)),
        (["", ""], Reading(Kind.TEXT)),
    ],
)
def test_cells_suggest_their_kind(cells, reading):
    rows = "".join(f'Imp {number},"{cell}"\n' for number, cell in enumerate(cells))
    assert propose(sheet_of("Name,Promo\n" + rows))[1].reading == reading


@pytest.mark.parametrize(
    ("text", "identity"),
    [
        ("Name,Cost\nImp,1\nOgre,2", []),
        ("Name,Set,Rarity,Text,Cost\nImp,A,Rare,Flies.,1\nImp,B,Common,It flies.,1.0", []),
        ('Name,Set,Tags\nImp,A,"Sea, Sky"\nImp,B,"sky, sea"', []),
        ("Id,Other ID,Name,Cost\n1,a,Imp,1\n2,b,Imp,1", []),
        ("Row,Name\n1,Imp\n2,Imp\n3,Ogre\n4,Elf", []),
        ("Name,Cost,Colour\nImp,1,Red\nImp,2,Blue\nElf,1,Red", ["color"]),
        ("Name,Foil,Level,Cost\nImp,,1,3\nImp,x,1,3\nImp,,2,3\nElf,,2,4", ["foil", "level"]),
        (
            "Name,Aa,Bb,Cc,Dd\nImp,0,0,0,0\nImp,1,0,0,0\nImp,0,1,0,0\nImp,0,0,1,0\nImp,0,0,0,1",
            ["aa", "bb", "cc", "dd"],
        ),
    ],
)
def test_the_fewest_columns_tell_namesakes_apart(text, identity):
    assert schema_of(text).tables["identity"] == ["name", *identity]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Cards\n\nCard Name;Title;Set\nImp;Lord;A", ["name", "title", "edition"]),
        ("Mi juego\nCoste,Nombre\n1,Dragón\n2,Elfo", ["coste", "name"]),
        ("이름,비용\n용,1\n요정,2", ["name", "비용"]),
        ("Name,2nd cost,#,Order\nImp,1,2,3", ["name", "field_2nd_cost", "field", "order_2"]),
        ("Id,Name\n1,Imp\n1,Ogre", ["", "name"]),
        ("Unique ID,Name\nab,Imp\ncd,Ogre", ["id", "name"]),
    ],
)
def test_headers_become_fields(text, fields):
    assert list(schema_of(text).fields.values()) == fields


def test_plain_colour_words_get_hex_codes():
    assert schema_of("Name,Colour\nImp,Teal/Void\nElf,dark red\nOrc,teal").tables["colors"] == [
        {"name": "Teal", "hex": "#008080"},
        {"name": "Void"},
        {"name": "dark red", "hex": "#8b0000"},
    ]
    assert "colors" not in schema_of("Name,Colour\nImp,Void").tables
