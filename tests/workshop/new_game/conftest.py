from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.workshop.new_game import samples


class Page(HTMLParser):
    """A page of the wizard: what a browser would send for its form, and the faces on it."""

    def __init__(self, text):
        super().__init__()
        self.text, self.values, self.faces = text, {}, {}
        self.feed(text[max(text.find("<main"), 0) :].partition("</main>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and (self.select not in self.values or "selected" in given):
            self.values[self.select] = [given["value"]]
        elif tag == "input" and (given["type"] not in ("checkbox", "radio") or "checked" in given):
            default = "on" if given["type"] == "checkbox" else ""
            self.values.setdefault(given["name"], []).append(given.get("value", default))
        elif tag == "img" and given["src"].startswith("data:"):
            self.faces[given["alt"]] = given["src"]


class Wizard:
    """Uses the pages without JavaScript. Among the changes, None unticks a box."""

    def __init__(self, client, response):
        self.client = client
        self.address = response.redirect_chain[-1][0] if response.redirect_chain else None
        self.page = Page(response.text)

    def form(self, changes):
        return {name: v for name, v in (self.page.values | changes).items() if v is not None}

    def send(self, changes=None, press=None):
        values = self.form(changes or {}) | ({press: ""} if press else {})
        self.page = Page(self.client.post(self.address, values, follow=True).text)
        return self.page

    def live(self, changes):
        return Page(self.client.post(f"{self.address}live/", self.form(changes)).text)

    def reopen(self, step=""):
        self.page = Page(self.client.get(self.address + step, follow=True).text)
        return self.page

    def finish(self, changes=None):
        self.send({"name": "Tidefall"} | (changes or {}))
        return self.send(press="create")


@pytest.fixture
def drawing():
    """Faces are slow to draw, so they are blank in the tests that do not ask for this."""


@pytest.fixture
def editor(client, db, monkeypatch, request, settings, tmp_path):
    """Signed in."""
    settings.CACHE_DIR = tmp_path / "cache"
    user = User.objects.create(username="ada")
    Game.objects.get(slug="myl").editors.add(user)
    client.force_login(user)
    if "drawing" not in request.fixturenames:
        monkeypatch.setattr(samples, "_draw", lambda _, card: samples.Sample(card.name, "data:,"))
    return user


@pytest.fixture
def upload(client, editor):
    """`upload(text)` pastes a table, and `upload({name: content})` sends files."""

    def send(given, field="file", **more):
        if isinstance(given, str):
            values = {"pasted": given}
        else:
            data = {
                n: each.encode() if isinstance(each, str) else each for n, each in given.items()
            }
            values = {field: [SimpleUploadedFile(*each) for each in data.items()]}
        return Wizard(client, client.post("/new-game/", values | more, follow=True))

    return send
