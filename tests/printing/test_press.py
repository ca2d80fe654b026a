from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import pairwise

import pypdfium2
import pytest
from PIL import Image

from cardbase.printing.art.figures import figures
from cardbase.printing.drawing.images import check_image
from cardbase.printing.layout.reading import parse_layout
from cardbase.printing.press import Press
from cardbase.printing.sheets.options import SheetOptions
from rules import Card, InputError, Printing, parse_game

GAME = parse_game("""
format_version = 1
slug = "trial"
name = "Trial"
colors = [{ name = "Red", hex = "#ff0000" }, { name = "Blue", hex = "#0000ff" }]
keywords = ["Guard"]
fields = { cost = "number" }
zones = { main = { label = "Deck" } }
formats = { open = { name = "Open" } }
""")
WHOLE_CARD = "format_version = 1\n[[box]]\nx = 0\ny = 0\nwidth = 63\nheight = 88\n"


def press(layout="", files=None):
    return Press(GAME, parse_layout(layout, GAME), (files or {}).get)


def card(name="Imp", art="", **values):
    return Card(1, name, values, printings=(Printing(1, art=art),))


def printed(cards, paper="a4", **setup):
    out = BytesIO()
    report = press(**setup).sheets([(each, None) for each in cards], out, SheetOptions(paper))
    return out.getvalue(), report


def text_of(pdf):
    return " ".join(pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_bounded().split())


def picture(mode="RGB", size=(750, 550), color="red", kind="JPEG", **options):
    out = BytesIO()
    Image.new(mode, size, color).save(out, kind, **options)
    return out.getvalue()


@pytest.mark.parametrize("text", ["Señal 리더 “Ryūjin” ½ − •", "<b> {{7*7}} {name} **open"])
def test_text_prints_as_typed(text):
    pdf, report = printed([card(text=text)])
    assert text in text_of(pdf)
    assert not report.problems


def test_long_text_and_long_words_shrink_and_wrap_without_loss():
    pdf, report = printed([card("N" * 60, text="word " * 120), card(text="x" * 100 + "한" * 90)])
    text = text_of(pdf)
    assert [text.count(each) for each in ("N", "word", "x", "한")] == [60, 120, 100, 90]
    assert not report.problems


def test_text_that_cannot_fit_and_an_unknown_character_name_the_card():
    pdf, report = printed([card("Windy", text="word " * 3000), card("Odd", text="𓀀")] * 2)
    found = [(problem.code, problem.values["name"]) for problem in report.problems]
    assert found == [("text_overflow", "Windy"), ("missing_glyph", "Odd")]
    assert "…" in text_of(pdf)


def test_only_capitalised_keywords_are_bold():
    steps = press().face(card(text="Guard, Guardian or guard")).steps
    runs = [run for step in steps for run in getattr(step, "runs", ())]
    assert [run.text for run in runs if run.font == "SourceSans3-Bold"] == ["Guard"]


def test_two_colours_split_the_frame_in_an_image_of_the_exact_width():
    shown = press(WHOLE_CARD + 'kind = "shape"\nfill = "card"')
    image = Image.open(BytesIO(shown.image(card(color=("Red", "Blue")), None, 333)))
    assert (image.format, image.width) == ("WEBP", 333)
    assert image.getpixel((40, 99)) == pytest.approx((255, 0, 0), abs=6)
    assert image.getpixel((290, 99)) == pytest.approx((0, 0, 255), abs=6)


def test_threads_draw_what_one_thread_draws():
    shared, cards = press(), [card(f"리더 {n}") for n in range(6)]
    with ThreadPoolExecutor(6) as pool:
        images = list(pool.map(lambda each: shared.image(each, None, 90), cards))
    assert images == [shared.image(each, None, 90) for each in cards]


def test_the_fingerprint_follows_the_face():
    prints = [press().fingerprint(each) for each in (card(), card(cost=1), card(art="a.jpg"))]
    assert len({*prints, press(WHOLE_CARD + 'kind = "art"').fingerprint(card())}) == 4
    assert press().fingerprint(card()) == prints[0]


def test_every_figure_gives_its_own_art():
    layouts = (f'{WHOLE_CARD}kind = "art"\n[[look]]\nmotif = "{name}"' for name in figures())
    assert len({press(layout).face(card("Zz")).steps for layout in layouts}) == len(figures())


def test_each_picture_is_written_before_the_next_is_read():
    art, out, written = picture(), BytesIO(), []

    def read(file):
        written.append(out.tell())
        return art + file.encode()

    cards = [(card(f"Imp {n}", art=f"{n}.jpg"), None) for n in range(12)]
    Press(GAME, parse_layout("", GAME), read).sheets(cards, out, SheetOptions("a4"))
    assert len(written) == len(cards)
    assert all(after - before > len(art) for before, after in pairwise(written))


def test_one_stored_picture_under_two_names_is_embedded_once():
    art, out = picture(), BytesIO()
    cards = [(card(name, art=f"{name}.jpg"), None) for name in ("Imp", "Elf")]
    same = Press(GAME, parse_layout("", GAME), lambda _: art, stored_name=lambda _: "stored.jpg")
    same.sheets(cards, out, SheetOptions("a4"))
    assert out.getvalue().count(art) == 1


def test_a_jpeg_is_embedded_once_and_unchanged():
    jpeg = picture()
    assert check_image(jpeg) == (jpeg, ".jpg")
    pdf, _ = printed([card(art="a"), card("Elf", art="a")] * 6, files={"a": jpeg})
    assert pdf.count(jpeg) == 1


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (None, "art_missing"),
        (picture()[:900], "art_unreadable"),
        (picture(size=(100, 100)), "art_low_resolution"),
    ],
    ids=["missing", "truncated", "small"],
)
def test_poor_art_is_reported_and_the_card_still_prints(data, code):
    pdf, report = printed([card(art="a")], files={"a": data})
    assert [problem.code for problem in report.problems] == [code]
    assert "Imp" in text_of(pdf)


def test_cmyk_and_transparent_art_is_drawn_in_its_true_colours():
    cmyk, clear = picture("CMYK", color=(0, 255, 255, 0)), picture("RGBA", color=0, kind="PNG")
    for data, expected in ((cmyk, (255, 0, 0)), (clear, (0, 255, 0))):
        shown = press(WHOLE_CARD + 'kind = "art"\nfill = "#0f0"', {"a": data})
        image = Image.open(BytesIO(shown.image(card(art="a"), None, 60)))
        assert image.getpixel((30, 30)) == pytest.approx(expected, abs=8)


def test_a_rotated_photo_is_turned_upright():
    exif = Image.Exif()
    exif[274] = 6
    assert Image.open(BytesIO(check_image(picture(exif=exif))[0])).size == (550, 750)


def test_all_mistakes_of_a_layout_are_reported_with_suggestions():
    with pytest.raises(InputError) as raised:
        press(WHOLE_CARD + 'kind = "text"\ntext = "{cots}"\nshape = "cirle"\nwhen = "color:Rde"')
    found = {problem.key: problem.suggestion for problem in raised.value.problems}
    assert found == {"box.1.text": "cost", "box.1.shape": "circle", "box.1.when": "Red"}
