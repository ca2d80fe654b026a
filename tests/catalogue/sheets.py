"""Small games that keep their cells, loaded from a folder."""

from cardbase.catalogue.models import Game

HEAD = 'format_version = 1\nslug = "kept"\nname = "Kept"\nkeep_cells = true\n'


def load_kept(command, folder, sheet, toml="", head=HEAD, **files):
    """Load a game with this definition, import the sheet as a designer would, and give its row."""
    (folder / "kept").mkdir(exist_ok=True)
    for name, text in {"game": head + toml, **files}.items():
        (folder / "kept" / f"{name}.toml").write_text(text, encoding="utf-8")
    (folder / "sheet.csv").write_text(sheet, encoding="utf-8")
    for args in (("load_game", folder / "kept"), ("import_cards", "kept", folder / "sheet.csv")):
        outcome = command(*args)
        assert outcome.status == 0, outcome.err
    return Game.objects.get(slug="kept")
