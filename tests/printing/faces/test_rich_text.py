"""Markup, icon codes and roundels, measured on the PDF."""

from dataclasses import replace

import pypdfium2
import pytest
from PIL import ImageChops

from rules import InputError
from tests.printing.faces.test_default_faces import card, press_of
from tests.printing.faces.test_faces import PLAIN, box, codes, pdf_of, pixels, red_part, texts

TEXT = 'border = "#fff"\n' + box("text", 5, 5, 53, 78, text="{text}", size=20, valign="top")
EM = 20 * 254 / 72  # In pixels.


def drawn(face):
    """The font of each run of text that the PDF holds."""
    page = pypdfium2.PdfDocument(pdf_of([face]))[0]
    words = page.get_textpage()
    runs = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT], textpage=words)
    return {run.extract().strip(): run.get_font().get_base_name().split("+")[-1] for run in runs}


def ink(face):
    return ImageChops.invert(pixels(face).crop((9, 9, 620, 870))).getbbox()


def test_a_new_game_prints_its_marks_as_styles_and_line_breaks(command, tmp_path):
    (sheet := tmp_path / "cards.csv").write_text(
        "Name,Text\nTroll,Blocks twice.\\nThen rests.\n"
        "Piper,Gain 2 {{GOLD}}.<br>Draw **one** card (_your choice_).\n"
    )
    assert command("new_game", "marks", sheet).status == 0
    assert command("print_cards", "marks", "--box", "-o", tmp_path / "out.pdf").status == 0
    lines = pypdfium2.PdfDocument(tmp_path / "out.pdf")[0].get_textpage().get_text_range()
    assert "Blocks twice.\r\nThen rests." in lines
    assert "Gain 2 {{GOLD}}" in lines
    assert ".\r\nDraw one card (your choice)." in lines


@pytest.mark.parametrize(
    ("markup", "text"), [("markdown", "**Open _and"), ("html", "<b>Open <i>and <font size=90>")]
)
def test_an_unclosed_mark_stays_text_and_reaches_neither_the_flavour_nor_the_next_card(
    markup, text
):
    shown = press_of(markup=markup)
    faces = [shown.face(card({"flavor": "shut** </b>"}, text=text)), shown.face(card(text="Next"))]
    assert texts(faces) == [f"Ada {text} shut** </b>", "Ada Next"]
    assert drawn(faces[0])[text] == drawn(faces[1])["Next"] == "SourceSans3-Regular"


@pytest.mark.parametrize("code", ["{W}", "{{W}}", "[W]", "[[W]]", "{10}", "{r}"])
def test_a_short_code_is_a_circle_that_is_copied_as_typed(code):
    face = press_of(layout=TEXT).face(card(text=code))
    left, top, right, bottom = ink(face)
    assert (right - left, bottom - top) == pytest.approx((EM, EM), abs=2)
    assert texts([face]) == [code]


def test_a_word_keeps_all_its_letters_and_lines_wrap_between_codes():
    shown = press_of(layout=TEXT)
    short, long = (ink(shown.face(card(text=code))) for code in ("[wild]", "[willpower]"))
    assert EM * 1.5 < short[2] - short[0] < (long[2] - long[0]) / 1.5
    face = shown.face(card(text="[elder_sign]{W/U}" * 6))
    assert (ink(face)[2] < 580, codes(face)) == (True, [])
    assert "".join(texts([face])[0].split()) == "[elder_sign]{W/U}" * 6


@pytest.mark.parametrize(
    ("text", "keys", "setting"),
    [
        ("[see below] [...] [___] {} {7*7}", {}, ""),
        ("{W} [fight]", {}, "roundels = false\n"),
        ("{W} [fight]", {"keep_cells": False}, ""),
    ],
)
def test_other_brackets_and_other_games_print_as_typed(text, keys, setting):
    layout = setting + box("text", text="{text}")
    assert drawn(press_of(layout=layout, **keys).face(card(text=text))) == {
        text: "SourceSans3-Regular"
    }


def test_a_name_keeps_its_brackets():
    assert "Ada [II]" in drawn(press_of().face(replace(card(), name="Ada [II]")))


def test_a_roundel_can_be_given_letters_and_a_colour_which_low_ink_leaves_out():
    shown = press_of(layout='icons.fight = { letters = "F", color = "#f00" }\n' + TEXT)
    face, plain = (
        shown.face(card(text="[Fight]"), None, replace(PLAIN, low_ink=low)) for low in (False, True)
    )
    left, _, right, _ = red_part(pixels(face))
    assert (right - left, texts([face])) == (pytest.approx(EM * 0.9, abs=4), ["[Fight]"])
    assert red_part(pixels(plain)) is None


@pytest.mark.parametrize(("colors", "is_blue"), [("RGB", True), ("WUBRG", False)])
def test_a_code_that_is_a_colours_initial_takes_that_colour(colors, is_blue):
    face = press_of(layout=TEXT, colors=list(colors)).face(card(text="{B}"))
    left, top, _, bottom = ink(face)
    red, _, blue = pixels(face).getpixel((left + 9 + 10, (top + bottom) // 2 + 9))
    assert (blue - red > 30, red < 200) == (is_blue, True)


def test_mistakes_in_a_roundel_are_reported_by_key():
    with pytest.raises(InputError) as raised:
        press_of(layout='icons = { a = { color = "#f00" }, b = { letters = "B", color = "red" } }')
    assert {problem.key for problem in raised.value.problems} == {
        "icons.a.letters",
        "icons.b.color",
    }
