from io import BytesIO

import pytest
from PIL import Image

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
