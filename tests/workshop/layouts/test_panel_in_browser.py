"""The layout's panel, starters and files, used with no TOML typed."""

import base64
import io
import tomllib

import pypdfium2
import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.browsers import serious_faults
from tests.workshop.layouts.canvas import Canvas
from tests.workshop.layouts.test_editor import FONT

pytestmark = pytest.mark.slow

MM, PIXELS = 72 / 25.4, 25  # To a millimetre.
DROP = """([name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  const canvas = document.querySelector("#viewport");
  canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def drop(canvas, name, data, purpose=None):
    canvas.page.evaluate(DROP, [name, base64.b64encode(data).decode()])
    if purpose:
        canvas.page.locator("#purpose").get_by_role("button", name=purpose).click()
    expect(canvas.page.locator("#file-notes .success")).to_be_visible()
    canvas.settled()


def frame():
    picture = Image.new("RGBA", (756, 1056), "#203040")
    picture.paste((0, 0, 0, 0), (40, 40, 716, 1016))
    picture.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def painted(picture, color):
    """The edges, in millimetres, of what has this colour."""
    apart = ImageChops.difference(picture, Image.new("RGB", picture.size, color)).convert("L")
    return [edge / PIXELS for edge in apart.point(lambda value: value < 1).getbbox()]


def test_a_starter_with_a_frame_and_a_font_prints_where_its_boxes_were_put(owner_page, studio_site):
    canvas = Canvas(page := owner_page(), "race-battle")
    canvas.button("Starter layouts").click()
    page.locator("#starters").get_by_role("button", name="Full art").click()
    canvas.settled()
    drop(canvas, "Gilt.png", frame(), "Frame")
    page.locator(".layer-name", has_text="Text: {name}").click()
    drop(canvas, "Quill.ttf", FONT)
    canvas.drag(canvas.outline("Text: {name}"), 3, 20)
    canvas.drag(canvas.button("Resize at the bottom right"), -6, 4)
    panel = page.locator("#panel-controls")
    panel.get_by_label("Fill", exact=True).select_option("#")
    panel.get_by_label("Fill: Pick a colour").fill("#ff00ff")
    put = [
        float(panel.get_by_label(name).input_value())
        for name in ("From the left", "From the top", "Width", "Height (mm)")
    ]
    assert put[:2] == pytest.approx([8.4, 23.9], abs=0.8)
    assert serious_faults(page) == []
    canvas.save()

    studio_site.succeed("print_cards", "race-battle", "--box", "-o", "box.pdf")
    sheet = pypdfium2.PdfDocument(pdf := (studio_site.folder.parent / "box.pdf").read_bytes())[0]
    pixels = sheet.render(scale=PIXELS / MM).to_pil().convert("RGB")
    x, y, *_ = painted(pixels, "#203040")  # The frame starts at the first card's corner.
    card = pixels.crop([round(mm * PIXELS) for mm in (x, y, x + 63, y + 88)])
    left, top, right, bottom = painted(card, "#ff00ff")
    assert [left, top, right - left, bottom - top] == pytest.approx(put, abs=0.1)
    assert b"SourceSerif4-It" in pdf
    assert tomllib.loads(canvas.text)["fonts"] == {"quill": {"regular": "Quill.ttf"}}


def test_the_panel_sets_the_card_its_backs_looks_and_icons(owner_page):
    canvas = Canvas(page := owner_page())
    panel, width = page.locator("#studio-panel"), canvas.rect(0)[2]
    canvas.press = lambda name: panel.get_by_role("button", name=name, exact=True).click()
    canvas.press("Card")
    panel.get_by_label("Card size").select_option("70x120")
    assert canvas.rect(0)[2] == pytest.approx(width * 70 / 63, abs=0.01)
    drop(canvas, "Gold.png", frame(), "Icon")
    canvas.press("Looks")
    canvas.press("Add a look")
    panel.get_by_label("Symbol").select_option("crown")
    canvas.press("Backs")
    drop(canvas, "Ours.png", frame())
    tables = tomllib.loads(canvas.text)
    assert (tables["icons"]["gold"], tables["look"][-1]) == ("icons/Gold.png", {"symbol": "crown"})
    assert {"file": "backs/Ours.png"}.items() <= tables["back"][-1].items()
    assert serious_faults(page) == []


def test_a_wrong_value_is_marked_at_its_control_and_the_face_stays(owner_page):
    canvas = Canvas(page := owner_page())
    page.locator(".layer-name", has_text="Text: {text}").click()
    face = page.get_attribute("#live-face", "src")
    page.get_by_label("Size (pt)").fill("900")
    expect(page.get_by_label("Size (pt)")).to_have_attribute("aria-invalid", "true")
    assert page.get_attribute("#live-face", "src") == face
    canvas.button("Undo").click()
    expect(page.locator(".setting-problem")).to_have_count(0)
