"""The games that every site starts with."""

import hashlib
import logging
from pathlib import Path

from cardbase.catalogue.models import Game
from cardbase.workshop.models import DeletedGame

# Each folder is named after its game's slug.
GAMES_FOLDER = Path(__file__).resolve().parents[2] / "games"

_logger = logging.getLogger(__name__)


def install_bundled_games() -> None:
    """Load those that the site has never had, and follow the changes to the others' files."""
    seen = dict(Game.objects.values_list("slug", "bundling__version"))
    for folder in _bundled_folders():
        slug, version = folder.name, _version_of(folder)
        # A game that has taken a deleted one's slug is the site's own.
        if seen.get(slug) == version or DeletedGame.objects.filter(slug=slug):
            continue
        # Every command comes through here, and nearly all of them have nothing to load.
        from cardbase.workshop.upgrades import offers

        if slug not in seen:
            offers.install(folder, version)
            continue
        try:
            offers.follow(folder, version)
        except Exception:  # The site works without the update, and the next start tries again.
            _logger.exception("%s was not updated, and is as it was.", slug)


def folder_of(game: Game) -> Path:
    return GAMES_FOLDER / game.slug


def _version_of(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()


def _bundled_folders() -> list[Path]:
    """Those that `order.txt` lists, then the others by name."""
    first = (GAMES_FOLDER / "order.txt").read_text(encoding="utf-8").split()
    names = sorted(path.parent.name for path in GAMES_FOLDER.glob("*/game.toml"))
    return [GAMES_FOLDER / name for name in dict.fromkeys(first + names) if name in names]
