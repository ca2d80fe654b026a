import subprocess
import sys

import pytest

from cardbase.printing.sheets.options import SheetOptions, read_sheet_options
from rules import InputError


def test_options_are_read_as_people_type_them():
    typed = {"paper": " Letter ", "gap": "2,5", "bleed": "3 mm", "offset_x": "\N{MINUS SIGN}.5"}
    typed |= {"offset_y": "+1", "low_ink": "on", "landscape": "False", "margin": " ", "q": "imp"}
    assert read_sheet_options(typed) == SheetOptions(
        "letter", gap=2.5, bleed=3, offset_x=-0.5, offset_y=1, low_ink=True
    )
    assert read_sheet_options({}) == SheetOptions()


@pytest.mark.parametrize(
    ("typed", "own", "size"),
    [
        ({}, (60, 90), (60, 90)),
        ({"card": "Poker"}, (63, 88), (63.5, 88.9)),
        ({"card": "poker"}, (88, 63), (88.9, 63.5)),
        ({"card": "57,5 X 89 mm"}, (88, 63), (57.5, 89)),
        ({"landscape": "yes"}, (63, 88), (88, 63)),
        ({"landscape": "yes"}, (88, 63), (88, 63)),
    ],
)
def test_the_size_of_a_card(typed, own, size):
    assert read_sheet_options(typed).card_size(own) == size


def test_every_mistake_is_reported_under_its_option():
    typed = {"paper": "leter", "card": "5x5", "marks": "line", "backs": "both", "gap": "-1"}
    typed |= {"bleed": "nan", "margin": "9" * 400, "offset_x": "16", "low_ink": "maybe"}
    with pytest.raises(InputError) as raised:
        read_sheet_options(typed)
    suggestions = {problem.key: problem.suggestion for problem in raised.value.problems}
    assert suggestions.keys() == typed.keys()
    assert (suggestions["paper"], suggestions["marks"]) == ("letter", "lines")


def test_options_load_no_drawing_library():
    code = "import sys, cardbase.printing.sheets; print({'reportlab', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
