"""One change to a game, which leaves no trace if it turns out to change nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Model

from cardbase.catalogue.models import Game, changing
from cardbase.catalogue.snapshots.definitions import read_definition
from cardbase.catalogue.snapshots.loading import load_cards
from rules import CardPool


@dataclass
class Edit:
    game: Game
    changed: bool = False

    def read_pool(self) -> CardPool:
        """The cards as this transaction sees them, which no shared snapshot may hold."""
        definition = read_definition(self.game)
        return CardPool(definition, load_cards(self.game, definition), limits=settings.LIMITS)

    def put(self, row: Model, **values: Any) -> None:
        """Give a row these values, and save it if it is new or they are."""
        if row.pk is None or any(getattr(row, name) != value for name, value in values.items()):
            for name, value in values.items():
                setattr(row, name, value)
            row.save()
            self.changed = True

    def remove(self, row: Model) -> None:
        row.delete()
        self.changed = True


@contextmanager
def editing(game: Game) -> Iterator[Edit]:
    """Rolled back unless `changed` is set, so that the game's revision and caches stay valid."""
    edit = Edit(game)
    with transaction.atomic():
        with changing(game):
            game.refresh_from_db()
            yield edit
        transaction.set_rollback(not edit.changed)
    game.refresh_from_db(fields=["revision"])
