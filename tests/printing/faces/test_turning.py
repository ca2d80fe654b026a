"""Turned boxes, pips and landscape faces, measured on the PDF."""

from dataclasses import replace
from io import BytesIO
from math import degrees

import pypdfium2
import pytest
import tomlkit
from PIL import Image, ImageChops

from cardbase.catalogue.cards.links import card_url, face_url
from cardbase.catalogue.models import Game
from cardbase.printing.faces.styles import FaceStyle
from cardbase.printing.outputs.card_images import ImageOptions, write_card_images
from cardbase.printing.sheets.options import SheetOptions
from rules import InputError, Printing
from tests.printing.faces.test_faces import (
    BLUE,
    PLAIN,
    RED,
    box,
    card,
    codes,
    pdf_of,
    pixels,
    png,
    press,
    red_part,
    snapshot,
    texts,
)
from tests.printing.outputs.test_outputs import zipped

EVENTS = 'landscape = "type:Event"\n'
EVENT = card("Storm", type=("Event",))
BLED = replace(PLAIN, bleed=3)


def angles(face, style=PLAIN):
    """Of each letter, in degrees clockwise."""
    page = pypdfium2.PdfDocument(pdf_of([face], style))[0].get_textpage()
    letters = (n for n in range(page.count_chars()) if page.get_text_range(n, 1).strip())
    return {round(degrees(pypdfium2.raw.FPDFText_GetCharAngle(page, n))) % 360 for n in letters}


def flagged(table, *keys):
    return table + "".join(f"{key} = true\n" for key in keys)


@pytest.mark.parametrize("turn", [90, 180, 270, -90, 30])
def test_the_text_of_a_turned_box_lies_at_its_angle(turn):
    face = press(box("text", 10, 20, 40, 40, text="{name}", turn=turn)).face(card())
    assert (angles(face), texts([face])) == ({turn % 360}, ["Imp"])


def test_a_box_on_its_side_keeps_its_place_and_runs_its_text_along_it():
    spine = box("text", 2, 4, 6, 80, text="{name}", turn=90, color="#f00", size=12, min_size=12)
    face = press(spine).face(card("The Long Road to Somewhere Else"))
    left, top, right, bottom = red_part(pixels(face))
    assert (codes(face), top) == ([], pytest.approx(40, abs=4))
    assert 20 < left < right < 80
    assert 500 < bottom < 840


@pytest.mark.parametrize("turn", [90, 180, 270])
@pytest.mark.parametrize("keys", [{"fill": "card"}, {"kind": "image", "file": "a"}])
def test_a_turned_box_at_the_edge_reaches_into_the_bleed(turn, keys):
    shown = press(box(**{"kind": "shape", "width": 6, "turn": turn} | keys), {"a": png()})
    face = shown.face(card(color=("Red",)), None, BLED)
    assert red_part(pixels(face, BLED)) == pytest.approx((0, 0, 90, 940), abs=1)


def test_a_turned_box_of_two_colours_is_filled_from_end_to_end():
    shown = press(box("shape", width=6, fill="card", turn=90))
    image = pixels(shown.face(card(color=("Red", "Blue"))))
    assert [image.getpixel((30, y)) for y in (5, 875)] == [RED, BLUE]


def pips(cost, width=50, height=5, **keys):
    table = box("pips", 5, 5, width, height, text="{cost}", icon="dot", color="#fff", **keys)
    return press('icons = { dot = "d.png" }\n' + table, {"d.png": png((99, 99))}).face(
        card(cost=cost)
    )


def squares(face):
    """The red area, in squares of 5 mm."""
    red, green, _ = pixels(face).split()
    return round(sum(ImageChops.subtract(red, green).histogram()[128:]) / 2500)


@pytest.mark.parametrize("cost", [0, 1, 3, 8])
@pytest.mark.parametrize("size", [(50, 5), (5, 50)])
def test_an_icon_is_repeated_by_a_number(cost, size):
    assert (squares(pips(cost, *size)), texts([pips(cost, *size)])) == (cost, [""])


def test_pips_start_at_their_side_and_stay_in_their_box():
    assert red_part(pixels(pips(2, align="left"))) == pytest.approx((50, 50, 156, 100), abs=1)
    left, top, right, bottom = red_part(pixels(pips(20, 20)))
    assert (left >= 49, top >= 49, right <= 251, bottom <= 101) == (True,) * 4


@pytest.mark.parametrize("cost", ["X", -1, 2.5, 21, 10**9])
@pytest.mark.parametrize("size", [(50, 5), (8, 50)])
def test_a_value_that_cannot_be_counted_is_written_beside_one_icon(cost, size):
    face = pips(cost, *size, min_size=3)
    assert texts([face])[0].replace(" ", "") == str(cost)
    assert red_part(pixels(face))


def test_only_the_cards_that_match_lie_on_their_side():
    shown = press(EVENTS)
    assert [angles(shown.face(each)) for each in (EVENT, card())] == [{270}, {0}]
    assert angles(shown.back(EVENT)) == {0}
    wide = FaceStyle(88, 63)
    assert angles(shown.face(EVENT, None, wide), wide) == {0}


def test_landscape_boxes_replace_the_others_and_reach_into_the_bleed():
    bar = flagged(box("shape", width=88, height=10, fill="#f00"), "landscape")
    shown = press(EVENTS + bar)
    sideways, upright = (shown.face(each, None, BLED) for each in (EVENT, card()))
    assert red_part(pixels(sideways, BLED)) == pytest.approx((0, 0, 130, 940), abs=1)
    assert texts([sideways, upright]) == ["", "Imp"]


@pytest.mark.parametrize(
    ("size", "patch"), [((880, 630), (0, 0, 100, 100)), ((630, 880), (0, 780, 100, 880))]
)
def test_a_landscape_card_takes_a_finished_image_that_lies_either_way(size, patch):
    shown = press(EVENTS, {"a": png(size, BLUE, (RED, patch))})
    face = shown.face(card(image="a", type=("Event",)))
    assert (red_part(pixels(face)), codes(face)) == (pytest.approx((0, 780, 100, 880), abs=1), [])


def test_a_card_image_has_the_shops_size_with_the_landscape_face_on_its_side():
    shown = press(EVENTS + flagged(box("shape", width=88, height=10, fill="#f00"), "landscape"))
    options = SheetOptions(), ImageOptions(dpi=254)
    archive = zipped(write_card_images, shown, [(EVENT, None)], *options)
    image = Image.open(archive.open(archive.namelist()[0])).convert("RGB")
    assert (image.size, red_part(image)) == ((630, 880), pytest.approx((0, 0, 100, 880), abs=1))


def test_a_shops_safe_zone_is_measured_on_each_face():
    style = replace(PLAIN, safe=3.2)
    event = replace(EVENT, printings=(Printing(1, {"number": "7", "artist": "Jy"}),))
    assert codes(press(EVENTS).face(event, None, style)) == []
    own = flagged(box("text", 5, 5, 78, 53, text="{name}", fill="#f00"), "landscape")
    face = press(EVENTS + own + box("shape")).face(event, None, style)
    assert red_part(pixels(face)) == pytest.approx((50, 50, 580, 830), abs=1)


def test_mistakes_are_reported_by_key():
    layout = 'landscape = "colour:"\n' + box("pips", text="{cost}")
    with pytest.raises(InputError) as raised:
        press(layout + flagged(box("art", turn=90), "column") + box("art", turn=900))
    keys = {problem.key for problem in raised.value.problems}
    assert keys == {"landscape", "box.1.icon", "box.2.turn", "box.3.turn"}


def test_the_site_shows_a_landscape_face_the_way_it_is_read(db, client):
    first, second, *_ = snapshot("myl").pool.cards
    layout = tomlkit.dumps({"format_version": 1, "landscape": f'!"{first.name}"'})
    Game.objects.filter(slug="myl").update(layout=layout)
    game = snapshot("myl")
    for each, height in ((first, 258), (second, 503)):
        image = Image.open(BytesIO(client.get(face_url(game, each, None, 360)).getvalue()))
        assert image.size == (360, height)
        assert f'width="360" height="{height}"' in client.get(card_url(game, each)).text
