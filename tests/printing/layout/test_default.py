import rules
from cardbase.printing.drawing.steps import TextLine
from cardbase.printing.layout.reading import parse_layout
from cardbase.printing.press import Press

NUMBERS = ["cost", "might", "guard", "speed", "luck", "range", "weight", "tier", "price"]
GAME = rules.parse_game(
    {
        "format_version": 1,
        "slug": "harbour",
        "name": "Harbour",
        "identity": ["name", "color", "veteran", "price", "ship_id"],
        "colors": ["Crimson"],
        "fields": dict.fromkeys(NUMBERS, "number")
        | {"veteran": "flag", "guild": "terms", "oath": "text", "ship_id": "text"}
        | {"type_line": "text", "image_url": "text"},
        "formats": {"standard": {"rules": {"size": {"zone": "main", "min": 1}}}},
    }
)
VALUES = {name: 101 + n for n, name in enumerate(NUMBERS)} | {
    "type": ("Pilot",),
    "color": ("Crimson",),
    "veteran": True,
    "guild": ("Netmakers",),
    "oath": "Homeward",
    "ship_id": "K9",
    "image_url": "elsewhere",
    "text": "Draw a card, then move one ship. " * 20,
}


def printed(values):
    press = Press(GAME, parse_layout("", GAME), lambda name: None)
    face = press.face(rules.Card(1, "Ada", values))
    assert [problem for problem in face.problems if problem.code == "text_overflow"] == []
    lines = (step for step in face.steps if isinstance(step, TextLine))
    return " ".join("".join(run.text for run in line.runs) for line in lines)


def test_a_crowded_card_shows_every_number_and_identity_field():
    text = printed(VALUES)
    wanted = [*map(str, range(101, 110)), "Crimson", "Veteran", "K9", "Netmakers", "Homeward"]
    assert [each for each in wanted if each not in text] == []
    assert "elsewhere" not in text


def test_a_whole_type_line_takes_the_place_of_the_types():
    assert "Pilot" in printed(VALUES)
    text = printed(VALUES | {"type_line": "Harbour master"})
    assert "Harbour master" in text
    assert "Pilot" not in text
