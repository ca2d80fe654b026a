"""Deleting a game and all that belongs to it. Without a backup, nothing is deleted."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from cardbase.catalogue.models import Game
from cardbase.core.stores.base import BACKUPS
from cardbase.core.stores.folders import StoredFolder
from cardbase.workshop.folders.exporting import export_game
from rules import InputError, Problem


@dataclass(frozen=True)
class Backups:
    """Where the owner finds them."""

    site: str
    game: str = ""  # Its zip, unless the game is too damaged to export.


def delete_game(game: Game, last_chance: Callable[[], None] = lambda: None) -> Backups:
    """`last_chance` is called once the backups are made, and keeps the game by raising."""
    try:
        paths = _back_up(game)
    except OSError as error:
        cause = ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
        raise InputError(Problem("no_backup", {"cause": cause})) from None
    try:
        last_chance()
    except BaseException:
        for path in paths:
            path.unlink()
        raise
    backups = Backups(*map(StoredFolder(BACKUPS).take_file, paths))
    with transaction.atomic():
        # Writing to the game's row first makes its other writers wait.
        if not Game.objects.filter(pk=game.pk, revision=game.revision).update():
            raise InputError(Problem("changed_during_backup"))
        Game.objects.filter(pk=game.pk).delete()
    return backups


def _back_up(game: Game) -> list[Path]:
    """The site's backup has the decks. The zip brings the game back without undoing later work."""
    site: Path = import_string(settings.SAFETY_BACKUP)(f"deleting-{game.slug}")
    zipped = site.with_stem(f"{site.stem}-game")
    with suppress(InputError):
        export_game(game, zipped)
        zipped.chmod(0o600)
        return [site, zipped]
    return [site]
