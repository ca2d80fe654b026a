"""The games that every site starts with."""

from pathlib import Path

from cardbase.catalogue.models import Game
from cardbase.workshop.models import DeletedGame

# Each folder is named after its game's slug.
GAMES_FOLDER = Path(__file__).resolve().parents[2] / "games"


def install_bundled_games() -> None:
    """Load those that the site has never had. One that it has may hold edits, and is left alone."""
    installed = set(Game.objects.values_list("slug", flat=True))
    for folder in _bundled_folders():
        if folder.name not in installed and not DeletedGame.objects.filter(slug=folder.name):
            # Every command comes through here, and nearly all of them have nothing to load.
            from cardbase.workshop.folders.loading import load_game

            load_game(folder)


def _bundled_folders() -> list[Path]:
    """Those that `order.txt` lists, then the others by name."""
    first = (GAMES_FOLDER / "order.txt").read_text(encoding="utf-8").split()
    names = sorted(path.parent.name for path in GAMES_FOLDER.glob("*/game.toml"))
    return [GAMES_FOLDER / name for name in dict.fromkeys(first + names) if name in names]
