import pytest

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
