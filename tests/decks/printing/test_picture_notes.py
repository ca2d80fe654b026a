"""What a print says about the pictures of a game made from a sheet."""

from io import StringIO

import pypdfium2
import pytest
from django.core.management import call_command
from PIL import Image

pytestmark = pytest.mark.django_db
GAME = 'format_version = 1\nslug = "quay"\nname = "Quay"\nformats = { open = {} }\n'


def print_box(folder, sheet):
    (folder / "game.toml").write_text(GAME)
    (folder / "cards.csv").write_text(sheet)
    call_command("load_game", str(folder), stdout=StringIO(), stderr=StringIO())
    out, notes = folder / "box.pdf", StringIO()
    call_command("print_cards", "quay", "--box", "-o", str(out), stdout=StringIO(), stderr=notes)
    text = pypdfium2.PdfDocument(out.read_bytes())[0].get_textpage().get_text_range()
    return text, notes.getvalue().splitlines()


@pytest.mark.parametrize(
    ("place", "advice"), [("pics", "Upload"), ("https://example.invalid", "fetch_art")]
)
def test_missing_art_is_one_note_for_the_whole_print(tmp_path, place, advice):
    names = ["Ada", "Bo", "Cy"]
    text, notes = print_box(
        tmp_path, "name,art\n" + "".join(f"{n},{place}/{n}.png\n" for n in names)
    )
    assert all(name in text for name in names)
    [note] = notes
    assert "3 pictures" in note
    assert advice in note


def test_a_finished_image_of_the_wrong_shape_is_named(tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (900, 600)).save(tmp_path / "art/wide.png")
    Image.new("RGB", (630, 880)).save(tmp_path / "art/tall.png")
    _, [note] = print_box(tmp_path, "name,image\nAda,wide.png\nBo,tall.png\n")
    assert "Ada: the finished image wide.png is 900 × 600 pixels" in note
