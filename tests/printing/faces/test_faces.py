"""Faces and backs in every style, measured on the PDF."""

import re
import unicodedata
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat

from cardbase import printing
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import snapshot_of
from cardbase.printing.drawing.pdf import Document
from cardbase.printing.drawing.steps import Rect
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.layout.reading import parse_layout
from cardbase.printing.press import Press
from rules import Card, InputError, Printing, parse_game

GAME = parse_game("""
format_version = 1
slug = "trial"
name = "Trial"
types = ["Hero", "Event"]
colors = [{ name = "Red", hex = "#ff0000" }, { name = "Blue", hex = "#0000ff" }]
keywords = [{ name = "Guard", description = "Blocks first." }]
fields = { cost = "number" }
zones = { main = { label = "Deck" } }
formats = { open = { name = "Open" } }
""")
FONTS = Path(printing.__file__).parent / "fonts"
PLAIN = FaceStyle(63, 88)
SIZES = [(63.5, 88.9), (57, 89), (41, 63), (70, 120), (88, 63), (70, 70)]
RED, BLUE = (255, 0, 0), (0, 0, 255)


def press(layout="", files=None):
    return Press(GAME, parse_layout(f"format_version = 1\n{layout}", GAME), (files or {}).get)


def box(kind, x=0, y=0, width=63, height=88, **rest):
    keys = {"kind": kind, "x": x, "y": y, "width": width, "height": height, **rest}
    return "[[box]]\n" + "".join(f"{key} = {value!r}\n" for key, value in keys.items())


def card(name="Imp", art="", image="", **values):
    return Card(1, name, values, printings=(Printing(1, art=art, image=image),))


def pdf_of(faces, style=PLAIN):
    out, bleed = BytesIO(), style.bleed
    bounds = Rect(0, 0, style.width, style.height).inset(-bleed, -bleed)
    document = Document(out, bounds.width, bounds.height, "Trial")
    for face in faces:
        document.add_page([(document.store(face.steps, bounds), Rect(bleed, bleed, 0, 0))])
    document.save()
    return out.getvalue()


def texts(faces, style=PLAIN):
    pages = pypdfium2.PdfDocument(pdf_of(faces, style))
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def pixels(face, style=PLAIN):
    """Ten to the millimetre."""
    page = pypdfium2.PdfDocument(pdf_of([face], style))[0]
    return page.render(254 / 72).to_pil().convert("RGB")


def png(size=(630, 880), color=RED, patch=None):
    image, out = Image.new("RGBA", size, color), BytesIO()
    if patch:
        image.paste(*patch)
    image.save(out, "PNG")
    return out.getvalue()


def red_part(image):
    red, green, _ = image.split()
    return ImageChops.subtract(red, green).point(lambda level: 255 * (level > 128)).getbbox()


def codes(face):
    return [problem.code for problem in face.problems]


def snapshot(slug):
    return snapshot_of(Game.objects.get(slug=slug))


@pytest.mark.parametrize("size", SIZES)
def test_a_circle_stays_round_and_in_its_corner_at_any_size(size):
    style, scale = FaceStyle(*size), min(size[0] / 63, size[1] / 88) * 10
    shown = press(box("shape", 50, 75, 10, 10, shape="circle", fill="#f00"))
    image = pixels(shown.face(card(), None, style), style)
    left, top, right, bottom = red_part(image)
    assert (right - left, bottom - top) == pytest.approx((10 * scale, 10 * scale), abs=2)
    assert (image.width - right, image.height - bottom) == pytest.approx((3 * scale,) * 2, abs=2)


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_no_sample_card_loses_anything_at_any_size(db, slug):
    game = snapshot(slug)
    wordiest = sorted(game.pool.cards, key=lambda each: -len(str(each.values)))[:4]
    for style in (FaceStyle(*size) for size in SIZES):
        found = {code for each in wordiest for code in codes(game.press.face(each, None, style))}
        assert found <= {"text_tiny"}


def test_bleed_extends_the_border_and_the_boxes_at_the_edge():
    style = replace(PLAIN, bleed=3)
    shown = press('border = "#00f"\n' + box("shape", height=20, fill="card"))
    image = pixels(shown.face(card(color=("Red",)), None, style), style)
    assert red_part(image) == pytest.approx((0, 0, 690, 230), abs=1)
    assert image.getpixel((2, 935)) == BLUE


def test_a_finished_image_keeps_its_size_and_is_mirrored_into_the_bleed():
    style = replace(PLAIN, bleed=3, low_ink=True)
    shown = press(files={"a": png(color=BLUE, patch=(RED, (0, 0, 100, 100)))})
    image = pixels(shown.face(card(image="a"), None, style), style)
    assert red_part(image) == pytest.approx((0, 0, 130, 130), abs=1)
    assert [image.getpixel(at) for at in ((686, 936), (300, 2), (2, 500))] == [BLUE] * 3


def test_a_finished_image_is_not_cropped_to_another_shape():
    style = FaceStyle(63, 120)
    face = press(files={"a": png()}).face(card(image="a"), None, style)
    assert red_part(pixels(face, style)) == pytest.approx((0, 160, 630, 1040), abs=1)


@pytest.mark.parametrize("slug", ["nameless", "myl", "race-battle", "mythalix"])
def test_low_ink_is_black_on_white_and_keeps_every_word(db, slug):
    game, style = snapshot(slug), replace(PLAIN, low_ink=True)
    first = next(iter(game.pool.cards))
    for draw in (game.press.face, game.press.back):
        image = pixels(draw(first, None, style))
        red, _, blue = image.split()
        assert ImageChops.difference(red, blue).getbbox() is None
        assert ImageStat.Stat(red).mean[0] > 255 * 0.92
        full, plain = texts([draw(first), draw(first, None, style)])
        assert set(full.split()) <= set(plain.split())


@pytest.mark.parametrize("layout", [box("art"), box("shape", fill="card")])
def test_low_ink_names_the_colours(layout):
    face = press(layout).face(card(color=("Red", "Blue")), None, replace(PLAIN, low_ink=True))
    assert texts([face]) == ["RED / BLUE"]


def test_a_card_takes_the_first_back_that_it_matches():
    backs = """back = [{ when = "!Elf", file = "b" }, { when = "type:Event", title = "Events" }]"""
    shown = press(backs, {"b": png()})
    cards = [card("Elf", type=("Event",)), card(type=("Event",)), card(), card("Orc")]
    assert len({shown.back_key(each) for each in cards}) == 3
    assert texts(map(shown.back, cards)) == ["", "TRIAL EVENTS", "TRIAL", "TRIAL"]
    assert pixels(shown.back(cards[0])).getpixel((300, 400)) == RED


def test_a_missing_back_is_reported_and_replaced_by_a_design():
    back = press('[[back]]\nfile = "gone.png"').back(card())
    assert (codes(back), texts([back])) == (["art_missing"], ["TRIAL"])


def test_a_generated_back_is_plain_on_both_sides_of_the_cut():
    style = replace(PLAIN, bleed=3)
    image = pixels(press().back(card(), None, style), style)
    image.paste(image.getpixel((5, 5)), (60, 60, 630, 880))
    assert len(image.crop((1, 1, 689, 939)).getcolors()) == 1


def test_each_pile_of_mythalix_has_its_own_back(db):
    game = snapshot("mythalix")
    backs = {(each.terms("type"), game.press.back_key(each)) for each in game.pool.cards}
    assert len(backs) == len({key for _, key in backs}) == 6


def test_icons_are_drawn_and_the_text_can_still_be_copied():
    layout = 'icons = { gold = "coin", gem = "g.png" }\n' + box("text", text="{text}")
    shown, text = press(layout, {"g.png": png((300, 300))}), "Pay {Gold}{gem}, {x} or {{7*7}}."
    face = shown.face(card(text=text))
    assert texts([face])[0].replace(" ", "") == text.replace(" ", "")
    left, top, right, bottom = red_part(pixels(face))
    assert (right - left, bottom - top) == pytest.approx((28, 28), abs=2)
    assert codes(face) == []
    assert codes(press(layout).face(card(text=text))) == ["art_missing"]


def test_a_long_run_of_icons_wraps_between_them():
    face = press('icons = { gold = "coin" }').face(card(text="{gold}" * 40))
    assert (texts([face])[0].count("{gold}"), codes(face)) == (40, [])


def test_reminders_explain_each_keyword_once_and_only_when_asked():
    guard, style = card(text="Guard. Allies have Guard."), replace(PLAIN, reminders=True)
    found = texts([press().face(guard), press().face(guard, None, style)])
    assert [text.count("(Guard: Blocks first.)") for text in found] == [0, 1]


def test_a_game_font_falls_back_and_never_stands_in_for_its_namesake():
    layout = 'fonts = { own = "A.ttf" }\n' + box("text", text="{name}", font="own", size=30)
    regular, bold = (
        (FONTS / f"SourceSerif4-{name}.ttf").read_bytes() for name in ("Regular", "Bold")
    )
    # One inner name for both, as two versions of a font would have.
    for encoding in ("ascii", "utf-16-be"):
        regular = regular.replace("4-Regu".encode(encoding), "4-Bold".encode(encoding))
        regular = regular.replace("Boldlar".encode(encoding), "Bold\0\0\0".encode(encoding))
    presses = [press(layout, {"fonts/A.ttf": data}) for data in (regular, bold)] + [press(layout)]
    faces = [each.face(card("Señal 리더")) for each in presses]
    assert texts(faces) == ["Señal 리더"] * 3
    assert len({pixels(face).tobytes() for face in faces}) == 3
    assert len(set(re.findall(rb"\+(Game-\w+)", pdf_of(faces)))) == 2
    assert list(map(codes, faces)) == [[], [], ["font_left_out"]]


def test_an_uploaded_frame_is_stored_once_and_shows_the_art_through():
    files = {"frame": png(patch=((0, 0, 0, 0), (100, 100, 500, 500))), "a": png(color=BLUE)}
    shown = press(box("art") + box("image", file="frame"), files)
    image = pixels(shown.face(card(art="a")))
    assert [image.getpixel(at) for at in ((50, 50), (300, 300))] == [RED, BLUE]
    one, many = (pdf_of([shown.face(card(f"No. {n}")) for n in range(count)]) for count in (1, 5))
    assert one.count(b"/Subtype /Image") == many.count(b"/Subtype /Image")


@pytest.mark.parametrize("path", ["art/frame.png", "art/gem.png", "art/back.png", "fonts/A.ttf"])
def test_the_key_of_a_face_follows_each_file_of_the_layout(db, path):
    layout = """format_version = 1
        icons = { gem = "gem.png" }
        fonts = { own = "A.ttf" }
        back = [{ file = "back.png" }]
    """ + box("image", file="frame.png")
    game = replace(snapshot("myl"), layout_text=layout)
    first = next(iter(game.pool.cards))
    versions = [{path: "1"}, {path: "2"}, {path: "2", "art/other.png": "3"}]
    old, new, same = (replace(game, files=files).face_key(first) for files in versions)
    assert old != new == same


def test_tiny_text_names_the_card():
    shown = press(box("text", height=4, text="{text}", min_size=3))
    (problem,) = shown.face(card("Windy", text="word " * 40)).problems
    assert (problem.code, problem.values["name"]) == ("text_tiny", "Windy")


def test_mistakes_in_backs_icons_and_fonts_are_reported_by_key():
    layout = """icons = { gold = "coim", "a b" = "coin", n = 3 }
        fonts = { title = { bold = "B.ttf" } }
        back = [{ tint = "red", symbol = "crwn" }]
    """ + box("text", text="{name}", font="titel")
    with pytest.raises(InputError) as raised:
        press(layout)
    assert {problem.key for problem in raised.value.problems} == {
        *("icons.gold", "icons.a b", "icons.n", "fonts.title.regular"),
        *("back.1.tint", "back.1.symbol", "box.1.font"),
    }


@pytest.mark.slow
def test_every_primer_bloque_card_prints_in_spanish_with_all_its_text(command, corpora):
    def letters(text):
        return "".join(unicodedata.normalize("NFC", text).split())

    samples = {each.id for each in snapshot("myl").pool.cards}
    assert command("import_cards", "myl", corpora / "myl/primer-bloque.csv").status == 0
    game = snapshot("myl")
    cards = [each for each in game.pool.cards if each.id not in samples]
    faces = [game.press.face(each) for each in cards]
    assert len(faces) == 1781
    assert [problem for face in faces for problem in face.problems] == []
    for each, text in zip(cards, texts(faces), strict=True):
        # PDFium marks a hyphen at the end of a line.
        found = letters(text.replace("\ufffe", "-"))
        assert letters(each.name) in found
        assert letters(each.values.get("text", "")) in found
        assert ("ALIADO" in text) >= ("Ally" in each.terms("type"))
