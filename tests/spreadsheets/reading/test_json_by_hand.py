"""JSON as people type it, which no strict parser takes."""

from tests.spreadsheets.reading.reading import cards, refusal

TYPED = """[
  // Beasts
  {"name": "Imp", "text": "Say \\"a, ]\\" at http://x /* twice */",},
  /* {"name": "Cut"},
     for now */
  {"name": "Elf", "cost": 2, // Too dear?
  },
]"""


def test_comments_and_last_commas_are_passed_over_and_text_stays_as_it_is():
    assert cards(TYPED) == [
        {"name": "Imp", "text": 'Say "a, ]" at http://x /* twice */'},
        {"name": "Elf", "cost": "2"},
    ]


def test_a_real_mistake_after_them_keeps_its_line():
    assert refusal(TYPED.replace('"cost": 2', '"cost" 2')) == ("sheet_bad_json", 6)
