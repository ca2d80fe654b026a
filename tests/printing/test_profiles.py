from io import BytesIO

import pytest
from PIL import Image, ImageCms

from cardbase.core.files.cache import FileCache
from cardbase.printing.drawing.images import check_image
from cardbase.printing.drawing.raster import rasterise
from cardbase.printing.layout.reading import parse_layout
from cardbase.printing.press import Press
from cardbase.printing.screen.scaled_art import read_scaled
from cardbase.printing.sheets.options import SheetOptions
from rules import Card, Printing, parse_game
from tests.printing.profiles import inks, wide_rgb

GAME = parse_game({"format_version": 1, "slug": "g", "name": "G"})
GREEN = pytest.approx((26, 159, 77), abs=6)


def saved(mode, color, form, profile):
    out = BytesIO()
    Image.new(mode, (126, 176), color).save(out, form, icc_profile=profile)
    return out.getvalue()


def printed(data):
    press, out = Press(GAME, parse_layout("", GAME), lambda _name: data), BytesIO()
    card = Card(1, "Moss", printings=(Printing(1, image="a"),))
    press.sheets([(card, None)], out, SheetOptions(paper="63x88", margin=0))
    return rasterise(out.getvalue(), 63).getpixel((30, 40))


@pytest.mark.parametrize(
    ("mode", "color", "form", "profile"),
    [
        ("RGB", (92, 158, 83), "JPEG", wide_rgb()),
        ("RGBA", (92, 158, 83, 255), "PNG", wide_rgb()),
        ("CMYK", (255, 0, 255, 0), "JPEG", inks((57.6, -49, 33))),
        ("RGB", (26, 159, 77), "PNG", b"damaged"),
        ("RGB", (26, 159, 77), "PNG", inks((50, 0, 0))),
    ],
    ids=["wide", "wide png", "inks", "damaged", "of another mode"],
)
def test_art_has_its_true_colour_on_paper_and_on_screen(tmp_path, mode, color, form, profile):
    (path := tmp_path / "art").write_bytes(data := saved(mode, color, form, profile))
    assert printed(data) == GREEN
    assert printed(check_image(data)[0]) == GREEN
    assert printed(read_scaled(path, 60, FileCache(tmp_path / "copies", 10**6))) == GREEN


def test_converting_keeps_transparency():
    data = check_image(saved("RGBA", (92, 158, 83, 100), "PNG", wide_rgb()))[0]
    assert Image.open(BytesIO(data)).getpixel((0, 0))[3] == 100


def test_an_srgb_picture_is_kept_as_it_is():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved("RGB", (26, 159, 77), "JPEG", profile)
    assert check_image(data) == (data, ".jpg")
