import shutil
from io import BytesIO

import pytest
from PIL import Image

from tests.browsers import sign_in_as_owner
from tests.sites import Site

GAME = """
format_version = 1
slug = "harbour"
name = "Harbour"
types = ["Pilot", "Ship"]
colors = [{ name = "Red", aliases = ["R"] }, "Purple"]
rarities = ["Common", "Rare"]

[fields]
cost = { type = "number", label = "Coins" }
tag = "terms"
foil = { type = "flag" }

[formats.standard.rules]
size = { zone = "main", min = 2 }
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "harbour"
    folder.mkdir()
    (folder / "game.toml").write_text(GAME, encoding="utf-8")
    return folder


@pytest.fixture
def sheet(command, folder, tmp_path):
    """Import some text, or bytes, into the folder's game."""
    assert command("load_game", folder).status == 0

    def run(content, *flags, using="import_cards"):
        path = tmp_path / "sheet.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return command(using, "harbour", path, *flags)

    return run


@pytest.fixture
def cards(bundled):
    return lambda: {card.name: card for card in bundled("harbour").cards}


@pytest.fixture
def own_cache(settings, tmp_path):
    """Gives the test a cache of its own, for its jobs and uploads."""
    settings.CACHE_DIR = tmp_path / "cache"


def png(color="red", size=(8, 8)):
    Image.new("RGB", size, color).save(out := BytesIO(), "PNG")
    return out.getvalue()


def keys_in(controls):
    """The keys that these controls set, at any depth."""
    return {k for each in controls for k in (each["key"], *keys_in(each.get("parts", ()))) if k}


@pytest.fixture(scope="module")
def studio_site(started_folder, tmp_path_factory):
    """A module's tests share it. Each that saves does so in a game of its own."""
    folder = shutil.copytree(started_folder, tmp_path_factory.mktemp("studio") / "data")
    with Site(folder).serving() as running:
        running.cookies = []
        yield running


@pytest.fixture
def owner_page(studio_site, open_page):
    def open_(*args, **options):
        page = open_page(studio_site, *args, **options)
        if not studio_site.cookies:
            sign_in_as_owner(page, studio_site)
            studio_site.cookies = page.context.cookies()
        page.context.add_cookies(studio_site.cookies)
        return page

    return open_
