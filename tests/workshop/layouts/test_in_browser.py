import pytest
from playwright.sync_api import expect

from tests.browsers import serious_faults
from tests.workshop.layouts.canvas import Canvas

pytestmark = pytest.mark.slow

LAYOUT = """format_version = 1

# The title
[[box]]
kind = "text"
x = 5  # left
y = 20
width = 40
height = 10
text = "{name}"
fill = "card-pale"

[[box]]
kind = "shape"
x = 12.3
y = 60
width = 10
height = 6
fill = "card"
"""
NAME = "Text: {name}"


@pytest.fixture
def canvas(owner_page):
    canvas = Canvas(owner_page())
    canvas.type(LAYOUT)
    return canvas


def test_a_box_follows_the_pointer_with_no_request_and_keeps_its_comments(canvas):
    page, asked = canvas.page, []
    canvas.outline(NAME).click()
    page.on("request", lambda request: "/face/" in request.url and asked.append(request))
    canvas.drag(canvas.outline(NAME), 0, 15, lift=False)
    expect(page.locator("#readout")).to_contain_text("35 from the top")
    assert canvas.outline(NAME).bounding_box()["y"] == pytest.approx(canvas.point(5, 35)[1], abs=1)
    assert asked == []
    page.mouse.up()
    assert canvas.text == LAYOUT.replace("y = 20", "y = 35")
    canvas.button("Undo").click()
    assert canvas.text == LAYOUT
    canvas.button("Redo").click()
    canvas.drag(canvas.outline(NAME), 9, 9, lift=False)
    page.keyboard.press("Escape")
    page.mouse.up()
    assert canvas.rect(0) == [5, 35, 40, 10]


def test_a_box_snaps_resizes_and_turns(canvas):
    canvas.drag(canvas.outline(NAME), 7.6, 0)
    assert canvas.rect(0)[0] == 12.3  # The shape's edge.
    canvas.drag(canvas.outline(NAME), -1.1, 0)
    assert canvas.rect(0)[0] == 11.5  # The card's centre.
    canvas.drag(canvas.button("Resize at the top left"), 4.1, -3.1)
    assert canvas.rect(0) == [15.5, 17, 36, 13]
    canvas.drag(canvas.button("Turn the box"), 10, 0)
    assert canvas.boxes[0]["turn"] == 45
    canvas.button("Undo").click()
    canvas.drag(canvas.button("Turn the box"), 20, 10)
    assert (canvas.boxes[0]["turn"], canvas.rect(0)) == (90, [27, 5.5, 13, 36])


def test_the_keyboard_does_it_all(canvas):
    def press(*keys):
        for key in keys:
            canvas.page.keyboard.press(key)

    canvas.outline(NAME).focus()
    press("Enter", "ArrowRight", "Shift+ArrowDown", "Tab", "ArrowRight", "ArrowDown")
    assert canvas.rect(0) == [5.5, 20.1, 40.5, 10.5]
    press("Tab", "Tab", "Tab", "Tab", "ArrowRight")
    assert canvas.boxes[0]["turn"] == 5
    press("Control+d")
    assert len(canvas.boxes) == 3
    press("Delete", "Control+z", "Control+z")
    canvas.page.get_by_role("button", name=f"Reorder {NAME}").focus()
    press("ArrowUp")
    assert [box["kind"] for box in canvas.boxes] == ["shape", "text"]
    assert '# The title\n[[box]]\nkind = "text"' in canvas.text
    press("ArrowDown")
    assert [box["kind"] for box in canvas.boxes] == ["text", "shape"]


def test_a_finger_selects_and_moves_boxes_on_a_phone(owner_page):
    canvas = Canvas(page := owner_page(360, has_touch=True))
    canvas.type(LAYOUT)
    canvas.outline(NAME).tap()
    page.get_by_label("Select several").tap()
    canvas.outline("Shape").tap()
    touch = page.context.new_cdp_session(page)
    start, end = canvas.path(canvas.outline(NAME), 0, 10)
    for kind, points in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        points = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(canvas.source).to_have_value(LAYOUT.replace("= 20", "= 30").replace("= 60", "= 70"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_faults(page) == []


def test_boxes_are_encircled_and_aligned_when_zoomed(canvas):
    canvas.sweep(canvas.point(1, 15), canvas.point(60, 70))
    canvas.open_menu("Align")
    canvas.button("Right edges").click()
    assert [canvas.rect(n)[0] for n in (0, 1)] == [5, 35]
    canvas.open_menu("Align")
    canvas.outline("Shape").click()
    width = canvas.outline("Shape").bounding_box()["width"]
    canvas.button("Zoom in").click()
    assert canvas.outline("Shape").bounding_box()["width"] == pytest.approx(width * 1.5, abs=1)
    canvas.drag(canvas.outline("Shape"), 0, -5)
    assert canvas.rect(1) == [35, 55, 10, 6]


def test_each_kind_is_added_without_a_mistake(canvas):
    kinds = ["text", "badge", "stats", "pips", "art", "image", "shape"]
    for kind in kinds:
        canvas.open_menu("Add")
        canvas.page.locator(f"[data-command=add][data-kind={kind}]").click()
    assert [box["kind"] for box in canvas.boxes[2:]] == kinds
    expect(canvas.page.locator("#face-warnings .error")).to_have_count(0)
    assert serious_faults(canvas.page) == []


def test_layers_hide_lock_and_reorder(canvas):
    page, face = canvas.page, canvas.page.get_attribute("#live-face", "src")
    canvas.button("Hide Shape").click()
    expect(page.locator("#live-face")).not_to_have_attribute("src", face)
    canvas.button(f"Lock {NAME}").click()
    canvas.button(NAME).click()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Delete")
    assert canvas.text == LAYOUT
    page.get_by_role("button", name="Reorder Shape").hover()
    page.mouse.down()
    below = page.locator("#layers li").last.bounding_box()
    page.mouse.move(below["x"] + 20, below["y"] + below["height"] - 3, steps=8)
    expect(page.locator("#layers li").first).to_contain_text(NAME)
    page.mouse.up()
    assert [box["kind"] for box in canvas.boxes] == ["shape", "text"]
    expect(canvas.button("Hide Shape")).to_have_attribute("aria-pressed", "true")
    page.reload()
    canvas.settled()  # Until the kept draft is read, the layers are those of the saved layout.
    expect(canvas.button(f"Lock {NAME}")).to_have_attribute("aria-pressed", "true")


def test_a_mistake_leaves_the_last_good_face(canvas):
    page, good = canvas.page, canvas.page.get_attribute("#live-face", "src")
    canvas.button("Edit as text").click()
    for mistake in ("colour = 1\n", "[half"):
        canvas.source.fill(LAYOUT + mistake)
        canvas.settled().button("Line 20").click()
        assert page.evaluate("getSelection().toString()") == mistake.strip()
        assert page.get_attribute("#live-face", "src") == good
    canvas.button("Save").click()
    expect(page.locator("#save-status")).to_contain_text("Nothing was saved")
    assert serious_faults(page) == []


def test_changes_made_while_an_answer_is_late_or_lost_all_count(canvas):
    page, held = canvas.page, []
    page.route("**/face/", lambda route: held.append(route), times=1)
    canvas.outline(NAME).click()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    held[0].continue_()
    assert canvas.rect(0) == [6, 20.5, 40, 10]
    page.route("**/face/", lambda route: route.abort())
    page.keyboard.press("ArrowDown")
    expect(page.locator("#face-failed")).to_be_visible()
    tab = page.context.new_page()
    page.close()
    assert Canvas(tab).rect(0) == [6, 21, 40, 10]
    expect(tab.locator("#restored")).to_be_visible()
    tab.get_by_role("button", name="Discard changes").click()
    assert "# left" not in Canvas(tab).text


def test_cards_that_overflow_are_listed_and_stepped_through(canvas):
    page = canvas.page
    expect(page.locator("#overflow-status")).to_have_text("The text fits on every card.")
    canvas.type(LAYOUT.replace("{name}", "{text}").replace("height = 10", "height = 5"))
    card = page.locator("#overflow-list button").nth(1)
    card.click()
    expect(page.locator("#face-warnings")).to_contain_text(card.inner_text())
    expect(page.locator("#layers")).to_contain_text("Text does not fit")
    place = int(page.inner_text("#card-place").split()[0])
    canvas.button("Next card").dblclick()
    expect(page.locator("#card-place")).to_contain_text(f"{place + 2} of")
    canvas.button("Back").click()
    expect(page.locator("#outlines button")).to_have_count(0)


def test_a_box_of_the_column_moves_sideways_until_it_is_taken_out(canvas):
    canvas.type(LAYOUT.replace("\nfill", "\ncolumn = true\nfill"))
    canvas.drag(canvas.outline(NAME), 2, 8)
    assert canvas.rect(0) == [7, 20, 40, 10]
    drawn = canvas.outline(NAME).bounding_box()["height"]
    canvas.button("Take them all out").click()
    assert (canvas.rect(0), "column" in canvas.text) == ([7, 20, 40, 39.4], False)
    assert canvas.outline(NAME).bounding_box()["height"] == pytest.approx(drawn, abs=1)


def test_a_landscape_card_borrows_boxes_until_it_is_given_its_own(canvas):
    canvas.type(layout := f'landscape = "type:Spell"\n{LAYOUT}')
    canvas.page.fill("#query", "type:Spell")
    expect(canvas.page.locator("#hint-borrowed")).to_be_visible()
    canvas.drag(canvas.outline(NAME), 0, 8)
    assert canvas.text == layout
    canvas.button("Give them their own boxes").click()
    expect(canvas.page.locator("#hint-borrowed")).to_be_hidden()
    before = canvas.rect(2)
    canvas.drag(canvas.outline(NAME), 0, 8)
    assert canvas.rect(2)[1] == pytest.approx(before[1] + 8, abs=0.3)
    assert canvas.text.startswith(layout)


def test_two_editors_never_overwrite_each_other_unawares(owner_page):
    first, second = (Canvas(owner_page(), "myl") for _ in range(2))
    second.type(LAYOUT + "# mine\n")
    first.type(LAYOUT + "# theirs\n")
    first.save()
    second = Canvas(second.page, "myl")  # The kept draft remembers what it began from.
    expect(second.page.locator("#saved-meanwhile")).to_be_visible()
    second.button("Save").click()
    expect(second.page.locator("#conflict")).to_contain_text("# theirs")
    assert Canvas(first.page, "myl").text.endswith("# theirs\n")
    second.save()
    assert Canvas(first.page, "myl").text.endswith("# mine\n")
    Canvas(second.page, "myl")
    expect(second.page.locator("#restored")).to_be_hidden()
