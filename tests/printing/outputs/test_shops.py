"""What a print shop and a printer's driver read from a file."""

import zipfile
from dataclasses import replace
from io import BytesIO

import pypdfium2
import pytest
from PIL import Image

from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.printing.drawing.steps import POINT
from cardbase.printing.layout.reading import parse_layout
from cardbase.printing.outputs.card_images import ImageOptions, write_card_images
from cardbase.printing.press import Press
from cardbase.printing.sheets.options import SheetOptions
from cardbase.printing.sheets.pages import calibration_sheet
from rules import Card, Printing, parse_game

GAME = parse_game({"format_version": 1, "slug": "g", "name": "G"})
COPY = (Card(1, "Gypsy Moth"), None)


def press_with(box):
    text = f'format_version = 1\nborder = "#ffffff"\nbox = [{{ text = "{{name}}", {box} }}]'
    return Press(GAME, parse_layout(text, GAME), lambda _name: None)


def for_shop(press):
    out = BytesIO()
    report = write_card_images(press, [COPY], out, SheetOptions(), ImageOptions("tgc"))
    archive = zipfile.ZipFile(out)
    return Image.open(archive.open(archive.namelist()[0])), report.problems


def test_a_footer_is_moved_inside_the_safe_zone():
    image, problems = for_shop(
        press_with('kind = "text", x = 1.5, y = 83, width = 50, height = 3.6')
    )
    left, _, _, bottom = image.convert("L").point(lambda level: level < 128).getbbox()
    assert (problems, image.size) == ((), (825, 1125))
    assert 75 <= left < 90
    assert 1030 < bottom <= 1050


def test_text_that_stays_outside_the_safe_zone_is_named():
    box = 'kind = "text", x = 0, y = 40, width = 50, height = 5, padding = 0'
    (problem,) = for_shop(press_with(box))[1]
    assert (problem.code, problem.values["name"]) == ("text_near_cut", "Gypsy Moth")
    assert (problem.values["distance"], problem.values["wanted"]) == ("2.5", "3.2")


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_the_bundled_games_are_safe(db, slug):
    game = snapshot_of(Game.objects.get(slug=slug))
    for press in (game.press, replace(game.press, layout=parse_layout("", game.game))):
        style = ImageOptions("tgc").style(SheetOptions().style(press.layout))
        faces = [press.face(card, None, style) for card in game.pool.cards[::12]]
        assert [each for face in faces for each in face.problems] == []


def sheets(**options):
    out = BytesIO()
    Press(GAME, parse_layout("", GAME), lambda _name: None).sheets(
        [COPY], out, SheetOptions(**options)
    )
    return pypdfium2.PdfDocument(out.getvalue())


def test_a_card_on_its_own_page_is_the_trim_box():
    pages = sheets(paper="69x94", margin=0, bleed=3, backs="long")
    trims = [[side * POINT for side in page.get_trimbox()] for page in pages]
    assert trims == [pytest.approx([3, 3, 66, 91], abs=0.01)] * 2
    page = sheets(bleed=3)[0]
    assert page.get_trimbox() == page.get_mediabox()


@pytest.mark.parametrize(
    ("backs", "asked"),
    [
        ("long", "DuplexFlipLongEdge"),
        ("short", "DuplexFlipShortEdge"),
        ("gutterfold", "DuplexUndefined"),
    ],
)
def test_a_duplex_pdf_asks_for_duplex(backs, asked):
    raw = pypdfium2.raw
    assert raw.FPDF_VIEWERREF_GetDuplex(sheets(backs=backs)) == getattr(raw, asked)


def test_the_calibration_sheet_asks_for_duplex():
    calibration_sheet(out := BytesIO(), SheetOptions(backs="short"))
    assert b"/Duplex /DuplexFlipShortEdge" in out.getvalue()


def test_a_landscape_face_keeps_its_text_safe():
    layout = parse_layout('format_version = 1\nlandscape = "name:Moth"', GAME)
    press = Press(GAME, layout, lambda _name: None)
    card = replace(COPY[0], printings=(Printing(1, {"artist": "By Somebody"}),))
    style = ImageOptions("tgc").style(SheetOptions().style(layout))
    assert press.is_on_its_side(card)
    assert press.face(card, None, style).problems == ()
