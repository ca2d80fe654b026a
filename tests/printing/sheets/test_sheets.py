"""Measures real PDFs, in millimetres from the top left of each page."""

import shutil
import subprocess
from io import BytesIO
from itertools import combinations
from typing import NamedTuple

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat

from cardbase.printing.drawing.colors import BLACK
from cardbase.printing.drawing.paths import rectangle
from cardbase.printing.drawing.steps import Face, Paint, Rect
from cardbase.printing.layout.reading import parse_layout
from cardbase.printing.press import Press
from cardbase.printing.sheets.options import SheetOptions
from cardbase.printing.sheets.pages import calibration_sheet, count_sheets
from cardbase.printing.text.typesetting import letter
from rules import Card, InputError, Printing, parse_game
from tests.browsers import need

MM = 72 / 25.4
GAME = parse_game("""
format_version = 1
slug = "trial"
name = "Trial"
zones = { main = { label = "Deck" } }
formats = { open = { name = "Open" } }
""")
LAYOUT = parse_layout("", GAME)


class NamingPress(Press):
    """Black to the edge of the bleed, with a back of its own for each card."""

    def face(self, card, printing=None, style=None):
        whole = Rect(0, 0, style.width, style.height).inset(-style.bleed, -style.bleed)
        name = letter(card.name, Rect(5, 5, 15, 5), 8)
        return Face((Paint(rectangle(*whole), BLACK), *name), ())

    back = face

    def back_key(self, card, printing=None):
        return card.name


class Drawn(NamedTuple):
    name: str
    corners: list  # The card's own top left, top right and bottom left, with the bleed.


def cards(count, **printing):
    return [
        (Card(n, f"C{n}", {}, printings=(Printing(n, **printing),)), None) for n in range(count)
    ]


def printed(count, **options):
    out = BytesIO()
    NamingPress(GAME, LAYOUT, {}.get).sheets(cards(count), out, SheetOptions(**options))
    return pypdfium2.PdfDocument(out.getvalue())


def size_of(page):
    return tuple(side / MM for side in page.get_size())


def box_of(page, bounds):
    left, bottom, right, top = (side / MM for side in bounds)
    return Rect(left, size_of(page)[1] - top, right - left, top - bottom)


def objects(page, kind):
    return list(page.get_objects([getattr(pypdfium2.raw, f"FPDF_PAGEOBJ_{kind}")], max_depth=1))


def boxes(page, kind="FORM"):
    return [box_of(page, each.get_bounds()) for each in objects(page, kind)]


def text_of(page):
    return " ".join(page.get_textpage().get_text_bounded().split())


def drawn(page):
    found, text = [], page.get_textpage()
    for form, box in zip(objects(page, "FORM"), boxes(page), strict=True):
        matrix = form.get_matrix()
        assert (abs(matrix.a), abs(matrix.d)) == pytest.approx((MM, MM), abs=1e-4), "scaled"
        left, right = (box.x, box.right)[:: 1 if matrix.a > 0 else -1]
        top, bottom = (box.y, box.bottom)[:: 1 if matrix.d < 0 else -1]
        name = text.get_text_bounded(*form.get_bounds()).strip()
        found.append(Drawn(name, [(left, top), (right, top), (left, bottom)]))
    return found


def turned_over(point, size, edge):
    """Where a point of the reverse lies, seen from the front of a sheet flipped on this edge."""
    (x, y), (width, height) = point, size
    hinge_is_upright = (height > width) == (edge == "long")
    return (width - x, y) if hinge_is_upright else (x, height - y)


def assert_behind(fronts, backs, move):
    assert [each.name for each in backs] == [each.name for each in fronts]
    assert all(each.name for each in fronts)
    for front, back in zip(fronts, backs, strict=True):
        # On a card that is the right way up, the back's top right is behind the front's top left.
        top_left, top_right, _ = back.corners
        assert move(top_right) == pytest.approx(front.corners[0], abs=0.1)
        assert move(top_left) == pytest.approx(front.corners[1], abs=0.1)
        assert move(back.corners[2])[1] == pytest.approx(front.corners[2][1], abs=0.1)


def overlap(a, b):
    across, down = min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y)
    return min(across, down) > 0.01


@pytest.mark.parametrize(
    ("options", "paper", "card", "per_page"),
    [
        ({}, (210, 297), (63, 88), 9),
        ({"paper": "letter"}, (215.9, 279.4), (63, 88), 9),
        ({"paper": "letter", "card": "poker"}, (215.9, 279.4), (63.5, 88.9), 9),
        ({"paper": "a3"}, (420, 297), (63, 88), 18),
        ({"paper": "legal"}, (355.6, 215.9), (63, 88), 10),
        ({"paper": "199x274"}, (199, 274), (63, 88), 9),
        ({"gap": 3}, (210, 297), (63, 88), 9),
        ({"paper": "letter", "gap": 3}, (279.4, 215.9), (63, 88), 8),
        ({"bleed": 3}, (297, 210), (63, 88), 8),
        ({"paper": "letter", "bleed": 1.5, "gap": 3}, (215.9, 279.4), (63, 88), 6),
        ({"margin": 12, "orientation": "portrait"}, (210, 297), (63, 88), 6),
        ({"landscape": True}, (297, 210), (88, 63), 9),
        ({"card": "tarot"}, (210, 297), (70, 120), 4),
    ],
    ids=str,
)
def test_cards_have_their_true_size_on_one_centred_grid(options, paper, card, per_page):
    full, last = printed(per_page + 2, **options)
    chosen, places = SheetOptions(**options), boxes(full)
    assert size_of(full) == size_of(last) == pytest.approx(paper, abs=0.01)
    assert len(drawn(full)) == count_sheets(LAYOUT, chosen, 1).per_page == per_page
    assert boxes(last) == places[:2]
    for place in places:
        assert place.inset(chosen.bleed, chosen.bleed)[2:] == pytest.approx(card, abs=0.1)
    first, far = places[0], places[-1]
    assert (first.x + far.right, first.y + far.bottom) == pytest.approx(paper, abs=0.1)
    assert min(first.x, first.y) > chosen.margin - 0.01
    assert places[1].x - first.right == pytest.approx(chosen.gap, abs=0.1)
    assert not any(overlap(a, b) for a, b in combinations(places, 2))


@pytest.mark.parametrize("edge", ["long", "short"])
@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
@pytest.mark.parametrize("more", [{}, {"paper": "letter", "bleed": 2, "landscape": True}], ids=str)
def test_each_back_lies_behind_its_own_front_the_right_way_up(edge, orientation, more):
    options = {"backs": edge, "orientation": orientation, **more}
    pages = list(printed(11, **options))
    count = count_sheets(LAYOUT, SheetOptions(**options), 11)
    assert (count.pages, count.sheets) == (len(pages), len(pages) / 2)
    assert sum(len(drawn(page)) for page in pages) == 22
    size = size_of(pages[0])
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        assert_behind(drawn(front), drawn(back), lambda point: turned_over(point, size, edge))


@pytest.mark.parametrize("edge", ["long", "short"])
def test_the_offset_moves_only_the_backs_right_and_down(edge):
    plain, moved = printed(2, backs=edge), printed(2, backs=edge, offset_x=1.5, offset_y=-2)
    assert boxes(moved[0]) == boxes(plain[0])
    for before, after in zip(boxes(plain[1]), boxes(moved[1]), strict=True):
        assert (after.x - before.x, after.y - before.y) == pytest.approx((1.5, -2), abs=0.01)


@pytest.mark.parametrize("more", [{}, {"paper": "letter", "gap": 2, "offset_x": 3}], ids=str)
def test_folding_a_gutterfold_page_puts_each_back_behind_its_front(more):
    pages = printed(5, backs="gutterfold", **more)
    height = size_of(pages[0])[1]
    for page, count in zip(pages, (4, 1), strict=True):
        found = drawn(page)
        assert_behind(found[:count], found[count:], lambda point: (point[0], height - point[1]))
        assert not any(overlap(a, b) for a, b in combinations(boxes(page), 2))
        assert "Fold here" in text_of(page)


@pytest.mark.parametrize("edge", ["long", "short"])
def test_the_number_read_off_the_calibration_sheet_corrects_the_printer(edge):
    out, drift = BytesIO(), (-5, 10)  # This printer puts its backs to the left and too low.
    calibration_sheet(out, SheetOptions(backs=edge, offset_x=2))
    front, back = pypdfium2.PdfDocument(out.getvalue())
    size, text = size_of(front), back.get_textpage()
    x, y = turned_over(boxes(front, "PATH")[0].centre, size, edge)
    x, y = x - drift[0], y - drift[1]

    def label(left, top, right, bottom):
        bounds = (left, size[1] - bottom, right, size[1] - top)
        return float(text.get_text_bounded(*(side * MM for side in bounds)))

    middle = (size[0] / 2, size[1] / 2)
    offset_x = label(x - 2, middle[1] - 31, x + 2, middle[1] - 26)
    offset_y = label(middle[0] - 34, y - 1, middle[0] - 26, y + 1)
    fronts, backs = printed(2, backs=edge, offset_x=offset_x, offset_y=offset_y)
    assert_behind(
        drawn(fronts),
        drawn(backs),
        lambda point: turned_over((point[0] + drift[0], point[1] + drift[1]), size, edge),
    )


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_margin_names_paper_and_page_and_has_a_true_ruler(paper):
    page = printed(18, paper=paper)[1]
    assert f"{paper.title()} · Page 2 of 2" in text_of(page)
    ruler = objects(page, "PATH")[-1]
    stroke = 2 * 0.12  # PDFium's bounds take in a line's width on each side.
    assert max(box_of(page, ruler.get_bounds())[2:]) - stroke == pytest.approx(50, abs=0.1)
    width, height = size_of(page)
    for box in [*boxes(page, "TEXT"), box_of(page, ruler.get_bounds())]:
        assert min(box.x, box.y, width - box.right, height - box.bottom) >= 5
        assert not any(overlap(box, place) for place in boxes(page))


@pytest.mark.parametrize(
    ("marks", "at_corner", "along_edge"),
    [("crosses", True, False), ("lines", True, True), ("none", False, False)],
)
def test_marks_remain_once_the_margin_is_cut_off(marks, at_corner, along_edge):
    image = printed(9, marks=marks)[0].render(scale=10 / MM).to_pil().convert("L")

    def is_marked(x, y):
        around = (10 * x - 10, 10 * y - 10, 10 * x + 10, 10 * y + 10)
        return image.crop(around).getextrema()[1] > 150

    assert (is_marked(73.5, 104.5), is_marked(73.5, 150)) == (at_corner, along_edge)


def test_a_preview_draws_only_its_pages_with_their_true_numbers():
    out, told = BytesIO(), []
    report = NamingPress(GAME, LAYOUT, {}.get).sheets(
        cards(20), out, SheetOptions(backs="long"), lambda *done: told.append(done), range(4, 9)
    )
    front, back = pypdfium2.PdfDocument(out.getvalue())
    assert [each.name for each in drawn(front)] == ["C18", "C19"]
    assert "Page 6 of 6" in text_of(back)
    assert (report.pages, report.cards, told) == (2, 2, [(1, 2), (2, 2)])


def test_a_card_is_refused_rather_than_scaled_to_fit():
    with pytest.raises(InputError) as raised:
        printed(1, paper="100x100", card="tarot")
    assert raised.value.problems[0].code == "card_larger_than_paper"


def test_a_repeated_card_is_stored_once():
    def forms(copies):
        out = BytesIO()
        Press(GAME, LAYOUT, {}.get).sheets(cards(2) * copies, out, SheetOptions(backs="long"))
        return out.getvalue().count(b"/Subtype /Form")

    assert forms(20) == forms(1) > 2


def test_poppler_and_pdfium_draw_the_same_unscaled_page(tmp_path):
    pdftoppm = need(shutil.which("pdftoppm"), "no pdftoppm on PATH")
    art, path = BytesIO(), tmp_path / "cards.pdf"
    Image.new("RGB", (750, 550), "red").save(art, "JPEG")
    with path.open("wb") as out:
        press = Press(GAME, LAYOUT, {"a": art.getvalue()}.get)
        press.sheets(cards(3, art="a"), out, SheetOptions(backs="gutterfold", bleed=1))
    assert b"/PrintScaling /None" in path.read_bytes()
    run = subprocess.run([pdftoppm, "-r", "72", "-png", path], capture_output=True, check=True)
    assert not run.stderr
    pdfium = pypdfium2.PdfDocument(path.read_bytes())[0].render().to_pil()
    pair = [Image.open(BytesIO(run.stdout)), pdfium]
    blurred = [each.convert("L").filter(ImageFilter.GaussianBlur(2)) for each in pair]
    assert ImageStat.Stat(ImageChops.difference(*blurred)).mean[0] < 4
    assert ImageStat.Stat(blurred[0]).mean[0] < 230
