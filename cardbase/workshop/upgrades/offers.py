"""A bundled game's update: taken at start where nobody has edited the game, and else offered."""

import hashlib
import logging
from dataclasses import dataclass
from pathlib import Path

from django.db import transaction

from cardbase.catalogue.models import Game
from cardbase.core.files.folders import GAME_FILE
from cardbase.core.problems import describe_problem
from cardbase.workshop.definition.text import game_toml
from cardbase.workshop.editing import Edit, editing
from cardbase.workshop.folders.loading import load_game
from cardbase.workshop.models import Bundling
from cardbase.workshop.reviewing import ChangedMeanwhileError, changed_lines
from cardbase.workshop.upgrades.baselines import (
    document_marks,
    first_baseline,
    take_baseline,
    texts_of,
)
from cardbase.workshop.upgrades.updating import Update, write_update
from rules import CardPool, InputError

_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trial:
    """What taking an update would do."""

    update: Update
    pool: CardPool
    lines: dict[str, list[tuple[str, str]]]  # The changed lines of each file that has some.


@transaction.atomic
def install(folder: Path, version: str) -> None:
    game = load_game(folder).game
    baseline = take_baseline(game, Edit(game).read_pool(), folder)
    Bundling.objects.get_or_create(game=game, defaults={"version": version, "baseline": baseline})


@transaction.atomic
def follow(folder: Path, version: str) -> None:
    """Update the folder's game, or leave the choice to its editors."""
    # Another machine may be starting on the same database.
    game = Game.objects.select_for_update().get(slug=folder.name)
    record = Bundling.objects.filter(game=game).first()
    record = record or Bundling(game=game, baseline=first_baseline(game.slug))
    if record.version == version or not record.baseline:
        return
    record.version, record.state = version, Bundling.State.OFFERED
    try:
        with editing(game) as edit:
            update = write_update(edit, folder, record.baseline)
            if edit.changed and (update.replaced or update.kept):
                edit.changed = False
                _logger.warning("%s has an update. Its editors choose under Manage.", game.slug)
            else:
                record.baseline, record.state = update.baseline, Bundling.State.CURRENT
    except InputError as error:
        cause = describe_problem(error.problems[0])
        _logger.warning("%s was not updated, and is as it was. %s", game.slug, cause)
    record.save()


def fingerprint(record: Bundling) -> str:
    """Identify what an editor chooses between. A new card or ban list makes no difference."""
    return hashlib.sha256(repr((record.version, document_marks(record.game))).encode()).hexdigest()


def try_update(record: Bundling, folder: Path) -> Trial:
    """Write the update and roll it back, so that all reads just as it will. Raises InputError."""
    with editing(game := Game.objects.get(pk=record.game_id)) as edit:
        before = _files_of(game)
        update = write_update(edit, folder, record.baseline)
        after, pool = _files_of(game), edit.read_pool()
        edit.changed = False
    lines = {p: changed_lines(before.get(p, ""), after.get(p, "")) for p in before | after}
    return Trial(update, pool, {path: each for path, each in lines.items() if each})


@transaction.atomic
def choose(record: Bundling, folder: Path, reviewed: str, *, take: bool) -> None:
    """Take the update or turn it down. Raises ChangedMeanwhileError, or InputError."""
    game = Game.objects.select_for_update().get(pk=record.game_id)
    record = Bundling.objects.get(game=game)
    if record.state == Bundling.State.CURRENT:
        return
    if fingerprint(record) != reviewed:
        raise ChangedMeanwhileError
    if take:
        with editing(game) as edit:
            record.baseline = write_update(edit, folder, record.baseline).baseline
    record.state = Bundling.State.CURRENT if take else Bundling.State.DECLINED
    record.save()


def _files_of(game: Game) -> dict[str, str]:
    return {GAME_FILE: game_toml(game), **texts_of(game)}
