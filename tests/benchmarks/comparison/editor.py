"""The site's owner, who changes a game through its pages."""

import time
from html.parser import HTMLParser

from tests.visitors import Visitor

OWNER, PASSWORD = "owner", "only-on-loopback"


class Form(HTMLParser):
    """What a browser would send for a page's controls, from the form that holds `mark` on."""

    def __init__(self, page, mark):
        super().__init__()
        self.values, self._name, self._in_text = {}, None, False
        self.feed(page[page.rindex("<form", 0, page.index(mark)) :])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        chosen = given.get("type") not in ("checkbox", "radio") or "checked" in given
        if tag in ("select", "textarea"):
            self._name, self._in_text = given.get("name"), tag == "textarea"
        elif tag == "option" and "selected" in given:
            self.values.setdefault(self._name, []).append(given["value"])
        elif tag == "input" and chosen and "name" in given:
            blank = "on" if "checked" in given else ""
            self.values.setdefault(given["name"], []).append(given.get("value", blank))

    def handle_data(self, data):
        if self._in_text:
            self.values[self._name] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self._in_text = False


class Editor(Visitor):
    def __init__(self, url, slug):
        super().__init__(url)
        self.manage = f"/games/{slug}/manage"
        answer = self.post("/accounts/sign-in/", data={"username": OWNER, "password": PASSWORD})
        assert answer.history, "The owner could not sign in."

    def reword(self, card_id, text):
        address = f"{self.manage}/cards/{card_id}/"
        values = Form(self.get(address).text, 'id="card-form"').values
        assert self.post(address, data=values | {"f-text": text}).history, "The card was refused."

    def import_sheet(self, sheet, until):
        """Preview it and apply it. Gives whether that was done in time."""
        preview = self.post(f"{self.manage}/import/", files={"files": ("cards.csv", sheet)})
        values = Form(preview.text, 'id="sheet-preview"').values
        return self._finish(self.post(f"{preview.url}apply/", data=values), "?done=", until)

    def make_game(self, sheet, until):
        """Go through the wizard, and take all that it proposes."""
        columns = self.post("/new-game/", files={"file": ("cards.csv", sheet)})
        values = Form(columns.text, 'name="slug"').values | {"name": "Made", "slug": "made"}
        values = Form(self.post(columns.url, data=values).text, 'name="picked"').values
        return self._finish(self.post(columns.url, data=values | {"create": ""}), "/made/", until)

    def upload_art(self, zipped, until):
        started = self.post(f"{self.manage}/art/upload/", files={"files": ("art.zip", zipped)})
        return self._finish(started, f"{self.manage}/art/", until)

    def _finish(self, page, end, until):
        while "<progress" in page.text and "/jobs/" in page.url:
            if time.monotonic() > until:
                return False
            time.sleep(0.5)
            page = self.get(page.url)
        assert end in page.url, f"The job did not succeed, and led to {page.url}."
        return True
