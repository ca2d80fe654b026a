"""Drives the layout editor's canvas in millimetres."""

import tomllib

from playwright.sync_api import expect


class Canvas:
    def __init__(self, page, slug="nameless"):
        self.page, self.source = page, page.locator("#toml")
        page.goto(f"/games/{slug}/manage/layout/")
        expect(page.locator("#live-face")).to_be_visible()

    def settled(self):
        expect(self.page.locator("#studio[data-drawing]")).to_have_count(0)
        return self

    @property
    def text(self):
        return self.settled().source.input_value()

    @property
    def boxes(self):
        return tomllib.loads(self.text)["box"]

    def rect(self, index):
        box = self.boxes[index]
        return [box[key] for key in ("x", "y", "width", "height")]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def outline(self, name):
        return self.page.locator("#outlines").get_by_role("button", name=name, exact=True)

    def open_menu(self, name):
        self.page.locator(".studio-menu summary", has_text=name).click()

    def type(self, text):
        self.button("Edit as text").click()
        self.source.fill(text)
        self.button("Design").click()
        self.settled()

    def point(self, x, y):
        self.page.locator("#viewport").scroll_into_view_if_needed()
        card = self.page.locator("#card").bounding_box()
        across = self.page.eval_on_selector(
            "#viewport", "e => +e.style.getPropertyValue('--across')"
        )
        return card["x"] + x * card["width"] / across, card["y"] + y * card["width"] / across

    def path(self, part, dx, dy):
        """From the middle of a part of the page to a point some millimetres away, in pixels."""
        (left, top), (right, bottom) = self.point(0, 0), self.point(dx, dy)
        box = part.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return (x, y), (x + right - left, y + bottom - top)

    def drag(self, part, dx, dy, lift=True):
        self.sweep(*self.path(part, dx, dy), lift)

    def sweep(self, start, end, lift=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        if lift:
            self.page.mouse.up()

    def save(self):
        self.button("Save").click()
        expect(self.page.locator("#save-status")).to_have_text("Saved.")
