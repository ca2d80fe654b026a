import json
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cardbase.accounts.models import User
from cardbase.catalogue.models import Game
from cardbase.catalogue.snapshots import editor_snapshot_of
from cardbase.jobs.state import jobs_folder


class Form(HTMLParser):
    """The preview's controls, and what a browser would send for them."""

    def __init__(self, text):
        super().__init__()
        self.values, self.names = {}, set()
        self.feed(text[text.index('<form id="sheet-preview"') :])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.names.add(given.get("name"))
        if tag == "select":
            self.select = given["name"]
            self.values[self.select] = ""
        elif tag == "option" and "selected" in given:
            self.values[self.select] = given["value"]
        elif tag == "input" and (
            given.get("type") not in ("checkbox", "radio") or "checked" in given
        ):
            self.values[given["name"]] = given.get("value", "on")


class Preview:
    def __init__(self, client, response):
        self.client, self.address = client, response.redirect_chain[-1][0]
        self.show(response)

    def show(self, response):
        self.text, self.form = response.text, Form(response.text)
        return self

    def choose(self, chosen):
        assert set(chosen) <= self.form.names
        return self.show(self.client.post(self.address, self.form.values | chosen, follow=True))

    def apply(self, **chosen):
        values = self.form.values | chosen
        return self.client.post(f"{self.address}apply/", values, follow=True).text


@pytest.fixture
def jobs(settings, tmp_path):
    """`jobs()` lists the jobs that the test has started."""
    settings.CACHE_DIR = tmp_path / "cache"
    return lambda: list(jobs_folder().glob("*"))


@pytest.fixture
def preview(client, sheet, jobs):
    client.force_login(User.objects.create_superuser("ada"))

    def give(*contents, slug="harbour", name="cards.csv"):
        data = (each.encode() if isinstance(each, str) else each for each in contents)
        files = [SimpleUploadedFile(name, each) for each in data]
        address = f"/games/{slug}/manage/import/"
        return Preview(client, client.post(address, {"files": files}, follow=True))

    return give


@pytest.fixture
def game(command, preview, tmp_path):
    """`game(text)` makes the game `tide` from a sheet, as `new_game` does."""
    return lambda text, *flags: Target(command, preview, tmp_path / "cards.csv").make(text, *flags)


@pytest.fixture
def older(command, preview, tmp_path):
    """`older(text)` fills the game `harbour`, which has no `keep_cells`."""

    def fill(text):
        harbour = Target(command, preview, tmp_path / "cards.csv", "harbour")
        assert harbour.run(text).status == 0
        return harbour

    return fill


class Target:
    """A game, and the two ways to import into it."""

    def __init__(self, command, preview, path, slug="tide"):
        self.command, self._preview, self.path, self.slug = command, preview, path, slug

    def make(self, text, *flags):
        made = self.run(text, *flags, using="new_game")
        assert made.status == 0, made.err
        return self

    def run(self, text, *flags, using="import_cards"):
        self.path.write_bytes(text.encode() if isinstance(text, str) else text)
        return self.command(using, self.slug, self.path, *flags)

    def report(self, text, *flags):
        return json.loads(self.run(text, "--json", *flags).out)

    def preview(self, text, **options):
        return self._preview(text, slug=self.slug, **options)

    @property
    def row(self):
        return Game.objects.get(slug=self.slug)

    @property
    def pool(self):
        return editor_snapshot_of(self.row).pool

    @property
    def cards(self):
        return {self.pool.names.label(card): card for card in self.pool.cards}

    def shown(self, field):
        of = self.pool.game.fields[field]
        return {name: card.shown(of) for name, card in self.cards.items()}
